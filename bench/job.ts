import type { Settings } from '@adduce/trainer';
import type { Case } from './cases.js';
import type { Sample } from './results.js';

/** All that either side is told, as a JSON file. */
export interface Job {
  case: Case;
  sample: Sample;
  /** A model's folder, with float32 weights. */
  model: string;
  /** A safetensors file for each batch. */
  batches: string[];
  settings: Pick<Settings, 'learningRate' | 'weightDecay' | 'clip'>;
  /** The rate falls in a line over this many steps, of which a run takes the first few. */
  scheduleSteps: number;
}
