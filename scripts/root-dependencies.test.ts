import { expect, test } from 'vitest';
import { rootDependencies } from './root-dependencies.js';
import { listPackages, readManifest } from './workspace.js';

const member = (id, manifest) => ({ id, folder: `packages/${id}`, manifest });

test('the root package.json is up to date (if not, `npm run sync`)', () => {
  expect(readManifest('.').dependencies).toEqual(rootDependencies(listPackages()));
});

test('links our packages, and gathers what they need at run time and do not embed', () => {
  const packages = [
    member('a', { dependencies: { zod: '^4', 'onnxruntime-node': '^1' }, devDependencies: { natural: '^8' } }),
    member('b', { dependencies: { '@adduce/a': 'workspace:^', zod: '^4' }, peerDependencies: { peer: '^2' } }),
  ];
  expect(rootDependencies(packages)).toEqual({
    '@adduce/a': 'file:release/a',
    '@adduce/b': 'file:release/b',
    peer: '^2',
    zod: '^4',
  });
});

test('refuses two ranges for one dependency', () => {
  const packages = [member('a', { dependencies: { zod: '^3' } }), member('b', { dependencies: { zod: '^4' } })];
  expect(() => rootDependencies(packages)).toThrow('packages/b wants zod ^4, but another package wants ^3.');
});
