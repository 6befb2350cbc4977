export { compile, compileMachine, startMachine } from './compile.js';
export type { Graph } from './graph.js';
export { lowerToOnnx } from './onnx/lower.js';
export * from './run.js';
export { type InputSpec, type InputSpecs, type Traceable, trace } from './trace.js';
