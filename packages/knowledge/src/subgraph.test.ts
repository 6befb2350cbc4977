import fc from 'fast-check';
import Graph from 'graphology';
import gexf from 'graphology-gexf';
import { expect, test } from 'vitest';
import { buildKnowledge, linkConcepts, retrieveSubgraph, triplesOf } from './index.js';

const graphOf = (...lines) =>
  buildKnowledge(lines.map((line) => line.split(' ')).map(([from, relation, to]) => ({ from, relation, to })));
const labelsOf = (graph) => graph.mapNodes((_, { label }) => label);
const spell = ({ from, relation, to, weight }) => `${from} ${relation} ${to} ${weight}`;

const sea = await graphOf(
  'whale IsA mammal',
  'whale AtLocation sea',
  'whales IsA plural',
  'Blue_Whale IsA whale',
  'mammal CapableOf breathe',
  'the IsA article',
  'the_sea IsA place',
  'sea_of_japan IsA sea',
  'café IsA place',
);

test.each([
  ['Whales breathed in the sea.', ['whale', 'breathe', 'sea']],
  ["The blue whale's home is the Sea of Japan.", ['blue whale', 'sea of japan']],
  ['It was blue. Whales are.', ['whale']],
  ['A blue-whale CAFE', ['blue whale', 'cafe']],
  ['Zxqv the', []],
  ['', []],
])('%j links %j', (text, names) => {
  expect(linkConcepts(sea, text).map(({ name }) => name)).toEqual(names);
});

test('a subgraph has the bridge, and exports to GEXF', () => {
  const graph = gexf.parse(Graph, gexf.write(retrieveSubgraph(sea, 'Can whales breathe?')));
  expect(graph.mapNodes((_, { label, linked }) => `${label} ${linked}`)).toEqual([
    'whale true',
    'breathe true',
    'mammal false',
  ]);
  expect([...triplesOf(graph)].map(spell)).toEqual(['whale IsA mammal 1', 'mammal CapableOf breathe 1']);
});

test('a hub loses to a rarer bridge, and a general concept to a specific one', async () => {
  const knowledge = await graphOf('ant r hub', 'bee r hub', 'cow r hub', 'ant r sting', 'bee r sting');
  expect(labelsOf(retrieveSubgraph(knowledge, 'ant bee', { maxConcepts: 3 }))).toEqual(['ant', 'bee', 'sting']);
  expect(labelsOf(retrieveSubgraph(knowledge, 'hub ant cow', { maxConcepts: 2 }))).toEqual(['ant', 'cow']);
});

test("concepts may have the names of an object's properties", async () => {
  const knowledge = await graphOf('constructor r __proto__', '__proto__ constructor toString');
  const graph = retrieveSubgraph(knowledge, 'constructor toString');
  expect([...triplesOf(graph)].map(spell)).toEqual(['constructor r proto 1', 'proto constructor tostring 1']);
});

test('it finds what brute force finds', async () => {
  const name = fc.constantFrom(...'ant bee cow dog eel fox gnu hen'.split(' '));
  const triple = fc.record({
    from: name,
    relation: fc.constantFrom('p', 'q'),
    to: name,
    weight: fc.integer({ min: 1, max: 3 }),
  });
  const texts = fc.array(fc.uniqueArray(name, { maxLength: 4 }), { minLength: 2, maxLength: 2 });
  const holds = fc.asyncProperty(fc.array(triple, { maxLength: 25, size: 'max' }), texts, async (triples, claims) => {
    const knowledge = await buildKnowledge(triples);
    const known = [...new Set(triples.flatMap(({ from, to }) => [from, to]))];
    const touch = (a, b) => triples.some(({ from, to }) => (from === a && to === b) || (from === b && to === a));
    const isOutweighed = (edge) =>
      triples.some((other) => other.weight > edge.weight && spell({ ...other, weight: edge.weight }) === spell(edge));
    for (const mentioned of claims) {
      const nodes = known.filter(
        (node) => mentioned.includes(node) || mentioned.filter((m) => touch(m, node)).length > 1,
      );
      const edges = triples.filter(
        (e) => e.from !== e.to && nodes.includes(e.from) && nodes.includes(e.to) && !isOutweighed(e),
      );
      const graph = retrieveSubgraph(knowledge, mentioned.join(', '));
      expect(labelsOf(graph).sort()).toEqual(nodes.sort());
      expect([...triplesOf(graph)].map(spell).sort()).toEqual([...new Set(edges.map(spell))].sort());
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 200 });
});
