import { createDecker, deckerTask } from '@adduce/decker/training';
import { loadEncoder } from '@adduce/encoders';
import { DEFAULT_TARGET } from '@adduce/engine';
import { conformanceCases } from '@adduce/engine/conformance';
import { createLka, lkaTask } from '@adduce/lka/training';
import { createTable } from '@adduce/tables';
import { train } from '@adduce/trainer';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { isAvailable } from '../packages/engine/src/fixtures/targets.js';
import { registeredKernels } from '../packages/engine/src/tensorflow/fixtures/kernel-registry.js';
import { DATA_TYPES } from '../packages/engine/src/tensorflow/graph-def.js';

// CUDA can't run in CI. So whatever is compiled here is also lowered for it, and checked against the kernel registry.
const emitted = vi.hoisted(() => new Map());

vi.mock('../packages/engine/src/onnx/machine.js', async (original) => {
  const { start } = await original();
  const { lowerToGraphDef } = await import('../packages/engine/src/tensorflow/lower.js');
  return {
    start(graphs, given, target) {
      for (const precision of ['float32', 'bfloat16']) {
        const { nodes } = lowerToGraphDef(graphs, given, { engine: 'tensorflow', device: 'gpu', precision });
        for (const { op, attributes } of nodes) {
          const types = Object.entries(attributes).flatMap(([key, { type }]) => (type ? [[key, type]] : []));
          emitted.set(`${op} ${types.join(' ')}`, { op, types: Object.fromEntries(types) });
        }
      }
      return start(graphs, given, target);
    },
  };
});

describe.runIf(await isAvailable({ engine: 'tensorflow', device: 'cpu', precision: 'float32' }))('on CUDA', () => {
  let kernels = [];
  // The type attributes that we leave out are all of indexes and sizes, and default to int32.
  const hasKernel = ({ op, types }) =>
    kernels.some(
      (kernel) =>
        kernel.op === op &&
        Object.entries(kernel.constraints).every(([key, allowed]) =>
          allowed.includes(DATA_TYPES[types[key] ?? 'int32'][1]),
        ),
    );

  beforeAll(async () => {
    kernels = (await registeredKernels()).filter(
      ({ deviceType, label }) => ['GPU', 'DEFAULT'].includes(deviceType) && !label,
    );
    for (const { check } of conformanceCases) await check(DEFAULT_TARGET);
    const examples = [{ claim: 'a b', table: createTable([['a'], ['b']]), label: 'supported' }];
    for (const family of ['bert', 'roberta', 'deberta-v1', 'deberta-v3']) {
      const encoder = await loadEncoder(`packages/encoders/fixtures/${family}`);
      await train(lkaTask(createLka(encoder, { steps: 1, residual: true })), {
        examples,
        settings: { accumulation: 2 },
      });
    }
    const encoder = await loadEncoder('packages/encoders/fixtures/deberta-v3');
    for (const options of [{ pairs: true, grounded: true, bases: 2 }, { pooling: 'max' }]) {
      await train(deckerTask(createDecker(encoder, options)), {
        examples: [{ claim: 'a b', sources: { passages: [{ text: 'a', source: 'a' }] }, label: 'supported' }],
      });
    }
  });

  test('every op that we emit has a kernel for its types', () => {
    expect([...emitted.keys()]).toEqual(expect.arrayContaining(['MatMul T,bfloat16', 'Softmax T,float32']));
    expect([...emitted].filter(([, node]) => !hasKernel(node)).map(([name]) => name)).toEqual([]);
  });

  test('the check can fail', () => {
    expect(hasKernel({ op: 'MatMul', types: { T: 'bool' } })).toBe(false);
    expect(hasKernel({ op: 'StringJoin', types: {} })).toBe(false);
  });
});
