import type { EncoderConfig } from '@adduce/encoders';
import type { Graph } from '@adduce/engine';
import { type Program, startOnnx, type Target } from '@adduce/engine/run';
import type { Arrays } from '@adduce/nn/arrays';
import { readPrebuilt } from './prebuilt.js';
import type { StoredModel } from './read.js';
import { weightOf, wordLookUp } from './stored-weights.js';

export interface GraphSource {
  /** A file from `writePrebuilt`, which is used if it is there and is for this configuration and target. */
  prebuilt: URL;
  /** Checks a stored configuration, and gives its graph from `traceInference`. */
  trace(config: object, source: string): Promise<Graph>;
}

/** Starts a model's inference graph, and checks its configuration and weights on the way. */
export async function startProgram(model: StoredModel, target: Target, graph: GraphSource): Promise<Program> {
  const { run, dispose } = await (target.engine === 'onnx' ? onOnnx : onMachine)(model, target, graph);
  const withWords = wordLookUp(model.weights, (model.config as { encoder: EncoderConfig }).encoder);
  return { run: (batch) => run(withWords(batch)), dispose };
}

async function onOnnx({ config, source, weights }: StoredModel, target: Target, { prebuilt, trace }: GraphSource) {
  const lowered =
    (await readPrebuilt({ config, target }, prebuilt)) ??
    (await import('@adduce/engine')).lowerToOnnx(await trace(config, source), target);
  return startOnnx(lowered, weightOf.bind(undefined, weights), target);
}

async function onMachine({ config, source, weights }: StoredModel, target: Target, { trace }: GraphSource) {
  const graph = await trace(config, source);
  const given: Arrays = {};
  for (const { attrs, shape } of graph.inputs) {
    if (attrs.role === 'constant') given[attrs.name] = weightOf(weights, attrs.name, shape as number[]);
  }
  const { run, dispose } = await (await import('@adduce/engine')).startMachine({ infer: graph }, given, target);
  return { run: run.bind(undefined, 'infer'), dispose };
}
