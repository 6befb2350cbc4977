import { type Fact, type FactIndex, pickFacts } from '@adduce/facts';
import { type Knowledge, loadWordNet, retrieveSubgraph } from '@adduce/knowledge';
import type { Passage } from '@adduce/verdict';
import type { Retrieved } from './integral.js';
import type { DeckerOptions } from './options.js';
import { backgroundOf } from './subject.js';

/** What a claim is checked against. With no text at all, the verdict is by common sense. */
export interface Sources {
  /** Documents in memory. */
  passages?: readonly Passage[];
  index?: FactIndex;
  /** WordNet when left out. */
  graph?: Knowledge;
  /** Lets the model use its memory beside the text. It then never answers `unknown`. */
  commonsense?: boolean;
}

export type RetrievalOptions = Pick<
  DeckerOptions,
  'facts' | 'concepts' | 'retrieval' | 'factUnit' | 'commonsenseFacts' | 'commonsenseWords'
>;

/** How many passages of an index are searched for their best sentences. */
const PASSAGES = 8;
const OPENINGS = 6;

export function isGrounded({ passages, index, commonsense }: Sources): boolean {
  return !commonsense && Boolean(passages ?? index);
}

export async function retrieve(claim: string, sources: Sources, options: RetrievalOptions): Promise<Retrieved> {
  const knowledge = sources.graph ?? (await loadWordNet());
  const subgraph = retrieveSubgraph(knowledge, claim, { maxConcepts: options.concepts });
  return { claim, knowledge, subgraph, facts: options.facts ? await findFacts(claim, sources, options) : [] };
}

async function findFacts(claim: string, sources: Sources, options: RetrievalOptions): Promise<Fact[]> {
  const { passages = [], index } = sources;
  const { facts: count, retrieval: method, factUnit, commonsenseFacts = count, commonsenseWords } = options;
  const search = async (count: number) => (await index?.search(claim, { count, method })) ?? [];
  if (factUnit === 'passage' && !passages.length) return search(count);

  const [found, openings = []] = await Promise.all([search(PASSAGES), index?.introduce(claim, OPENINGS)]);
  if (isGrounded(sources)) return pickFacts(claim, [...passages, ...found, ...openings], { count });
  const few = Math.min(count, commonsenseFacts);
  const own = pickFacts(claim, passages, { count: few });
  return [...own, ...(await backgroundOf(claim, openings, found, { count: few, mostWords: commonsenseWords }))].slice(
    0,
    count,
  );
}

/** A claim's own context is its only text. */
export function withContext(sources: Sources, context?: Passage[]): Sources {
  return context ? { ...sources, index: undefined, passages: context } : sources;
}
