import { readFileSync } from 'node:fs';
import { defineConfig } from 'tsup';
import { readManifest } from './scripts/workspace.js';

// Every package builds with this file, from its own folder.
const { exports, devDependencies = {} } = readManifest('.');

// tsup inlines what a package imports from its devDependencies, and drops their licence comments.
const notice = 'natural' in devDependencies ? readFileSync('node_modules/natural/LICENSE.txt', 'utf8') : undefined;

export default defineConfig({
  entry: Object.values(exports).map((target) => target.default.replace(/^\.\/dist\/(.+)\.js$/, 'src/$1.ts')),
  format: 'esm',
  target: 'node20',
  splitting: true,
  clean: true,
  removeNodeProtocol: false,
  external: [/^@adduce\//],
  banner: notice ? { js: `/*! Includes parts of natural.\n\n${notice}*/` } : {},
});
