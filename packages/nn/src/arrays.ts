// Everything here works without TensorFlow.js.
export { writeAtomically } from '@adduce/files';
export * from './array.js';
export * from './generator.js';
export * from './half.js';
export * from './quantise.js';
export * from './safetensors.js';
