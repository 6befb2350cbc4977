import { type Arrays, bytesOf, type DType, type NdArray } from '@adduce/nn/arrays';
import ort from 'onnxruntime-node';
import type { Program } from '../program.js';
import { bind, feedsFor, outputName, type Signature } from '../signature.js';

export interface OnnxModel {
  bytes: Uint8Array;
  signature: Signature;
  /** The large tensors that the function closed over. */
  externals?: Arrays;
}

/** Sessions read their constants in place, so these must outlive them. */
const borrowed = new WeakMap<ort.InferenceSession, unknown>();

/** `constants` gives the inputs that were declared constant. */
export async function startOnnx({ bytes, signature, externals }: OnnxModel, constants: Arrays = {}): Promise<Program> {
  const declared = signature.inputs.filter(({ role }) => role === 'constant');
  const arrays = { ...externals, ...bind(declared, constants).bound };
  const externalData = Object.entries(arrays).map(([path, array]) => ({ path, data: bytesOf(array) }));
  const session = await ort.InferenceSession.create(bytes, {
    externalData,
    // Threads that spin while they wait gain nothing here, and take cores from the host's work between runs.
    extra: { session: { use_external_initializer_file_buffers_directly: '1', intra_op: { allow_spinning: '0' } } },
    logSeverityLevel: 3,
    // A memory plan is kept for every input shape ever seen, so memory would grow with the run.
    enableMemPattern: false,
  });
  borrowed.set(session, externalData);
  return {
    async run(inputs, seed = 0) {
      const feeds = Object.entries(feedsFor(signature, inputs, seed));
      const results = await session.run(
        Object.fromEntries(feeds.map(([name, { dtype, data, shape }]) => [name, new ort.Tensor(dtype, data, shape)])),
      );
      return Object.fromEntries(signature.outputs.map((name) => [name, fromOnnx(results[outputName(name)])]));
    },
    dispose: () => session.release(),
  };
}

function fromOnnx({ type, dims, data }: ort.Tensor): NdArray {
  return { dtype: type as DType, shape: [...dims], data: data as NdArray['data'] };
}
