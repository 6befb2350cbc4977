import { setImmediate } from 'node:timers/promises';
import type { Item, Result } from '@adduce/verdict';

export type VerifyMany<Source> = (items: Item<Source>[], signal?: AbortSignal) => Promise<Result[]>;

interface Job<Source> {
  items: Item<Source>[];
  resolve(results: Result[]): void;
  reject(error: unknown): void;
}

/** A call queues this many of its claims at a time, so that a long one takes turns with short ones. */
const TURN = 32;
const MOST_TOGETHER = 128;

/** Runs one batch at a time. Calls that arrive meanwhile share the next, so an idle model adds no wait. */
export function batched<Source>(run: VerifyMany<Source>): VerifyMany<Source> {
  const waiting: Job<Source>[] = [];
  let isRunning = false;

  async function drain(): Promise<void> {
    isRunning = true;
    while (waiting.length) {
      // A model may hold the thread, so the requests that came in while it ran are read first.
      await setImmediate();
      let size = 0;
      const over = waiting.findIndex(({ items }) => {
        size += items.length;
        return size > MOST_TOGETHER;
      });
      await runTogether(waiting.splice(0, over < 0 ? waiting.length : over));
    }
    isRunning = false;
  }

  async function runTogether(jobs: Job<Source>[]): Promise<void> {
    try {
      const results = await run(jobs.flatMap(({ items }) => items));
      for (const { items, resolve } of jobs) resolve(results.splice(0, items.length));
    } catch (error) {
      // Only running each alone shows whose fault it was.
      if (jobs.length > 1) for (const job of jobs) await runTogether([job]);
      else jobs[0].reject(error);
    }
  }

  return async (items, signal) => {
    const results: Result[] = [];
    for (let at = 0; at < items.length; at += TURN) {
      signal?.throwIfAborted();
      const turn = new Promise<Result[]>((resolve, reject) => {
        waiting.push({ items: items.slice(at, at + TURN), resolve, reject });
      });
      if (!isRunning) void drain();
      results.push(...(await turn));
    }
    return results;
  };
}
