import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { paramsToArrays, readSafetensors, toTensors, writeSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { describe, expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { valuesOf } from '../../../tests/numeric.js';
import { NOISY, toyExamples, toyTask } from './fixtures/toy.js';
import { DivergenceError, train } from './index.js';

const checkpointIn = (out) => join(out, 'checkpoint.safetensors');
const metricsIn = (out) =>
  readFileSync(join(out, 'metrics.jsonl'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
const repeatable = (reports) => reports.map(({ seconds: _, memory: __, ...rest }) => rest);
const noisy = (options) => train(NOISY.task, { ...NOISY.options, ...options });

function stopAfter(last) {
  const controller = new AbortController();
  return { signal: controller.signal, onStep: ({ step }) => step === last && controller.abort() };
}

describe('resuming', async () => {
  const reports = [];
  const whole = await noisy({ onStep: (report) => reports.push(report) });

  /** Gives the steps that were run. */
  async function expectExactResume(out) {
    const steps = [];
    const { params, best } = await noisy({ out, resume: true, onStep: ({ step }) => steps.push(step) });
    expect(paramsToArrays(params)).toEqual(paramsToArrays(whole.params));
    expect(best).toEqual(whole.best);
    expect(repeatable(metricsIn(out))).toEqual(repeatable(reports));
    return steps;
  }

  test('is exact after stops within an epoch and at its end, and does nothing once the run is over', async (context) => {
    const out = emptyFolder(context);
    expect(await noisy({ out, ...stopAfter(3) })).toMatchObject({ step: 3, steps: 12 });
    await noisy({ out, resume: true, ...stopAfter(8) });
    expect(await expectExactResume(out)).toEqual([9, 10, 11, 12]);
    expect(await expectExactResume(out)).toEqual([]);
  });

  test('is exact after SIGKILL, and clears a half-written file', async (context) => {
    const out = emptyFolder(context);
    const script = fileURLToPath(new URL('fixtures/killed.ts', import.meta.url));
    await once(spawn(process.execPath, ['--import', 'tsx', script, out], { stdio: 'inherit' }), 'exit');
    expect(metricsIn(out)).toHaveLength(7);
    writeFileSync(`${checkpointIn(out)}.${crypto.randomUUID()}.partial`, 'half');
    // The last checkpoint followed the evaluation at step 4.
    expect(await expectExactResume(out)).toEqual([5, 6, 7, 8, 9, 10, 11, 12]);
    expect(readdirSync(out).sort()).toEqual(['checkpoint.safetensors', 'metrics.jsonl']);
  });
});

test('metrics.jsonl has a line for each step', async (context) => {
  const [out, reports] = [join(emptyFolder(context), 'new', 'run'), []];
  await noisy({ out, onStep: (report) => reports.push(report) });
  expect(metricsIn(out)).toEqual(reports);
  expect(reports.map(({ step }) => step)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
  const { loss, losses, dev, seconds, memory } = reports.at(-1);
  expect(loss).toBe(losses.label + losses.bit);
  for (const figure of [dev.accuracy, seconds, memory]) expect(figure).toBeGreaterThan(0);
});

async function restamp(out, changes) {
  const { arrays, metadata } = await readSafetensors(checkpointIn(out));
  await writeSafetensors(checkpointIn(out), arrays, { ...metadata, ...changes });
}
const truncate = (out) => truncateSync(checkpointIn(out), statSync(checkpointIn(out)).size - 4);

test.for([
  ['a run that is not asked to resume', { resume: false }, 'already holds a run'],
  [
    'other settings',
    { settings: { ...NOISY.options.settings, learningRate: 1 } },
    'learningRate was 0.05, and is now 1',
  ],
  ['other examples', { examples: toyExamples(31) }, 'examples was 30, and is now 31'],
  ['another identity', { identity: { model: 'b' } }, 'model was "a", and is now "b"'],
  ['a newer format', { damage: (out) => restamp(out, { version: '99' }) }, 'format version 99'],
  ['a file of another kind', { damage: (out) => restamp(out, { format: 'pt' }) }, 'not an adduce checkpoint'],
  ['a truncated checkpoint', { damage: truncate }, 'cut short'],
])('it refuses %s, and leaves the folder alone', async ([, { damage, ...changes }, cause], context) => {
  const options = { out: emptyFolder(context), identity: { model: 'a' } };
  await noisy({ ...options, ...stopAfter(1) });
  await damage?.(options.out);
  const contents = () => readdirSync(options.out).map((name) => readFileSync(join(options.out, name), 'hex'));
  const before = contents();
  const error = await noisy({ ...options, resume: true, ...changes }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
  expect(contents()).toEqual(before);
});

test.for([false, true])('it refuses a folder with other files, when resume is %s', async (resume, context) => {
  const out = emptyFolder(context);
  writeFileSync(join(out, 'notes.txt'), 'mine');
  await expect(noisy({ out, resume })).rejects.toThrow('holds other files');
  expect(readdirSync(out)).toEqual(['notes.txt']);
});

describe('a loss that is not finite', () => {
  const task = toyTask();
  const examples = toyExamples(24);
  const checkpointed = (options) => train(task, { ...options, resume: true, signal: AbortSignal.abort() });

  test.for([Number.NaN, Number.POSITIVE_INFINITY])(
    'from one example (%f) keeps the state before that step',
    async (weight, context) => {
      const settings = { batchSize: 2, learningRate: 0.05 };
      const options = { examples: examples.with(5, { ...examples[5], weight }), settings, out: emptyFolder(context) };
      const error = await train(task, options).catch((error) => error);
      const done = metricsIn(options.out).length;
      expect(done).toBeGreaterThan(1);
      expect(error).toBeInstanceOf(DivergenceError);
      expect(error.message).toMatch(new RegExp(`at step ${done + 1}, .* holds step ${done}\\.`));

      const clean = emptyFolder(context);
      await train(task, { examples, settings, out: clean, ...stopAfter(done) });
      const [kept, expected] = await Promise.all([options.out, clean].map((out) => readSafetensors(checkpointIn(out))));
      expect(kept.arrays).toEqual(expected.arrays);
      expect((await checkpointed(options)).step).toBe(done);
    },
  );

  test.for([
    ['in the middle', 4],
    ['at the last step', 24],
  ])('from weights that blow up %s keeps weights with a finite loss', async ([, batchSize], context) => {
    const kept = [];
    const options = {
      examples,
      settings: { batchSize, learningRate: 1e30 },
      out: emptyFolder(context),
      checkpointSeconds: 0,
    };
    await expect(train(task, { ...options, keep: (params) => kept.push(params) })).rejects.toThrow(DivergenceError);
    const { params } = await checkpointed(options);
    expect(valuesOf(task.forward(params, toTensors(task.collate(examples))).losses.label).every(Number.isFinite)).toBe(
      true,
    );
    expect(kept).toEqual([]);
  });
});
