// The last step of a verifier's build. It reads every package's source, which that package's turbo.json declares.
import { existsSync } from 'node:fs';
import { chooseTarget, lowerToOnnx } from '@adduce/engine';
import { readConfig, writePrebuilt } from '@adduce/model-store';

const folder = new URL(`../packages/${process.argv[2]}/`, import.meta.url);
const { KIND } = await import(`${folder}src/kind.ts`);
const { traceGraph } = await import(`${folder}src/graph.ts`);

const path = KIND.bundled.config;
if (existsSync(path)) {
  const [config, target] = [await readConfig(KIND, path), await chooseTarget({}, 'inference')];
  const graph = lowerToOnnx(await traceGraph(config, path), target);
  await writePrebuilt({ config, target }, graph, new URL('dist/graph.json', folder));
}
