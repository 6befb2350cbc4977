import { expect, test } from 'vitest';
import { read } from './features.js';
import { GRAPH, PASSAGES, smallDecker } from './fixtures/small.js';
import { integralGraph } from './integral.js';
import { retrieve } from './retrieve.js';

const model = smallDecker();
const retrieved = await retrieve('A whale is a fish.', { passages: PASSAGES, graph: GRAPH }, model.config);
const edgesOf = (graph) =>
  graph.mapEdges((_, { relation }, _a, _b, a, b) => `${relation}: ${a.label} / ${b.label}`).sort();

test('has the four kinds of edge, as drawn by hand', () => {
  expect(edgesOf(integralGraph(retrieved))).toEqual([
    'claim-concept: A whale is a fish. / fish',
    'claim-concept: A whale is a fish. / whale',
    'claim-fact: A whale is a fish. / A whale is a mammal.',
    'claim-fact: A whale is a fish. / Tea is hot.',
    'concept-concept: fish / ocean',
    'concept-concept: whale / ocean',
    'concept-fact: whale / A whale is a mammal.',
  ]);
  expect(edgesOf(integralGraph(retrieved, ['concept-fact']))).toEqual(['concept-fact: whale / A whale is a mammal.']);
});

test('messages go both ways, and concepts come after the room for every fact', async () => {
  const config = { ...model.config, claimNode: false };
  const { sources, targets, relations } = (await read(retrieved, true, { ...model, config })).graph;
  const messages = sources.map((source, index) => `${source}>${targets[index]}:${relations[index]}`);
  expect(messages.sort()).toEqual(['1>4:0', '4>1:0', '4>6:1', '5>6:1', '6>4:1', '6>5:1']);
});
