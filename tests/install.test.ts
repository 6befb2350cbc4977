import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'vitest';
import { listPackages } from '../scripts/workspace.js';
import { codeBlocks, emptyFolder, promisedOutput, run, runModule } from './example.js';

/** Each gives the arguments of `npm install`. */
const sources = {
  'packed tarballs': async (context) => {
    const folder = emptyFolder(context);
    await run(`npm run pack -- "${folder}"`, '.');
    return readdirSync(folder).map((file) => join(folder, file));
  },
  'a git URL (the last commit)': async () => [`git+${pathToFileURL(resolve('.'))}`],
};

/** Every file under a folder, once: links are not followed. */
function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`],
  );
}

test.concurrent.for(Object.keys(sources))('an empty project works after installing %s', async (source, context) => {
  const { expect } = context;
  const project = emptyFolder(context);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  const specs = await sources[source](context);
  await run(`npm install --prefer-offline --no-audit ${specs.map((spec) => `"${spec}"`).join(' ')}`, project);
  cpSync('examples', join(project, 'examples'), { recursive: true });

  const files = filesUnder(join(project, 'node_modules'));
  const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
  const weights = filesUnder('packages/models/weights').filter((file) => file.endsWith('.safetensors'));
  expect(ending('/@tensorflow/tfjs-core/package.json')).toHaveLength(1);
  expect(ending('.safetensors')).toHaveLength(weights.length);
  const entryFiles = listPackages().flatMap(({ manifest }) =>
    Object.values(manifest.exports).flatMap((target) => Object.values(target).map((file) => join(manifest.name, file))),
  );
  expect(entryFiles.filter((file) => !existsSync(join(project, 'node_modules', file)))).toEqual([]);

  const adduce = join(project, 'node_modules', '.bin', 'adduce');
  const json = await run(`"${adduce}" verify "Lisbon has 42 staff." --table examples/offices.csv --json`, project);
  expect(JSON.parse(json)).toMatchObject({ verdict: 'supported', basis: 'table' });

  await run(`"${adduce}" decker index --facts examples/handbook.md --out index`, project);
  const onText = await run(`"${adduce}" verify "Staff get 25 days of leave." --knowledge index --json`, project);
  expect(JSON.parse(onText)).toMatchObject({ verdict: 'supported', basis: 'text' });

  const [example] = codeBlocks('README.md', 'js');
  const output = await runModule(example, project);
  for (const text of promisedOutput(example)) expect(output).toContain(text);

  await run('node examples/custom-verifier.js', project);
});
