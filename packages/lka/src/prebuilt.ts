import type { OnnxModel } from '@adduce/engine/run';

export async function graphFor(config: object, source: string): Promise<OnnxModel> {
  return (await import('./graph.js')).buildGraph(config, source);
}
