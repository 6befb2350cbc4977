import { exec } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { TestContext } from 'vitest';

/** An empty folder outside the checkout, removed when the test ends. */
export function emptyFolder({ onTestFinished }: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), 'adduce-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** The command's stdout. Rejects, with its stderr, unless it exits with 0. */
export async function run(command: string, cwd: string, env = process.env): Promise<string> {
  return (await promisify(exec)(command, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

export function codeBlocks(markdownFile: string, language: string): string[] {
  const markdown = readFileSync(markdownFile, 'utf8').replaceAll('\r\n', '\n');
  return [...markdown.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
}

/** The texts that an example promises to print, in comments of the form `// => text` or `# => text`. */
export function promisedOutput(code: string): string[] {
  return [...code.matchAll(/(?:\/\/|#) => (.+)$/gm)].map(([, text]) => text.trim());
}

export function runModule(code: string, cwd: string): Promise<string> {
  writeFileSync(join(cwd, 'example.mjs'), code);
  return run('node example.mjs', cwd);
}
