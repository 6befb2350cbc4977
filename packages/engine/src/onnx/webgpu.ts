import { readdirSync } from 'node:fs';
import type { DType } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import ort from 'onnxruntime-node';
import { singleOp } from './builder.js';

type Location = 'cpu' | 'gpu-buffer';

const isGpuDevice = (name: string) => /^(?:dri|dxg|nvidia\d+|mali\d+|nvhost-gpu)$/.test(name);

function openCopier(dtype: DType, to: Location): Promise<ort.InferenceSession> {
  const options = { executionProviders: ['webgpu'], preferredOutputLocation: { y: to }, logSeverityLevel: 3 } as const;
  return ort.InferenceSession.create(singleOp('Identity', { x: dtype, y: dtype }), options);
}

/** Throws unless ONNX Runtime can open a WebGPU device. */
export async function requireWebGpu(): Promise<void> {
  // WebGPU would settle for a software driver, and ONNX Runtime doesn't say which it took.
  if (process.platform === 'linux' && !process.env.VK_ICD_FILENAMES && !readdirSync('/dev').some(isGpuDevice)) {
    throw new InputError('ONNX Runtime cannot use a GPU through WebGPU: /dev has no GPU device.');
  }
  const session = await openCopier('float32', 'gpu-buffer').catch((cause: Error) => {
    const reason = /Failed to get a WebGPU .*/.exec(cause.message)?.[0] ?? cause.message.trim();
    const needs = process.platform === 'linux' ? ', which on Linux needs libvulkan.so.1 and a Vulkan driver' : '';
    throw new InputError(`ONNX Runtime cannot use a GPU through WebGPU${needs} (${reason}).`, { cause });
  });
  await session.release();
}

/** Copies tensors to and from the device through a session, because `Tensor.getData` aborts the process on Node. */
export function createTransfers() {
  const sessions = new Map<string, Promise<ort.InferenceSession>>();
  return {
    async copy(x: ort.Tensor, to: Location): Promise<ort.Tensor> {
      const key = `${x.type} ${to}`;
      const session = sessions.get(key) ?? openCopier(x.type as DType, to);
      sessions.set(key, session);
      return (await (await session).run({ x })).y;
    },
    async dispose(): Promise<void> {
      for (const session of sessions.values()) await (await session).release();
    },
  };
}
