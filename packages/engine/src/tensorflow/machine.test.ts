import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { floats } from '../conformance/compare.js';
import { conformanceCases } from '../conformance.js';
import { isAvailable } from '../fixtures/targets.js';
import { compileMachine } from '../index.js';
import { loadRuntime } from './runtime.js';

// XLA is only used on CUDA, but it has a CPU back end too, so the marked graphs can be run here.
vi.mock('./lower.js', async (original) => {
  const { lowerToGraphDef } = await original();
  return { lowerToGraphDef: (graphs, given, target) => lowerToGraphDef(graphs, given, target, { xla: true }) };
});

const dumps = mkdtempSync(join(tmpdir(), 'adduce-xla-'));
process.env.XLA_FLAGS = `--xla_dump_to=${dumps}`;
afterAll(() => rmSync(dumps, { recursive: true }));

const target = { engine: 'tensorflow', device: 'cpu', precision: 'float32' };

describe.runIf(await isAvailable(target))('TensorFlow', () => {
  test.each(conformanceCases)('with XLA: $name', ({ check }) => expect(check(target)).resolves.toBeUndefined());

  test('XLA did compile them', () => expect(readdirSync(dumps)).not.toEqual([]));

  test('frees every tensor and session', async () => {
    const { binding } = await loadRuntime('cpu');
    const counts = () => [binding.getNumOfTensors(), binding.getNumOfSavedModels()];
    const before = counts();
    const fn = ({ total, x }) => ({ total: total.add(x), doubled: x.mul(2) });
    const machine = await compileMachine(
      { add: { fn, inputs: { x: floats([0, 0]) } } },
      { total: floats([1, 2]) },
      target,
    );
    for (const x of [1, 2, 3]) await machine.run('add', { x: floats([x, x]) });
    expect([...(await machine.read(['total'])).total.data]).toEqual([7, 8]);
    await machine.dispose();
    expect(counts()).toEqual(before);
  });
});
