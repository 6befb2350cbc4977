import { expect, test } from 'vitest';
import { docx, read } from '../../fixtures.js';

const p = (text, style) =>
  `<w:p>${style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : ''}<w:r><w:t>${text}</w:t></w:r></w:p>`;
const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${p(cell)}</w:tc>`).join('')}</w:tr>`;

test('reads styles, lists and tables, with no lines', async (context) => {
  const table = `<w:tbl>${row('Port', 'Ships')}${row('Oslo', '12')}</w:tbl>`;
  const body = [p('Guide', 'Title'), p('Hours', 'Heading1'), p('Bring:'), p('a map', 'ListBullet'), p('Go.'), table];
  expect(await read(context, 'a.docx', docx(body.join('')))).toEqual([
    [undefined, 'Guide: Hours', 'Bring:'],
    [undefined, 'Guide: Hours: Bring', 'a map'],
    [undefined, 'Guide: Hours', 'Go.'],
    [undefined, 'Guide: Hours', 'Port: Oslo; Ships: 12'],
  ]);
});

test('refuses a damaged file, and one that unpacks too far whatever it states', async (context) => {
  await expect(read(context, 'a.docx', docx(p('A.')).subarray(0, 99))).rejects.toThrow('it is damaged');
  await expect(read(context, 'a.docx', docx(' '.repeat(21e6), 100))).rejects.toThrow('unpacks to over 20 MB');
});
