// Runs a graph that is already lowered, without loading TensorFlow.js.
export { type OnnxModel, type Program, startOnnx } from './onnx/session.js';
export type { Signature } from './signature.js';
