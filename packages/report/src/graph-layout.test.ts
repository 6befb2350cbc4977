import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOut } from './graph-layout.js';

it('places each edge once between its own concepts, and no two boxes together', () => {
  const concept = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f', 'constructor');
  fc.assert(
    fc.property(fc.array(fc.record({ from: concept, to: concept })), (edges) => {
      const nodes = layOut(edges);
      const linked = nodes.filter(({ link }) => link);
      expect(new Set(linked.map(({ link }) => link.edge)).size).toBe(edges.length);
      for (const { label, link } of linked)
        expect([label, link.parent.label].sort()).toEqual([link.edge.from, link.edge.to].sort());
      expect(new Set(nodes.map(({ row, column }) => `${row},${column}`)).size).toBe(nodes.length);
      expect(nodes.filter(({ again }) => !again).length).toBe(new Set(nodes.map(({ label }) => label)).size);
    }),
    { seed: 7 },
  );
});
