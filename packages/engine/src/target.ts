import { InputError } from '@adduce/verdict';

export const ENGINES = ['onnx', 'tensorflow'] as const;
export const DEVICES = ['cpu', 'gpu'] as const;
export const PRECISIONS = ['float32', 'bfloat16', 'int8'] as const;

/** Where a compiled function runs. */
export interface Target {
  engine: (typeof ENGINES)[number];
  device: (typeof DEVICES)[number];
  /** Of the matrix products. Weights that are trained, and their updates, are always float32. */
  precision: (typeof PRECISIONS)[number];
}

export const DEFAULT_TARGET: Target = { engine: 'onnx', device: 'cpu', precision: 'float32' };

/**
 * Fills in what the user left open. Inference is on ONNX Runtime and the CPU. Training is on TensorFlow once that is
 * set up, and on its GPU if it finds one. What was asked for and can't be had is an error, never a fallback.
 */
export async function chooseTarget(asked: Partial<Target>, purpose: 'training' | 'inference'): Promise<Target> {
  const tensorflow = () => import('./tensorflow/runtime.js');
  const engine = asked.engine ?? (purpose === 'training' && (await tensorflow()).isSetUp() ? 'tensorflow' : 'onnx');
  if (asked.precision === 'int8' && (engine !== 'onnx' || purpose === 'training' || asked.device === 'gpu')) {
    throw new InputError('int8 is only for inference on ONNX Runtime and the CPU.');
  }
  if (engine === 'onnx') {
    if (asked.precision === 'bfloat16') throw new InputError('bfloat16 needs the TensorFlow engine.');
    const device = asked.device ?? 'cpu';
    if (device === 'gpu') await (await import('./onnx/webgpu.js')).requireWebGpu();
    return { engine, device, precision: asked.precision ?? 'float32' };
  }

  const { device, hasBfloat16 } = await (await tensorflow()).loadRuntime(
    asked.device ?? (purpose === 'training' ? undefined : 'cpu'),
  );
  return {
    engine,
    device,
    precision: asked.precision ?? (hasBfloat16 && purpose === 'training' ? 'bfloat16' : 'float32'),
  };
}

/** Such as "TensorFlow, on the GPU through CUDA, in bfloat16". */
export function describeTarget({ engine, device, precision }: Target): string {
  const [name, driver] = engine === 'onnx' ? ['ONNX Runtime', 'WebGPU'] : ['TensorFlow', 'CUDA'];
  return `${name}, on the ${device === 'gpu' ? `GPU through ${driver}` : 'CPU'}, in ${precision}`;
}
