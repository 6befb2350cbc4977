import { type Arrays, bytesOf, type DType, mapValues, type NdArray, type Seed } from '@adduce/nn/arrays';
import ort from 'onnxruntime-node';
import type { Program } from '../program.js';
import { bind, feedsFor, inputName, outputName, type Signature } from '../signature.js';
import { DEFAULT_TARGET, type Target } from '../target.js';
import { largestCode, type Rounded, roundedName, roundWeights, sourceOf } from './int8-weights.js';

export interface OnnxModel {
  bytes: Uint8Array;
  signature: Signature;
  /** The names of the tensors that are kept outside `bytes`. */
  needs: string[];
  /** The large tensors that the function closed over. */
  externals?: Arrays;
}

/** Gives an input that was declared constant. Each is asked for alone, so that they need not all be in memory. */
export type Constants = (name: string, shape: number[]) => NdArray;

export type OnnxTensors = Record<string, ort.Tensor>;

export interface Session {
  run(inputs: Arrays, seed?: Seed, state?: OnnxTensors): Promise<OnnxTensors>;
  dispose(): Promise<void>;
}

export interface SessionOptions {
  device: Target['device'];
  /** Reads the constants in place, which saves a copy where the caller holds on to them anyway. */
  borrows?: boolean;
  /** Outputs that stay on the device. */
  resident?: string[];
}

/** Constants that are read in place must outlive their session. */
const borrowed = new WeakMap<ort.InferenceSession, unknown>();

export const toOnnx = ({ dtype, data, shape }: NdArray) => new ort.Tensor(dtype, data, shape);

export function fromOnnx({ type, dims, data }: ort.Tensor): NdArray {
  return { dtype: type as DType, shape: [...dims], data: data as NdArray['data'] };
}

async function externalDataOf({ signature, needs, externals = {} }: OnnxModel, constants: Constants) {
  const declared = new Map(signature.inputs.map((input) => [inputName(input.name), input]));
  function arrayOf(name: string): NdArray {
    const input = declared.get(name);
    return input
      ? bind([input], { [input.name]: constants(input.name, input.shape as number[]) }).bound[name]
      : externals[name];
  }

  const files = needs.filter((path) => !sourceOf(path)).map((path) => ({ path, data: bytesOf(arrayOf(path)) }));
  const rounded = new Set(needs.flatMap((path) => sourceOf(path) ?? []));
  const limit = rounded.size && (await largestCode());
  for (const name of rounded) {
    for (const [part, { buffer }] of Object.entries(roundWeights(arrayOf(name), limit))) {
      files.push({ path: roundedName(part as keyof Rounded, name), data: new Uint8Array(buffer) });
    }
  }
  return files;
}

export async function openSession(model: OnnxModel, constants: Constants, options: SessionOptions): Promise<Session> {
  const { device, borrows = false, resident = [] } = options;
  const { inputs: declared, outputs } = model.signature;
  const signature = { ...model.signature, inputs: declared.filter(({ role }) => role === 'fed') };
  const externalData = await externalDataOf(model, constants);
  const locations = outputs.map((name) => [outputName(name), resident.includes(name) ? 'gpu-buffer' : 'cpu']);
  const session = await ort.InferenceSession.create(model.bytes, {
    externalData,
    ...(device === 'gpu' && { executionProviders: ['webgpu'], preferredOutputLocation: Object.fromEntries(locations) }),
    extra: {
      // On the CPU, the fused kernel is many times slower than a sum and a norm.
      ...(device === 'cpu' && { optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' } }),
      session: {
        use_external_initializer_file_buffers_directly: String(Number(borrows)),
        // Threads that spin while they wait gain nothing here, and take cores from the host's work between runs.
        intra_op: { allow_spinning: '0' },
      },
    },
    logSeverityLevel: 3,
    // A memory plan is kept for every input shape ever seen, so memory would grow with the run.
    enableMemPattern: false,
    // Each session's arena keeps its own peak for good, and sessions that share a state only ever run in turn.
    enableCpuMemArena: !resident.length,
  });
  if (borrows) borrowed.set(session, externalData);
  return {
    async run(inputs, seed = 0, state = {}) {
      const feeds = mapValues(feedsFor(signature, inputs, seed), toOnnx);
      for (const [name, tensor] of Object.entries(state)) feeds[inputName(name)] = tensor;
      const results = await session.run(Object.fromEntries(session.inputNames.map((name) => [name, feeds[name]])));
      return Object.fromEntries(outputs.map((name) => [name, results[outputName(name)]]));
    },
    dispose: () => session.release(),
  };
}

/** Runs a graph that was lowered for `target`, and has no state. It keeps its own copy of the constants. */
export async function startOnnx(model: OnnxModel, constants: Constants, { device } = DEFAULT_TARGET): Promise<Program> {
  const { run, dispose } = await openSession(model, constants, { device });
  return { run: async (inputs, seed) => mapValues(await run(inputs, seed), fromOnnx), dispose };
}
