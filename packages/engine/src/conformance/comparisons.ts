import type { Comparison } from './compare.js';
import { binary, products, reductions, shapes, types, unary } from './kernels.js';
import { frozenWeights, layers, layersAtAnySize, shapesAtAnySize } from './layers.js';

export const COMPARISONS: Record<string, Comparison> = {
  'unary ops and their gradients': unary,
  'binary ops and their gradients': binary,
  'reductions and their gradients': reductions,
  'matrix products and their gradients': products,
  'shape ops and their gradients': shapes,
  'whole numbers, truth values and mixed types': types,
  'layers, losses, dropout and noise': layers,
  'layers at any size of the named axes': layersAtAnySize,
  'shape ops at any size of the named axes': shapesAtAnySize,
  'frozen weights': frozenWeights,
};
