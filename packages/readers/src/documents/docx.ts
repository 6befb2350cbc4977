import { inflateRawSync } from 'node:zlib';
import mammoth from 'mammoth';
import { zipEntries } from '../zip.js';
import { htmlBlocks, TITLE_CLASS } from './html.js';
import type { Block } from './outline.js';

const MAX_UNPACKED_BYTES = 20_000_000;
/** Parts that are never unpacked. */
const ATTACHMENT = /\/(?:media|embeddings|fonts)\//;
const NOTE_LINK =
  /<sup><a href="#(?:foot|end)note-[^>]*>\[\d+\]<\/a><\/sup>|<a href="#(?:foot|end)note-ref-\d+">↑<\/a>/g;

/** Reads a Word document as HTML, whose lines are not the document's. */
export async function docxBlocks(buffer: Buffer): Promise<Block[]> {
  checkUnpackedSize(buffer);
  const { value } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: [`p[style-name='Title'] => h1.${TITLE_CLASS}:fresh`, "p[style-name^='List Bullet'] => ul > li:fresh"],
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  return htmlBlocks(value.replace(NOTE_LINK, '')).map(({ line: _, ...block }) => block);
}

/** Unpacks each part under a cap, since the sizes that a zip states may be false. */
function checkUnpackedSize(zip: Buffer): void {
  const tooLarge = () => new Error(`its text unpacks to over ${MAX_UNPACKED_BYTES / 1e6} MB`);
  let left = MAX_UNPACKED_BYTES;
  try {
    for (const { name, isDeflated, data } of zipEntries(zip)) {
      if (ATTACHMENT.test(name) || data.length === 0) continue;
      left -= (isDeflated ? inflateRawSync(data, { maxOutputLength: left }) : data).length;
      if (left <= 0) break;
    }
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    throw new Error('it is damaged, has a password, or is in another format', { cause });
  }
  if (left <= 0) throw tooLarge();
}
