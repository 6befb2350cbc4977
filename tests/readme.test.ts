import { cpSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { listPackages } from '../scripts/workspace.js';
import { codeBlocks, emptyFolder, promisedOutput, run, runModule } from './example.js';

const OUR_COMMAND = /^adduce(-\w+)? /m;

/** A line at a time and without comments, so that the block also runs on Windows. */
async function runCommands(block, cwd) {
  const env = { ...process.env, PATH: resolve('node_modules/.bin') + delimiter + process.env.PATH };
  const lines = block
    .replaceAll('\\\n', ' ')
    .replace(/(^|\s)# .*$/gm, '')
    .split('\n');
  let output = '';
  for (const line of lines.filter((text) => text.trim())) output += await run(line, cwd, env);
  return output;
}

test.for(['.', ...listPackages().map(({ folder }) => folder)])(
  'the example in %s/README.md runs',
  async (folder, context) => {
    const readme = join(folder, 'README.md');
    const [module] = codeBlocks(readme, 'js');
    const commands = folder.startsWith('apps/')
      ? codeBlocks(readme, 'sh').find((block) => OUR_COMMAND.test(block))
      : undefined;
    expect(module ?? commands, `${readme} has no example`).toBeDefined();

    const cwd = emptyFolder(context);
    // The root's node_modules links every package, so published names resolve to what was built.
    symlinkSync(resolve('node_modules'), join(cwd, 'node_modules'), 'junction');
    if (!folder.startsWith('packages/')) cpSync('examples', join(cwd, 'examples'), { recursive: true });

    const output = await (module ? runModule(module, cwd) : runCommands(commands, cwd));
    for (const text of promisedOutput(module ?? commands)) expect(output).toContain(text);
  },
);
