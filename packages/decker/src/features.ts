import { batchTokens, type Tokenizer, type Tokens } from '@adduce/encoders/tokenizer';
import type { Fact } from '@adduce/facts';
import { type Arrays, batchRows, batchValues } from '@adduce/nn/arrays';
import { batchGraphs, type IndexedGraph, indexGraph } from '@adduce/rgcn/batch';
import type { DeckerConfig } from './config.js';
import { EDGE_KINDS, integralGraph, type Retrieved } from './integral.js';

type Text = Pick<Tokens, 'ids' | 'types'>;

/** A claim and what was retrieved for it, as the model reads them. */
export interface Reading {
  claim: Text;
  /** `length` is how much of the fact's text fitted. */
  facts: (Text & { length: number })[];
  /** Each concept's word pieces. */
  concepts: number[][];
  /** Its nodes have fixed places: the claim, then room for the most facts, then the concepts. */
  graph: IndexedGraph;
  grounded: boolean;
  /** Whether the claim was too long to be read whole. */
  overflows: boolean;
}

const PIECES = 4;
/** A fact of fewer tokens than this could settle nothing. */
const LEAST_ROOM = 12;
/** A longer title loses its start, since its end is the nearest heading or a list's lead-in. */
const LONGEST_TITLE = 240;

export async function read(
  retrieved: Retrieved,
  grounded: boolean,
  { tokenizer, config }: { tokenizer: Tokenizer; config: DeckerConfig },
): Promise<Reading> {
  const most = Math.min(config.tokens, config.encoder.positions);
  const whole = await tokenizer.encode(retrieved.claim);
  const overflows = whole.ids.length + (config.pairs ? LEAST_ROOM : 0) > most;

  async function readFact({ title, text }: Fact) {
    const lead = title ? `${title.slice(-LONGEST_TITLE)}: ` : '';
    const tokens = await tokenizer.encode(lead + text, config.pairs && !overflows ? retrieved.claim : undefined);
    const { end = Number.POSITIVE_INFINITY, ...kept } = shorten(tokens, most);
    return { ...kept, length: Math.max(0, Math.min(end - lead.length, text.length)) };
  }
  async function readConcept(name: string) {
    const { ids, segments } = await tokenizer.encode(name);
    return ids.filter((_, token) => segments[token] === 0).slice(0, PIECES);
  }

  const { ids, types } = shorten(whole, most);
  const [facts, concepts] = await Promise.all([
    Promise.all(retrieved.facts.map(readFact)),
    Promise.all(retrieved.subgraph.mapNodes((_, { label }) => readConcept(label))),
  ]);
  return { claim: { ids, types }, facts, concepts, graph: placeNodes(retrieved, config), grounded, overflows };
}

/** Cuts the end of the first text. `end` is where in it the cut is, if there is one. */
export function shorten({ ids, types, segments, offsets }: Tokens, most: number): Text & { end?: number } {
  const excess = ids.length - most;
  if (excess <= 0) return { ids, types };
  const from = segments.lastIndexOf(0) + 1 - excess;
  return { ids: ids.toSpliced(from, excess), types: types.toSpliced(from, excess), end: offsets[from][0] };
}

function placeNodes(retrieved: Retrieved, { edges, claimNode, edgeTypes, facts }: DeckerConfig): IndexedGraph {
  const kinds = edges.filter((kind) => claimNode || !kind.startsWith('claim'));
  const relations = edgeTypes ? { relations: EDGE_KINDS } : { relations: ['any'], relationOf: () => 'any' };
  const graph = indexGraph(integralGraph(retrieved, kinds), relations);
  const found = retrieved.facts.length;
  const place = (row: number) => (row > found ? row + facts - found : row);
  return { ...graph, sources: graph.sources.map(place), targets: graph.targets.map(place) };
}

/** Facts are encoded as one list for the whole batch, so that a claim with few costs little; `fact.rows` finds its own. */
export function batchReadings(readings: Reading[], config: DeckerConfig): Arrays {
  const nodes = 1 + config.facts + config.concepts;
  const graphs = readings.map(({ graph }) => graph);
  const { nodeMask: _, ...messages } = batchGraphs(graphs, { nodes, edges: nodes * (nodes - 1) || 1 });
  const rows = (size: number, dtype: 'int32' | 'float32', listOf: (reading: Reading) => number[]) =>
    batchRows(readings.map(listOf), size, dtype);
  const filled = (values: number[]) => [...values, ...Array(PIECES - values.length).fill(0)];
  const facts = readings.flatMap((reading) => reading.facts);
  let next = 0;

  return {
    ...messages,
    ...batchTexts(
      'claim',
      'batch',
      readings.map(({ claim }) => claim),
    ),
    grounded: batchValues(
      readings.map(({ grounded }) => Number(grounded)),
      'float32',
    ),
    ...(config.facts && {
      // Engines refuse an axis of size 0.
      ...batchTexts('fact', 'facts', facts.length ? facts : [{ ids: [0], types: [0] }]),
      'fact.rows': rows(config.facts, 'int32', ({ facts }) => facts.map(() => next++)),
      'fact.present': rows(config.facts, 'float32', ({ facts }) => facts.map(() => 1)),
    }),
    ...(config.concepts && {
      'concept.ids': rows(config.concepts * PIECES, 'int32', ({ concepts }) => concepts.flatMap(filled)),
      'concept.shares': rows(config.concepts * PIECES, 'float32', ({ concepts }) =>
        concepts.flatMap((pieces) => filled(pieces.map(() => 1 / pieces.length))),
      ),
      'concept.present': rows(config.concepts, 'float32', ({ concepts }) => concepts.map(() => 1)),
    }),
  };
}

function batchTexts(name: string, axis: string, texts: Text[]): Arrays {
  const axes = [axis, `${name}Length`];
  return Object.fromEntries(
    Object.entries(batchTokens(texts)).map(([key, array]) => [`${name}.${key}`, { ...array, axes }]),
  );
}

/** What sorts readings so that a batch has little padding. */
export function lengthOf({ claim, facts }: Reading): number {
  return Math.max(claim.ids.length, ...facts.map(({ ids }) => ids.length));
}
