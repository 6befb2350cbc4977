import type { CompositeAttributes, CompositeRecorder, DType, NdArray } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { Node, Op, Ops } from './graph.js';

const nodes = new WeakMap<object, Node>();

function handleFor(node: Node): object {
  const dataId = {};
  nodes.set(dataId, node);
  return dataId;
}

function constant(data: NdArray['data'], shape: number[], dtype: DType): Node {
  // A fill may follow a named axis; TF.js's gradients make them with `ones(x.shape)`.
  const uniform = data.length > 0 && (data as Float32Array).every((value) => value === data[0]);
  const common = { inputs: [], shape, dtype };
  return uniform
    ? { op: 'fill', attrs: { value: data[0] }, ...common }
    : { op: 'constant', attrs: { data }, ...common };
}

/** A tensor that was made before the trace began, such as a frozen weight, is a constant. */
export function nodeOf({ dataId, shape, dtype }: tf.TensorInfo): Node {
  return nodes.get(dataId) ?? constant(tf.engine().readSync(dataId) as NdArray['data'], shape, dtype as DType);
}

export function tensorOf(node: Node): tf.Tensor {
  const info = { dataId: handleFor(node), shape: node.shape as number[], dtype: node.dtype as tf.DataType };
  return tf.engine().makeTensorFromTensorInfo(info);
}

/** Adds a node to the trace, and returns the tensor that stands for it. */
export function record<O extends Op>(
  op: O,
  inputs: tf.TensorInfo[],
  attrs: Ops[O],
  shape: number[],
  dtype: string = inputs[0].dtype,
): tf.Tensor {
  return tensorOf({ op, attrs, inputs: inputs.map(nodeOf), shape, dtype } as Node);
}

/** A TF.js backend that holds no values: each tensor is a node of a graph. */
export class Recorder extends tf.KernelBackend implements CompositeRecorder {
  override write(values: tf.backend_util.BackendValues, shape: number[], dtype: tf.DataType): object {
    return handleFor(constant(values as NdArray['data'], shape, dtype as DType));
  }

  override readSync(): never {
    throw new Error('@adduce/engine: a compiled function cannot read the values of its tensors.');
  }

  override read(): never {
    return this.readSync();
  }

  override incRef(): void {}

  override disposeData(): boolean {
    return true;
  }

  override numDataIds(): number {
    return 0;
  }

  override floatPrecision(): 32 {
    return 32;
  }

  recordComposite<T extends tf.Tensor>(name: string, inputs: tf.Tensor[], attributes: CompositeAttributes, result: T) {
    return record('composite', [...inputs, result], { name, attributes }, result.shape, result.dtype) as T;
  }
}
