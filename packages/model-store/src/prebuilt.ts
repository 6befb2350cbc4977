import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { OnnxModel, Target } from '@adduce/engine/run';

/** All that a graph depends on, apart from the code that it was built with. */
export interface GraphKey {
  config: object;
  target: Target;
}

export async function writePrebuilt(key: GraphKey, { bytes, externals, ...rest }: OnnxModel, file: string | URL) {
  if (Object.keys(externals ?? {}).length)
    throw new Error('@adduce/model-store: a prebuilt graph cannot hold weights.');
  await writeFile(file, JSON.stringify({ key, bytes: Buffer.from(bytes).toString('base64'), ...rest }));
}

/** The graph that was built with the package, if it is for this configuration and target. It needs no TF.js. */
export async function readPrebuilt(wanted: GraphKey, file: string | URL): Promise<OnnxModel | undefined> {
  if (!existsSync(file)) return undefined;
  const { key, bytes, ...rest } = JSON.parse(await readFile(file, 'utf8'));
  return isDeepStrictEqual(key, wanted) ? { bytes: Buffer.from(bytes, 'base64'), ...rest } : undefined;
}
