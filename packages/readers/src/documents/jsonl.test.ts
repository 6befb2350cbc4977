import { expect, test } from 'vitest';
import { read } from '../../fixtures.js';

test('takes text or contents, and keeps a passage on its one line', async (context) => {
  const text = '{"title": "Oslo", "text": "One.\\nTwo."}\n\n{"text": ""}\n{"contents": "Three.", "title": null}';
  expect(await read(context, 'a.jsonl', text)).toEqual([
    [1, 'Oslo', 'One. Two.'],
    [4, undefined, 'Three.'],
  ]);
});

test.for([
  ['{"body": "A."}', 'Line 1 has no text named'],
  ['{"text": "A."}\n{', 'Line 2 is not valid JSON'],
])('refuses %j', async ([text, cause], context) => {
  await expect(read(context, 'a.jsonl', text)).rejects.toThrow(`a.jsonl: ${cause}`);
});
