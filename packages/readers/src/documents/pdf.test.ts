import { expect, test } from 'vitest';
import { pdf, read } from '../../fixtures.js';

test('rebuilds paragraphs, lists and rows, across lines and pages', async (context) => {
  const file = pdf(
    [
      ['Guide', 750, 50, 20],
      ['Hours', 720, 50, 14],
      ['The long-term plan is that the har-', 700],
      ['bour opens at six, and its long-', 688],
      ['term berths at ten.', 676],
      ['Bring:', 650],
      ['- a map', 638],
      ['The ferry leaves from the', 610],
      ['1', 30, 300],
    ],
    [
      ['north pier. It is free.', 750],
      ['Port', 700],
      ['Ships', 700, 200],
      ['Oslo', 688],
      ['12', 688, 200],
      ['Page 2 of 2', 30, 300],
    ],
  );
  expect(await read(context, 'a.pdf', file)).toEqual([
    [1, 'Guide: Hours', 'The long-term plan is that the harbour opens at six, and its long-term berths at ten.'],
    [1, 'Guide: Hours', 'Bring:'],
    [1, 'Guide: Hours: Bring', 'a map'],
    [1, 'Guide: Hours', 'The ferry leaves from the north pier.'],
    [2, 'Guide: Hours', 'It is free.'],
    [2, 'Guide: Hours', 'Port: Oslo; Ships: 12'],
  ]);
});

test('a running head is read once', async (context) => {
  const page = (text) => [
    ['Town of Oslo', 770],
    [text, 700],
  ];
  const passages = await read(context, 'a.pdf', pdf(page('Boats and'), page('gulls come.')));
  expect(passages.map((passage) => passage[2])).toEqual(['Town of Oslo', 'Boats and gulls come.']);
});

test('refuses a scan and a damaged file', async (context) => {
  await expect(read(context, 'a.pdf', pdf([]))).rejects.toThrow('may be a scan');
  await expect(read(context, 'a.pdf', '%PDF-1.4 and no more')).rejects.toThrow("can't be read as PDF");
});
