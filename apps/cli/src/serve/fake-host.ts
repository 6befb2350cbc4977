import { PassThrough } from 'node:stream';
import { cellAddress } from '@adduce/tables';
import { createVerifier, type Evidence, InputError, type Result } from '@adduce/verdict';
import type { Host } from '../verify.js';

/** For tests: models that support every claim but "bad" and "crash", and a record of what they were asked. */
export function fakeHost() {
  const seen = { loads: [] as (string | undefined)[], batches: [] as string[][] };
  let gate = Promise.resolve();

  function loader<Source>(basis: Result['basis'], cite: (source: Source) => Evidence[]) {
    const verifier = createVerifier<Source>(async (items) => {
      if (items.length) seen.batches.push(items.map(({ claim }) => claim));
      await gate;
      return items.map(({ claim, source }) => {
        if (claim === 'bad') throw new InputError('The model refuses it.');
        if (claim === 'crash') throw new Error('private detail');
        const probabilities = { supported: 0.8, refuted: 0.1, unknown: 0.1 };
        return { claim, verdict: 'supported', confidence: 0.8, probabilities, basis, evidence: cite(source) };
      });
    });
    return async ({ model }: { model?: string }) => {
      seen.loads.push(model);
      return { ...verifier, target: { engine: 'onnx', device: 'cpu', precision: 'float32' } as const };
    };
  }

  const [stdout, stderr] = [new PassThrough({ encoding: 'utf8' }), new PassThrough({ encoding: 'utf8' })];
  const host: Host = {
    stdout,
    stderr,
    setExitCode() {},
    loadLka: loader('table', (table) => {
      const row = table.rows.length - 1;
      return [
        { type: 'cell', row, column: 1, address: cellAddress(table, row, 1), text: table.rows[row][1], weight: 1 },
      ];
    }),
    loadDecker: loader('text', ({ passages = [] }) =>
      passages.map(({ text, source, line }) => ({ type: 'fact', text, source: `${source}:${line}`, weight: 1 })),
    ),
  };

  /** Keeps the models busy until the function that it returns is called. */
  function hold(): () => void {
    let release = () => {};
    gate = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
  return { host, stdout, stderr, seen, hold };
}
