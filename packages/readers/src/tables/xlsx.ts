import { posix } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import type { ReadOptions } from '../table.js';
import { type ZipEntry, zipEntries } from '../zip.js';
import { choose } from './choose.js';
import { checkUnpackedSize, sheetTable, unpackingRoom } from './sheet.js';
import { cellFormats } from './xlsx-formats.js';
import { readCells, sharedStrings } from './xlsx-sheet.js';
import { walkXml } from './xml.js';

const HAS_VALUE = /<(?:\w+:)?[vtf](?: [^<>]*)?>[^<]/;

/** Reads a sheet of an Office Open XML workbook (ECMA-376), with its values as Excel shows them. */
export function xlsxTable(bytes: Buffer, options: ReadOptions): Table {
  const part = openParts(bytes);
  const path = linksOf(part, '').find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  const links = linksOf(part, path);
  const linked = (type: string) => part(links.find((link) => link.type === type)?.path);
  const sheets: { name: string; path?: string; isHidden: boolean }[] = [];
  let is1904 = false;
  walkXml(part(path), {
    open(tag, attribute) {
      if (tag === 'workbookPr') is1904 ||= /^(?:1|true)$/.test(attribute('date1904') ?? '');
      if (tag !== 'sheet') return;
      const { path } = links.find(({ id }) => id === attribute('id')) ?? {};
      sheets.push({ name: attribute('name') ?? '', path, isHidden: /hidden/i.test(attribute('state') ?? '') });
    },
  });
  if (sheets.length === 0) throw new Error('it has no sheets');
  const sheet = choose(sheets, options.sheet, 'sheet', ({ path, isHidden }) => !isHidden && HAS_VALUE.test(part(path)));
  const cells = readCells(
    part(sheet.path),
    sharedStrings(linked('sharedStrings')),
    cellFormats(linked('styles'), is1904),
  );
  return sheetTable(cells, options);
}

/** Gives a part's XML, unpacked on first use. A missing part is an empty document. */
function openParts(zip: Buffer): (path?: string) => string {
  let entries: Map<string, ZipEntry>;
  const keyOf = (name: string) => name.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
  try {
    entries = new Map([...zipEntries(zip)].map((entry) => [keyOf(entry.name), entry]));
  } catch (cause) {
    throw new Error('it is damaged, has a password, or is in another format', { cause });
  }
  const unpacked = new Map<ZipEntry, string>();
  let used = 0;

  function unpack({ isDeflated, statedSize, data }: ZipEntry): string {
    checkUnpackedSize(used + statedSize);
    try {
      const bytes = isDeflated ? inflateRawSync(data, { maxOutputLength: unpackingRoom(used) + 1 }) : data;
      used += bytes.length;
      return new TextDecoder().decode(bytes);
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') checkUnpackedSize(Infinity);
      throw new InputError('The workbook is damaged.', { cause });
    }
  }

  return (path = '') => {
    const entry = entries.get(keyOf(path));
    if (entry && !unpacked.has(entry)) unpacked.set(entry, unpack(entry));
    return (entry && unpacked.get(entry)) || '<none/>';
  };
}

function linksOf(part: (path: string) => string, from: string): { id?: string; type: string; path: string }[] {
  const { dir, base } = posix.parse(from);
  const links: ReturnType<typeof linksOf> = [];
  walkXml(part(posix.join(dir, '_rels', `${base}.rels`)), {
    open(_, attribute) {
      const path = posix.resolve('/', dir, attribute('Target') ?? '');
      links.push({ id: attribute('Id'), type: posix.basename(attribute('Type') ?? ''), path });
    },
  });
  return links;
}
