import type { Target } from '@adduce/engine';
import type { Phase } from './cases.js';
import { fastest, type Result } from './results.js';

export const TARGETS = {
  onnx: { engine: 'onnx', device: 'cpu', precision: 'float32' },
  tensorflow: { engine: 'tensorflow', device: 'cpu', precision: 'float32' },
  'tensorflow-bf16': { engine: 'tensorflow', device: 'cpu', precision: 'bfloat16' },
  'onnx-int8': { engine: 'onnx', device: 'cpu', precision: 'int8' },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;

const EAGER_MODES = ['fp32', 'bf16', 'bf16-weights'];
export const MODES = [...EAGER_MODES, 'encoder', 'compile'];

const ONLY_FOR: Record<string, Phase> = { 'onnx-int8': 'inference', 'bf16-weights': 'inference', encoder: 'training' };

export const serves = (runner: string, phase: Phase) => (ONLY_FOR[runner] ?? phase) === phase;

/** The uncompiled modes to run. `compile` is tried on the quickest of them, so it needs at least one. */
export function eagerModes(asked: string[]): string[] {
  const modes = asked.includes('compile') ? ['fp32', ...asked] : asked;
  return [...new Set(modes)].filter((mode) => mode !== 'compile');
}

/** Such as `bf16+compile`: the quickest uncompiled mode among one case's results. */
export function compiledMode(results: Result[]): string | undefined {
  const quickest = fastest(results.filter(({ runner }) => EAGER_MODES.includes(runner)));
  return quickest && `${quickest.runner}+compile`;
}
