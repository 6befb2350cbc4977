import { type OnnxModel, type Program, startOnnx, type Target } from '@adduce/engine/run';
import type { Arrays } from '@adduce/nn/arrays';
import { readPrebuilt } from './prebuilt.js';
import type { StoredModel } from './storage.js';
import { weightOf } from './stored-weights.js';

const traced = async ({ config, source }: StoredModel) => (await import('./graph.js')).traceLka(config, source);

async function lowered(model: StoredModel, target: Target): Promise<OnnxModel> {
  return (await import('@adduce/engine')).lowerToOnnx(await traced(model), target);
}

/** Starts a model's inference graph, and checks its configuration and weights on the way. */
export async function startProgram(model: StoredModel, target: Target): Promise<Program> {
  if (target.engine === 'onnx') {
    const graph = (await readPrebuilt({ config: model.config, target })) ?? (await lowered(model, target));
    return startOnnx(graph, weightOf.bind(undefined, model.weights), target);
  }

  const graph = await traced(model);
  const given: Arrays = {};
  for (const { attrs, shape } of graph.inputs) {
    if (attrs.role === 'constant') given[attrs.name] = weightOf(model.weights, attrs.name, shape as number[]);
  }
  const { run, dispose } = await (await import('@adduce/engine')).startMachine({ infer: graph }, given, target);
  return { run: run.bind(undefined, 'infer'), dispose };
}
