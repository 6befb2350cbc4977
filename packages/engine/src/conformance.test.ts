import { describe, expect, test, vi } from 'vitest';
import { assertClose, floats, ints } from './conformance/compare.js';
import { COMPARISONS } from './conformance/comparisons.js';
import { conformanceCases } from './conformance.js';
import { isAvailable, TARGETS } from './fixtures/targets.js';
import { liveNodes } from './graph.js';
import { KERNELS } from './kernels.js';
import { OPS } from './onnx/ops.js';
import { optimise } from './passes.js';
import { trace } from './trace.js';

for (const target of TARGETS) {
  describe.runIf(await isAvailable(target))(`${target.engine} ${target.device} ${target.precision}`, () => {
    test.each(conformanceCases)('$name', ({ check }) => expect(check(target)).resolves.toBeUndefined());
  });
}

test('the cases reach every kernel, and every op survives the passes in one of them', async () => {
  const spies = Object.keys(KERNELS).map((name) => [name, vi.spyOn(KERNELS, name)]);
  const reached = new Set();
  for (const { fn, runs } of Object.values(COMPARISONS)) {
    for (const { op } of liveNodes(optimise(await trace(fn, runs[0]), new Set(['linear'])))) reached.add(op);
  }
  expect(spies.filter(([, spy]) => !spy.mock.calls.length).map(([name]) => name)).toEqual([]);
  // The compiler holds `OPS` to having every key of `Ops`.
  expect(Object.keys(OPS).filter((op) => !reached.has(op))).toEqual([]);
  vi.restoreAllMocks();
});

test.each([
  [{ y: floats([1, 2.01]) }, /"y" has 2.0\d+ at index 1, not 2/],
  [{ y: floats([Number.NaN, 2]) }, '"y" has NaN at index 0, not 1'],
  [{ y: floats([1, 2], [2, 1]) }, '"y" is float32 [2,1], not float32 [2]'],
  [{ y: ints([1, 2]) }, '"y" is int32 [2], not float32 [2]'],
  [{ z: floats([1, 2]) }, '"y" is missing; "z" is not expected'],
])('a wrong result is named: %#', (actual, message) => {
  expect(() => assertClose(actual, { y: floats([1, 2]) }, 'float32', 'Here')).toThrow(message);
});
