import { lowerToOnnx } from './onnx/lower.js';
import { type Program, startOnnx } from './onnx/session.js';
import { type InputSpecs, type Traceable, trace } from './trace.js';

/** Turns a TF.js function into a program on ONNX Runtime. Tensors that it closes over become constants. */
export async function compile(fn: Traceable, inputs: InputSpecs): Promise<Program> {
  return startOnnx(lowerToOnnx(await trace(fn, inputs)));
}
