import { lowerToOnnx, type OnnxModel, trace } from '@adduce/engine';
import { mapParams, mapValues, namedParams, type Tensors } from '@adduce/nn';
import { blankParams, parseConfig } from './blank.js';
import { batchReadings } from './features.js';
import { forwardLka } from './model.js';

/** The inference graph for a stored configuration. It holds no weights, so it serves every model of that configuration. */
export async function buildGraph(json: object, source: string): Promise<OnnxModel> {
  const config = parseConfig(json, source);
  const params = blankParams(config);
  const weights = mapValues(namedParams(params), ({ shape }) => ({ dtype: 'float32' as const, shape, role: 'constant' as const }));
  const graph = await trace(
    (inputs): Tensors => {
      const given = mapParams(params, (_, name) => inputs[name]);
      const { logits, keypoints } = forwardLka(given, config, inputs);
      return keypoints ? { logits, keypoints } : { logits };
    },
    { ...weights, ...batchReadings([]) },
  );
  return lowerToOnnx(graph);
}
