export { type EncoderConfig, encoderConfigSchema } from './config.js';
export { encode, encodeFirst } from './encode.js';
export * from './hub.js';
export * from './load.js';
export { type EncoderParams, initEncoder, type LayerParams } from './params.js';
export * from './tokenizer.js';
export { readTorchWeights } from './torch/read.js';
