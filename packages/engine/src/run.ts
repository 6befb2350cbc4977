// Chooses a target, and runs a graph that is already lowered, without loading TensorFlow.js.
export { type OnnxModel, startOnnx } from './onnx/session.js';
export type { Machine, Program } from './program.js';
export type { Signature } from './signature.js';
export * from './target.js';
