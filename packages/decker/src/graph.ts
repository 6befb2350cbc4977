import type { Graph } from '@adduce/engine';
import { parseConfig, traceInference } from '@adduce/model-store/training';
import { batchReadings } from './features.js';
import { DECKER } from './folder.js';
import { forwardDecker } from './model.js';

/** The inference graph for a stored configuration. */
export function traceGraph(json: object, source: string): Promise<Graph> {
  const config = parseConfig(DECKER, json, source);
  return traceInference(DECKER, config, batchReadings([], config), (params, batch) => ({
    ...forwardDecker(params, config, batch),
  }));
}
