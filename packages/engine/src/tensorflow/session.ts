import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DType, NdArray } from '@adduce/nn/arrays';
import { DATA_TYPES, type NodeDef, savedModelText, TAG } from './graph-def.js';
import type { Runtime } from './runtime.js';

export interface Session {
  /** Feeds and fetches by node name. */
  run(feeds: [name: string, array: NdArray][], fetches: string[]): NdArray[];
  close(): void;
}

const portsOf = (names: string[]) => names.map((name) => `${name}:0`).join(',');
const dtypeOf = (code: number) => Object.entries(DATA_TYPES).find(([, [, number]]) => number === code)?.[0] as DType;

/** Every node is pinned to the device, so an op that can't run there is an error and never a quiet detour by the CPU. */
export async function openSession(nodes: NodeDef[], { binding, device }: Runtime): Promise<Session> {
  const folder = await mkdtemp(join(tmpdir(), 'adduce-graph-'));
  let model: number;
  try {
    await writeFile(join(folder, 'saved_model.pbtxt'), savedModelText(nodes, `/device:${device.toUpperCase()}:0`));
    model = binding.loadSavedModel(folder, TAG);
  } finally {
    await rm(folder, { recursive: true });
  }

  function run(feeds: [string, NdArray][], fetches: string[]): NdArray[] {
    const held: number[] = [];
    try {
      for (const [, { shape, dtype, data }] of feeds)
        held.push(binding.createTensor(shape, DATA_TYPES[dtype][1], data));
      const results = binding.runSavedModel(model, [...held], portsOf(feeds.map(([name]) => name)), portsOf(fetches));
      held.push(...results.map(({ id }) => id));
      return results.map(({ id, shape, dtype }) => ({
        dtype: dtypeOf(dtype),
        shape,
        data: binding.tensorDataSync(id) as NdArray['data'],
      }));
    } finally {
      for (const id of held) binding.deleteTensor(id);
    }
  }
  return { run, close: () => binding.deleteSavedModel(model) };
}
