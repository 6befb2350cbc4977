import { type DType, mapValues, type Random, randomFrom, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { generalise } from './generalise.js';
import type { Graph, Node, Role } from './graph.js';
import { KERNELS } from './kernels.js';
import { nodeOf, Recorder, record } from './recorder.js';
import type { AxisSizes } from './size.js';

export type Traceable = (inputs: Tensors, random: Random) => Tensors;

/** An axis is a fixed size, or a name whose size may change from run to run. An example array will do too. */
export interface InputSpec {
  dtype: DType;
  shape: (number | string)[];
  /** Names that replace the leading sizes. */
  axes?: string[];
  /** `fed` by default. With constants as inputs, one lowered graph serves any weights of these shapes. */
  role?: Role;
}

export type InputSpecs = Record<string, InputSpec>;

const BACKEND = 'adduce-trace';

function registerRecorder(): void {
  if (tf.findBackendFactory(BACKEND)) return;
  tf.registerBackend(BACKEND, () => new Recorder(), -1);
  for (const { kernelName } of tf.getKernelsForBackend('cpu')) {
    const kernelFunc: tf.KernelFunc = ({ inputs, attrs }) => {
      if (!KERNELS[kernelName]) throw new Error(`@adduce/engine: the TF.js kernel ${kernelName} cannot be compiled.`);
      return KERNELS[kernelName](inputs as Tensors, attrs as never);
    };
    tf.registerKernel({ kernelName, backendName: BACKEND, kernelFunc });
  }
}

function refuseFrozenNoise(): never {
  const cause = 'Math.random, which tf.randomUniform and its like call, would give the same numbers at every run';
  throw new Error(`@adduce/engine: ${cause}. Draw noise from the function's second argument.`);
}

const axesOf = ({ shape, axes = [] }: InputSpec) => shape.map((size, axis) => axes[axis] ?? size);

function traceAt(fn: Traceable, specs: InputSpecs, sizes: AxisSizes): Graph {
  const inputs = mapValues(specs, (spec, name) => {
    const shape = axesOf(spec).map((axis) => (typeof axis === 'string' ? sizes[axis] : axis));
    return record('input', [], { name, role: spec.role ?? 'fed' }, shape, spec.dtype);
  });
  const random = randomFrom((draw, distribution, shape) =>
    record('noise', [], { draw, distribution }, shape, 'float32'),
  );
  return {
    outputs: mapValues(fn(inputs, random), nodeOf),
    inputs: Object.values(inputs).map(nodeOf) as Node<'input'>[],
  };
}

/** Records the kernels that `fn` issues, backward ones included, as a graph that holds at any size of the named axes. */
export async function trace(fn: Traceable, specs: InputSpecs): Promise<Graph> {
  await tf.ready();
  registerRecorder();
  const named = Object.values(specs).flatMap(axesOf);
  const axes = [...new Set(named.filter((axis) => typeof axis === 'string'))];
  const previous = tf.getBackend();
  // Both backends start synchronously, so these switches take effect at once and no other code runs between them.
  void tf.setBackend(BACKEND);
  const { random } = Math;
  Math.random = refuseFrozenNoise;
  try {
    return generalise(axes, (sizes) => {
      let graph: Graph | undefined;
      tf.tidy(() => {
        graph = traceAt(fn, specs, sizes);
      });
      return graph as Graph;
    });
  } finally {
    Math.random = random;
    void tf.setBackend(previous);
  }
}
