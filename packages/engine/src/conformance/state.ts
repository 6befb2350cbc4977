import type { Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { compileMachine } from '../compile.js';
import type { Target } from '../target.js';
import { assertClose, floats, ints } from './compare.js';

const first = () => ({ a: floats([1, 2]), b: floats([10, 20]), count: ints([0], []), fixed: floats([5, 7]) });

/** Holds a machine to worked values: updates, reads, a swap, and arrays that must be left alone. */
export async function checkState(target: Target): Promise<void> {
  const by = floats([1, 3]);
  const add = ({ a, count, by }: Tensors) => ({
    a: tf.add(a, by),
    count: tf.add(count, tf.scalar(1, 'int32')),
    before: a,
  });
  const given = first();
  const machine = await compileMachine(
    {
      add: { fn: add, inputs: { by } },
      swap: { fn: ({ a, b }) => ({ a: b, b: a }), inputs: {} },
      set: { fn: ({ by }) => ({ a: by, b: by }), inputs: { by } },
      clear: { fn: ({ a, b }) => ({ a: tf.zerosLike(a), b }), inputs: {} },
      look: { fn: ({ a, b, fixed }) => ({ total: tf.addN([a, b, fixed]) }), inputs: {} },
    },
    given,
    target,
  );
  const expect = (context: string, ...[actual, expected]: Parameters<typeof assertClose>[0][]) =>
    assertClose(actual, expected, 'float32', context);
  try {
    expect('At the start', await machine.read(Object.keys(given)), first());
    const returned = await machine.run('add', { by });
    expect('From an update', returned, { before: floats([1, 2]) });
    const early = await machine.read(['a']);
    await machine.run('add', { by });
    expect('After two updates', await machine.read(['a', 'count']), { a: floats([3, 8]), count: ints([2], []) });
    expect('From a swap', await machine.run('swap', {}), {});
    expect('After a swap', await machine.read(['a', 'b']), { a: floats([10, 20]), b: floats([3, 8]) });
    expect('From another function', await machine.run('look', {}), { total: floats([18, 35]) });
    await machine.run('set', { by });
    await machine.run('add', { by });
    expect('After two parts took one value', await machine.read(['a', 'b']), { a: floats([2, 6]), b: floats([1, 3]) });
    for (let round = 0; round < 2; round++) {
      await machine.run('clear', {});
      await machine.run('add', { by });
      expect('After a part was cleared', await machine.read(['a', 'b']), { a: floats([1, 3]), b: floats([1, 3]) });
    }
    expect('In arrays read earlier', { ...early, ...returned }, { a: floats([2, 5]), before: floats([1, 2]) });
    expect('In the arrays that were given', { ...given, by }, { ...first(), by: floats([1, 3]) });
  } finally {
    await machine.dispose();
  }
}
