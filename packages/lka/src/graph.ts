import type { Graph } from '@adduce/engine';
import { parseConfig, traceInference } from '@adduce/model-store/training';
import { batchReadings } from './features.js';
import { LKA } from './folder.js';
import { forwardLka } from './model.js';

/** The inference graph for a stored configuration. */
export function traceGraph(json: object, source: string): Promise<Graph> {
  const config = parseConfig(LKA, json, source);
  return traceInference(LKA, config, batchReadings([], config), (params, batch) => {
    const { logits, keypoints } = forwardLka(params, config, batch);
    return { logits, keypoints };
  });
}
