import * as tf from '@tensorflow/tfjs';

// Otherwise TF.js prints an advertisement for tfjs-node when the first tensor is made.
tf.enableProdMode();

export * from './adamw.js';
export * from './arrays.js';
export * from './attention.js';
export * from './composite.js';
export * from './dropout.js';
export * from './gelu.js';
export * from './gradients.js';
export * from './layer-norm.js';
export * from './linear.js';
export * from './losses.js';
export * from './mlp.js';
export * from './params.js';
export * from './random.js';
