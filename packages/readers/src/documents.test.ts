import { symlinkSync, truncateSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { folderOf, passagesOf } from '../fixtures.js';

test('a folder is read by name, once, and says what it leaves out', async (context) => {
  const folder = folderOf(context, {
    'z.TXT': 'Last.',
    'a/b.md': 'First.',
    '.git/HEAD': 'main',
    '.git/notes.txt': 'Hidden.',
    'big.html': '',
    'cut.jsonl': '{"text": "Kept."}\n{',
    'empty.md': '',
    'latin.txt': Buffer.from('Un café.', 'latin1'),
    'photo.png': 'PNG',
  });
  truncateSync(join(folder, 'big.html'), 10_000_001);
  symlinkSync(folder, join(folder, 'a', 'loop'));
  symlinkSync(join(folder, 'gone'), join(folder, 'link.txt'));
  const skipped = [];
  const onSkip = (path, reason) => skipped.push([relative(folder, path), reason]);

  expect(await passagesOf([folder], { onSkip })).toEqual([
    { text: 'First.', source: join(folder, 'a', 'b.md'), line: 1 },
    { text: 'Kept.', source: join(folder, 'cut.jsonl'), line: 1 },
    { text: 'Last.', source: join(folder, 'z.TXT'), line: 1 },
  ]);
  expect(skipped).toEqual(
    [
      ['.git', 'is hidden'],
      ['big.html', 'over the limit of 10 MB'],
      ['cut.jsonl', 'Line 2 is not valid JSON. Only its first passage was read.'],
      ['empty.md', 'has no text'],
      ['latin.txt', 'not plain UTF-8'],
      ['link.txt', 'does not exist'],
      ['photo.png', 'is not .txt'],
    ].map(([name, reason]) => [name, expect.stringContaining(reason)]),
  );
});

test('nothing is left out unheard', async (context) => {
  const folder = folderOf(context, { 'photo.png': 'PNG' });
  const onSkip = () => {};
  await expect(passagesOf([folder])).rejects.toMatchObject({ name: 'InputError' });
  await expect(passagesOf([folder, join(folder, 'photo.png')], { onSkip })).rejects.toThrow('is not .txt');
  await expect(passagesOf([join(folder, 'gone')], { onSkip })).rejects.toThrow('does not exist');
});
