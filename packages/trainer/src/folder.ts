import { existsSync } from 'node:fs';
import { appendFile, mkdir, readdir, rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@adduce/verdict';
import { type Checkpoint, type RunIdentity, readCheckpoint, writeCheckpoint } from './checkpoint.js';

const CHECKPOINT = 'checkpoint.safetensors';
const METRICS = 'metrics.jsonl';
const STAGE = 'stage-';
const LEFTOVER = /\.[0-9a-f-]{36}\.partial$/;

/** Where a run keeps its checkpoint and metrics. */
export interface RunFolder {
  /** Appends a line of metrics, and returns its length in bytes. */
  log(record: object): Promise<number>;
  save(checkpoint: Checkpoint): Promise<void>;
}

/** A folder inside a run's own for an earlier stage of it. That stage is a run too, and is checked as one. */
export function stageFolder(folder: string, stage: string): string {
  return join(folder, `${STAGE}${stage}`);
}

/** Refuses a folder that holds anything but the run to be resumed. */
export async function checkRunFolder(folder: string, resume = false): Promise<void> {
  const names = await readdir(folder).catch((cause) => {
    if (cause.code === 'ENOENT') return [];
    throw new InputError(`Cannot use ${folder} as the output folder (${cause.code}).`, { cause });
  });
  const kept = names.filter(
    (name) => !LEFTOVER.test(name) && !(name.startsWith(STAGE) && existsSync(join(folder, name, CHECKPOINT))),
  );
  if (!kept.includes(CHECKPOINT) && kept.length)
    throw new InputError(`${folder} holds other files; give an empty or new folder.`);
  if (kept.length && !resume) throw new InputError(`${folder} already holds a run; resume it, or give another folder.`);
}

/** Also gives the checkpoint that the run starts from: the folder's, or else `fresh`. */
export async function openRunFolder(
  folder: string,
  fresh: Checkpoint,
  identity: RunIdentity,
  resume = false,
): Promise<{ start: Checkpoint; folder: RunFolder }> {
  await checkRunFolder(folder, resume);
  await mkdir(folder, { recursive: true });
  const [checkpoint, metrics] = [join(folder, CHECKPOINT), join(folder, METRICS)];
  const names = await readdir(folder);
  const save = (latest: Checkpoint) => writeCheckpoint(checkpoint, latest, identity);

  // A checkpoint comes before any other file, so that a run killed at any moment can be resumed.
  const start = names.includes(CHECKPOINT) ? await readCheckpoint(checkpoint, fresh.state, identity) : fresh;
  if (start === fresh) await save(fresh);
  for (const name of names) if (LEFTOVER.test(name)) await rm(join(folder, name));
  // Steps after the checkpoint will be run, and logged, again.
  if (names.includes(METRICS)) await truncate(metrics, start.progress.metricsBytes);

  async function log(record: object): Promise<number> {
    const line = `${JSON.stringify(record)}\n`;
    await appendFile(metrics, line);
    return Buffer.byteLength(line);
  }
  return { start, folder: { log, save } };
}
