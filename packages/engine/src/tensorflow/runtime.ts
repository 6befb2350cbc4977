import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { InputError } from '@adduce/verdict';
import type { Binding } from './binding.js';
import { layout } from './setup/layout.js';

export type { Binding } from './binding.js';

export interface Runtime {
  binding: Binding;
  device: 'cpu' | 'gpu';
  /** Whether the device multiplies bfloat16 in hardware. */
  hasBfloat16: boolean;
  version: string;
}

export const isSetUp = (): boolean => existsSync(layout().addon);

export async function loadRuntime(device?: 'cpu' | 'gpu'): Promise<Runtime> {
  if (!isSetUp()) throw new InputError('TensorFlow is not set up: run `adduce setup`.');
  if (device === 'gpu') throw new InputError('TensorFlow found no NVIDIA GPU.');
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
  process.env.TF_ENABLE_ONEDNN_OPTS ??= '1';
  const binding: Binding = createRequire(import.meta.url)(layout().addon);
  const hasBfloat16 = /\b(avx512|amx)_bf16\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));
  return { binding, device: 'cpu', hasBfloat16, version: binding.TF_Version };
}
