import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findLayeringFaults } from './layering.js';

/** The faults of a workspace that holds `text` and one more package. */
function faultsOf(folder, { needs = [], source = '', file = 'index.ts', ...manifest }) {
  const root = mkdtempSync(join(tmpdir(), 'adduce-layers-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (path, fields) => {
    mkdirSync(join(root, path, 'src'), { recursive: true });
    const json = JSON.stringify({ name: `@adduce/${basename(path)}`, exports: { '.': {} }, ...fields });
    writeFileSync(join(root, path, 'package.json'), json);
  };
  mkdirSync(join(root, 'apps'));
  write('packages/text', { exports: { '.': {}, './stem': {} } });
  write(folder, { dependencies: Object.fromEntries(needs.map((name) => [name, '*'])), ...manifest });
  writeFileSync(join(root, folder, 'src', file), source);
  return findLayeringFaults(root);
}

test('accepts what the layers allow', () => {
  const source = `import '@adduce/verdict'; import '@adduce/text/stem'; import 'node:fs'; import './cell.js';
    import 'natural/lib/stem.js'; // import '@adduce/nn';`;
  const needs = ['@adduce/verdict', '@adduce/text'];
  expect(faultsOf('packages/tables', { needs, source, devDependencies: { natural: '*' } })).toEqual([]);
  expect(faultsOf('apps/cli', { needs: ['@adduce/lka-trainer', '@adduce/readers'] })).toEqual([]);
});

test('lets tests import anything', () => {
  expect(faultsOf('packages/tables', { file: 'a.test.ts', source: `import '@adduce/lka';` })).toEqual([]);
});

test.each([
  ['packages/tables', '@adduce/nn'],
  ['packages/keypoints', '@tensorflow/tfjs'],
  ['packages/lka', '@adduce/readers'],
  ['packages/lka', '@adduce/decker'],
  ['apps/lka-trainer', '@adduce/cli'],
])('refuses a dependency of %s on %s', (folder, name) => {
  const fault = `${folder}/package.json depends on ${name}, which its layer may not use.`;
  expect(faultsOf(folder, { needs: [name] })).toEqual([fault]);
  expect(faultsOf(folder, { peerDependencies: { [name]: '*' } })).toEqual([fault]);
});

test.each([
  [`import { a } from '@adduce/nn';`, '@adduce/nn, which its layer may not use'],
  [`import type { A } from '@adduce/nn/arrays';`, '@adduce/nn/arrays, which its layer may not use'],
  [`export * from '@adduce/nn';`, '@adduce/nn, which its layer may not use'],
  [`const load = () => import('@adduce/nn');`, '@adduce/nn, which its layer may not use'],
  [`import '../../nn/src/index.js';`, '../../nn/src/index.js, which is outside its package'],
  [`import 'zod';`, 'zod, which its package.json does not list'],
  [`import '@adduce/text/hidden';`, '@adduce/text/hidden, which @adduce/text does not export'],
])('refuses %s', (source, fault) => {
  expect(faultsOf('packages/tables', { needs: ['@adduce/text'], source })).toEqual([
    `packages/tables/src/index.ts imports ${fault}.`,
  ]);
});

test('refuses an unknown or misnamed package', () => {
  expect(faultsOf('packages/extras', {})).toEqual(['packages/extras is in no layer.']);
  expect(faultsOf('packages/nn', { name: '@adduce/lka' })).toEqual(['packages/nn must be named @adduce/nn.']);
});
