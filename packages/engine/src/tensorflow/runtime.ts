import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { InputError } from '@adduce/verdict';
import type { Binding } from './binding.js';
import { allHaveBfloat16, type GpuSurvey, surveyGpus, whyNoGpu } from './gpu.js';
import { layout, platformFault } from './setup/layout.js';

export type { Binding } from './binding.js';

export interface Runtime {
  binding: Binding;
  device: 'cpu' | 'gpu';
  /** Whether the device multiplies bfloat16 in hardware. */
  hasBfloat16: boolean;
  version: string;
}

/** TensorFlow reads these once, as it loads. The user's own values win. */
const ENVIRONMENT = {
  TF_CPP_MIN_LOG_LEVEL: '3',
  TF_ENABLE_ONEDNN_OPTS: '1',
  // Otherwise merely loading takes nearly all the memory of every GPU.
  TF_FORCE_GPU_ALLOW_GROWTH: 'true',
};

let loaded: Binding | undefined;
let survey: Promise<GpuSurvey> | undefined;

/** Whether `adduce setup` has finished for this release. */
export const isSetUp = (): boolean => !platformFault() && existsSync(layout().addon);

/** With no device given, it is the GPU if TensorFlow finds one. A GPU that was asked for and can't be had is an error. */
export async function loadRuntime(asked?: 'cpu' | 'gpu'): Promise<Runtime> {
  loaded ??= loadBinding();
  const found = loaded.isUsingGpuDevice();
  const runtime = { binding: loaded, device: asked ?? (found ? 'gpu' : 'cpu'), version: loaded.TF_Version } as const;
  if (runtime.device === 'cpu') {
    return { ...runtime, hasBfloat16: /\b(avx512|amx)_bf16\b/.test(readFileSync('/proc/cpuinfo', 'utf8')) };
  }
  survey ??= surveyGpus();
  if (found) return { ...runtime, hasBfloat16: allHaveBfloat16((await survey).gpus) };
  const cause = whyNoGpu(await survey, existsSync(layout().nvidia), process.env.CUDA_VISIBLE_DEVICES);
  throw new InputError(`TensorFlow can't use a GPU: ${cause}.`);
}

/** The addon alone. The rest of its package would register a TF.js backend, and fails on Node 23 and later. */
function loadBinding(): Binding {
  if (!isSetUp()) throw new InputError(platformFault() ?? 'TensorFlow is not set up: run `adduce setup`.');
  for (const [name, value] of Object.entries(ENVIRONMENT)) process.env[name] ??= value;
  try {
    return createRequire(import.meta.url)(layout().addon);
  } catch (error) {
    throw new InputError(
      `TensorFlow failed to load (${(error as Error).message}): \`adduce setup\` repairs a damaged install, and TF_CPP_MIN_LOG_LEVEL=0 shows more.`,
    );
  }
}
