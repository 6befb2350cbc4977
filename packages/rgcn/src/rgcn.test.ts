import { createRandom, gradientsOf, mapValues, namedParams, toArray, toTensors, withParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import Graph from 'graphology';
import { expect, test } from 'vitest';
import { expectAllClose, expectClose, randomised } from '../../../tests/numeric.js';
import { isAvailable, TARGETS } from '../../engine/src/fixtures/targets.js';
import { compile } from '../../engine/src/index.js';
import { expectAsPyTorch, PYTORCH } from '../fixtures/pytorch.js';
import { batchGraphs, convolve, indexGraph, initRgcn, rgcn } from './index.js';

const relations = ['0', '1', '2'];

function indexed(nodes, edges) {
  const graph = new Graph({ multi: true });
  for (let node = 0; node < nodes; node++) graph.addNode(node);
  for (const [source, target, relation] of edges) graph.addEdge(source, target, { relation: String(relation) });
  return indexGraph(graph, { relations });
}

test.each(['plain', 'bases'])("a layer has RGCNConv's values and gradients: %s", (name) => {
  const graphs = toTensors(batchGraphs([indexed(5, PYTORCH.edges)]));
  const [layer] = initRgcn(createRandom(0), { widths: [4, 3], relations: 3, bases: name === 'bases' ? 2 : undefined });
  expectAsPyTorch(name, (inputs) => convolve(withParams(layer, inputs), inputs.states, graphs));
});

const layers = randomised(initRgcn(createRandom(0), { widths: [4, 6, 4], relations: 3 }));

test("padding and batch mates don't change a graph's states", () => {
  const graph = fc.integer({ min: 1, max: 6 }).chain((nodes) => {
    const edges = fc.array(fc.tuple(fc.nat(nodes - 1), fc.nat(nodes - 1), fc.nat(2)));
    return edges.map((list) => indexed(nodes, list));
  });
  const holds = fc.property(fc.array(graph, { minLength: 1, maxLength: 4 }), (graphs) => {
    const batch = toTensors(batchGraphs(graphs));
    const states = createRandom(1).normal([...batch.nodeMask.shape, 4]);
    const together = rgcn(layers, states, batch);
    for (const [index, each] of graphs.entries()) {
      const own = (x) => tf.slice(x, [index, 0, 0], [1, each.nodes.length, -1]);
      expectClose(own(together), rgcn(layers, own(states), toTensors(batchGraphs([each]))));
    }
  });
  fc.assert(holds, { seed: 1, numRuns: 25 });
});

for (const target of TARGETS.filter(({ precision }) => precision === 'float32')) {
  test.runIf(await isAvailable(target))(`it compiles for any size on ${target.engine} ${target.device}`, async () => {
    function fn(inputs) {
      const forward = () => rgcn(withParams(layers, inputs), inputs.states, inputs);
      const own = mapValues(namedParams(layers), (_, name) => inputs[name]);
      return { result: forward(), ...gradientsOf(() => tf.mean(tf.square(forward())), own) };
    }
    const runs = [[indexed(5, PYTORCH.edges), indexed(2, [[1, 0, 2]])], [indexed(1, [])]].map((graphs) => {
      const batch = batchGraphs(graphs);
      const states = { ...toArray(createRandom(1).normal([...batch.nodeMask.shape, 4])), axes: batch.nodeMask.axes };
      return { ...batch, states, ...mapValues(namedParams(layers), toArray) };
    });
    const program = await compile(fn, runs[0], target);
    for (const inputs of runs) expectAllClose(await program.run(inputs), fn(toTensors(inputs)), 1e-4);
    await program.dispose();
  });
}

test('undirected edges carry messages both ways, and inverse relations go against directed ones', () => {
  const graph = new Graph();
  graph.mergeDirectedEdge('a', 'b', { kind: '1' });
  graph.mergeUndirectedEdge('b', 'c', { kind: '1' });
  graph.mergeUndirectedEdge('c', 'c', { kind: '0' });
  expect(indexGraph(graph, { relations, relationOf: ({ kind }) => kind, inverse: true })).toEqual({
    nodes: ['a', 'b', 'c'],
    sources: [0, 1, 1, 2, 2],
    targets: [1, 0, 2, 1, 2],
    relations: [1, 4, 1, 1, 0],
    shares: [0.5, 1, 1, 0.5, 1],
  });
});

test('an edge of an unknown relation is refused', () => {
  expect(() => indexed(2, [[0, 1, 7]])).toThrow('The edge from 0 to 1 has the relation 7, which is not in the list.');
});

test('a budget gives every batch one shape, and refuses a graph that is over it', () => {
  const graphs = [indexed(2, [[0, 1, 2]]), indexed(1, [])];
  const { nodeMask, relations, shares } = batchGraphs(graphs, { nodes: 3, edges: 2 });
  expect(nodeMask).toMatchObject({ shape: [2, 3], axes: ['batch'], data: Float32Array.of(1, 1, 0, 1, 0, 0) });
  expect([[...relations.data], [...shares.data]]).toEqual([
    [2, 0, 0, 0],
    [1, 0, 0, 0],
  ]);
  expect(() => batchGraphs(graphs, { nodes: 1, edges: 2 })).toThrow('over the budget of 1 nodes');
});
