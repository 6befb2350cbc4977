// The last step of @adduce/lka's build. It reads every package's source, which packages/lka/turbo.json declares.
import { existsSync } from 'node:fs';
import { chooseTarget, lowerToOnnx } from '@adduce/engine';
import { traceLka } from '@adduce/lka/graph';
import { writePrebuilt } from '@adduce/lka/prebuilt';
import { readConfig } from '@adduce/lka/storage';
import { modelFiles } from '@adduce/models';

const path = modelFiles.lka.config;
if (existsSync(path)) {
  const [config, target] = [await readConfig(path), await chooseTarget({}, 'inference')];
  const file = new URL('../packages/lka/dist/graph.json', import.meta.url);
  await writePrebuilt({ config, target }, lowerToOnnx(await traceLka(config, path), target), file);
}
