import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import type { Passage } from '@adduce/verdict';
import type { TestContext } from 'vitest';
import { emptyFolder } from '../../tests/example.js';
import { type DocumentOptions, readDocuments } from './src/documents.js';

export function folderOf(context: TestContext, files: Record<string, string | Buffer>): string {
  const folder = emptyFolder(context);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function passagesOf(paths: string[], options?: DocumentOptions): Promise<Passage[]> {
  const passages: Passage[] = [];
  for await (const passage of readDocuments(paths, options)) passages.push(passage);
  return passages;
}

/** One file's passages, each as its line or page, its title and its text. */
export async function read(context: TestContext, name: string, content: string | Buffer) {
  const passages = await passagesOf([join(folderOf(context, { [name]: content }), name)]);
  return passages.map(({ line, page, title, text }) => [line ?? page, title, text]);
}

/** A Word document. Its zip has no checksums, and may state a false size for its parts. */
export function docx(body: string, statedSize?: number): Buffer {
  const namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
  const style = (id: string, name: string) =>
    `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`;
  const styles = style('Title', 'Title') + style('Heading1', 'heading 1') + style('ListBullet', 'List Bullet');
  const parts = {
    'word/document.xml': `<w:document ${namespace}><w:body>${body}</w:body></w:document>`,
    'word/styles.xml': `<w:styles ${namespace}>${styles}</w:styles>`,
  };
  let files = Buffer.alloc(0);
  let directory = Buffer.alloc(0);
  for (const [name, xml] of Object.entries(parts)) {
    const data = deflateRawSync(xml);
    const shared = Buffer.alloc(26);
    shared.writeUInt16LE(8, 4);
    shared.writeUInt32LE(data.length, 14);
    shared.writeUInt32LE(statedSize ?? Buffer.byteLength(xml), 18);
    shared.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(files.length, 10);
    directory = Buffer.concat([directory, Buffer.from('PK\x01\x02\0\0'), shared, place, Buffer.from(name)]);
    files = Buffer.concat([files, Buffer.from('PK\x03\x04'), shared, Buffer.from(name), data]);
  }
  const end = Buffer.from('PK\x05\x06\0\0\0\0\x02\0\x02\0'.padEnd(22, '\0'));
  end.writeUInt32LE(directory.length, 12);
  end.writeUInt32LE(files.length, 16);
  return Buffer.concat([files, directory, end]);
}

/** A PDF in Courier, from each page's texts. */
export function pdf(...pages: [text: string, y: number, x?: number, size?: number][][]): Buffer {
  const font = '<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Courier >> >> >>';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ')}] >>`,
    ...pages.flatMap((texts, index) => {
      const drawn = texts
        .map(([text, y, x = 50, size = 10]) => `BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET`)
        .join('\n');
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources ${font} /Contents ${4 + 2 * index} 0 R >>`,
        `<< /Length ${drawn.length} >>\nstream\n${drawn}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF`,
  );
}
