// Everything here works without TensorFlow.js.
export * from './array.js';
export * from './atomic.js';
export * from './generator.js';
export * from './half.js';
export * from './quantise.js';
export * from './safetensors.js';
