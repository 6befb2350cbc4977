import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { writeAtomically } from './atomic.js';

test('the old content stands until the new is whole', async (context) => {
  const folder = emptyFolder(context);
  const path = join(folder, 'file');
  await writeAtomically(path, 'old');
  async function* parts() {
    yield Buffer.from('ne');
    expect(readFileSync(path, 'utf8')).toBe('old');
    yield Buffer.from('w');
  }
  await writeAtomically(path, parts());
  expect(readFileSync(path, 'utf8')).toBe('new');
  expect(readdirSync(folder)).toEqual(['file']);
});

test('a failed write leaves the old file and nothing else', async (context) => {
  const folder = emptyFolder(context);
  const path = join(folder, 'file');
  await writeAtomically(path, 'old');
  async function* parts() {
    yield Buffer.from('ne');
    throw new Error('The source broke.');
  }
  await expect(writeAtomically(path, parts())).rejects.toThrow('The source broke.');
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['file']);
});
