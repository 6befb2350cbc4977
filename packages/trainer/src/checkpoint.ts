import { type Arrays, mapValues, readSafetensors, takeArray, writeSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import type { Scores } from './task.js';

const FORMAT = 'adduce-checkpoint';
const VERSION = 1;

export interface Best {
  step: number;
  scores: Scores;
}

export interface Progress {
  /** Steps done. With the seed, it fixes the data order and all noise from here on. */
  step: number;
  best?: Best;
  /** The length of the metrics file at this step. */
  metricsBytes: number;
}

export interface Checkpoint {
  state: Arrays;
  progress: Progress;
}

/** Whatever must be the same for a resumed run to be the same run, by name. */
export type RunIdentity = Record<string, unknown>;

export function writeCheckpoint(path: string, { state, progress }: Checkpoint, identity: RunIdentity): Promise<void> {
  const metadata = {
    format: FORMAT,
    version: String(VERSION),
    progress: JSON.stringify(progress),
    identity: JSON.stringify(identity),
  };
  return writeSafetensors(path, state, metadata);
}

/** Reads a checkpoint of the run that began with the state `initial`. */
export async function readCheckpoint(path: string, initial: Arrays, identity: RunIdentity): Promise<Checkpoint> {
  const { arrays, metadata } = await readSafetensors(path);
  if (metadata.format !== FORMAT) throw new InputError(`${path} is not an adduce checkpoint.`);
  if (Number(metadata.version) > VERSION) {
    throw new InputError(`${path} has format version ${metadata.version}, and this release reads up to ${VERSION}.`);
  }
  const stored = JSON.parse(metadata.identity);
  for (const key of Object.keys({ ...stored, ...identity })) {
    const [before, now] = [stored[key], identity[key]].map((value) => JSON.stringify(value));
    if (before !== now)
      throw new InputError(`Cannot resume from ${path}: its ${key} was ${before}, and is now ${now}.`);
  }
  const state = mapValues(initial, ({ shape }, name) => takeArray(arrays, name, shape));
  return { state, progress: JSON.parse(metadata.progress) };
}
