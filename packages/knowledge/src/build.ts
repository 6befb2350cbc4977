import { conceptName, type Knowledge } from './knowledge.js';

export interface Triple {
  from: string;
  relation: string;
  to: string;
  /** 1 when left out. */
  weight?: number;
}

/** Gives each distinct text a number, in the order in which they are first seen. */
function createNumbering() {
  const numbers = new Map<string, number>();
  // A text that was cut from a chunk of a file would keep that whole chunk alive, so it is copied.
  const numberOf = (text: string) => numbers.get(text) ?? numbers.set(structuredClone(text), numbers.size).size - 1;
  return { numberOf, texts: () => [...numbers.keys()] };
}

/** Loops are left out, and an edge that is repeated keeps its greatest weight. */
export async function buildKnowledge(triples: Iterable<Triple> | AsyncIterable<Triple>): Promise<Knowledge> {
  const [terms, relations] = [createNumbering(), createNumbering()];
  // Entries 2e and 2e + 1 are edge e, as seen from its start and from its end.
  const [ends, edgeRelations, edgeWeights]: number[][] = [[], [], []];
  for await (const { from, relation, to, weight = 1 } of triples) {
    ends.push(terms.numberOf(from), terms.numberOf(to));
    edgeRelations.push(relations.numberOf(relation));
    edgeWeights.push(weight);
  }

  const termNames = terms.texts().map(conceptName);
  const names = [...new Set(termNames)].sort();
  const conceptOf = new Map(names.map((name, concept) => [name, concept]));
  const termConcepts = termNames.map((name) => conceptOf.get(name) as number);
  const owners = Int32Array.from(ends, (term) => termConcepts[term]);
  const neighbourOf = (entry: number) => owners[entry ^ 1];
  const kindOf = (entry: number) => 2 * edgeRelations[entry >> 1] + (entry & 1);
  const weightOf = (entry: number) => edgeWeights[entry >> 1];

  const order = (a: number, b: number) =>
    owners[a] - owners[b] || neighbourOf(a) - neighbourOf(b) || kindOf(a) - kindOf(b);
  const entries = Int32Array.from(owners.keys())
    .filter((entry) => owners[entry] !== neighbourOf(entry))
    .sort((a, b) => order(a, b) || weightOf(b) - weightOf(a))
    .filter((entry, at, sorted) => at === 0 || order(sorted[at - 1], entry) !== 0);

  const degrees = new Int32Array(names.length);
  for (const entry of entries) degrees[owners[entry]]++;
  return {
    relations: relations.texts(),
    names: names.join(''),
    nameStarts: startsOf(names.map((name) => name.length)),
    entryStarts: startsOf(degrees),
    neighbours: entries.map(neighbourOf),
    kinds: entries.map(kindOf),
    weights: Float32Array.from(entries, weightOf),
  };
}

function startsOf(lengths: ArrayLike<number>): Int32Array {
  const starts = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) starts[i + 1] = starts[i] + lengths[i];
  return starts;
}
