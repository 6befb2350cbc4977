import { expect, it } from 'vitest';
import { batched } from './batch.js';

function setUp() {
  const batches = [];
  const verify = batched(async (items) => {
    batches.push(items);
    if (items.includes('bad')) throw new Error('bad');
    return items.map((item) => `${item}!`);
  });
  return { batches, verify };
}

it('runs concurrent calls together, and gives each its own results', async () => {
  const { batches, verify } = setUp();
  expect(await Promise.all([verify(['a', 'b']), verify([]), verify(['c'])])).toEqual([['a!', 'b!'], [], ['c!']]);
  expect(batches).toEqual([['a', 'b', 'c']]);
});

it('fails only the call that is at fault', async () => {
  const { verify } = setUp();
  const outcomes = await Promise.allSettled([verify(['a']), verify(['bad']), verify(['c'])]);
  expect(outcomes.map(({ value, reason }) => value ?? reason.message)).toEqual([['a!'], 'bad', ['c!']]);
});

it('bounds a batch, and lets a short call pass long ones', async () => {
  const { batches, verify } = setUp();
  const items = Array.from({ length: 200 }, (_, at) => at);
  const long = Promise.all(Array.from({ length: 6 }, () => verify(items)));
  await verify(['short']);
  expect(batches).toHaveLength(2);
  expect(await long).toEqual(Array(6).fill(items.map((item) => `${item}!`)));
  expect(Math.max(...batches.map(({ length }) => length))).toBe(128);
});

it('drops the rest of the work of a caller who has left', async () => {
  const { batches, verify } = setUp();
  const caller = new AbortController();
  const call = verify(Array(200).fill('a'), caller.signal);
  caller.abort();
  await expect(call).rejects.toThrow('aborted');
  expect(batches).toHaveLength(1);
});
