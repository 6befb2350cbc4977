import type { Fact } from '@adduce/facts';
import {
  type EdgeEvidence,
  type Evidence,
  type FactEvidence,
  likeliest,
  probabilitiesOf,
  type Result,
  VERDICTS,
  type Verdict,
} from '@adduce/verdict';
import type { DeckerConfig } from './config.js';
import type { Reading } from './features.js';
import type { Retrieved } from './integral.js';

type Outputs = Record<string, ArrayLike<number>>;

const MOST_EDGES = 10;

export function resultOf(retrieved: Retrieved, reading: Reading, outputs: Outputs, config: DeckerConfig): Result {
  const { claim, facts } = retrieved;
  const basis = reading.grounded ? 'text' : 'commonsense';
  function unread(reason: string): Result {
    const probabilities = { supported: 0, refuted: 0, unknown: 1 };
    return { claim, verdict: 'unknown', confidence: 1, probabilities, basis, reason, evidence: [] };
  }
  if (reading.overflows) return unread('The claim is too long for the model to read.');
  if (reading.grounded && !facts.length) return unread('No text was found that bears on the claim.');

  const probabilities = probabilitiesOf(outputs.logits, VERDICTS);
  const verdict = likeliest(probabilities, VERDICTS);
  const weights = Array.from(
    outputs.weights ?? Array(config.facts + config.concepts).fill(1 / (facts.length + retrieved.subgraph.order)),
  );
  const factWeights = outputs.votes ? sharesOfVote(outputs.votes, facts.length, verdict) : weights;
  const edges = weighEdges(retrieved, weights.slice(config.facts));
  const weighed = facts.map((fact, index) => cite(fact, reading.facts[index].length, factWeights[index]));
  const evidence = [...weightiestFirst(weighed), ...weightiestFirst(edges).slice(0, MOST_EDGES)];

  const result: Result = { claim, verdict, confidence: probabilities[verdict], probabilities, basis, evidence };
  if (edges.length > MOST_EDGES) result.evidenceCut = edges.length - MOST_EDGES;
  if (verdict === 'unknown') result.reason = 'The claim is not settled by the sentences that match it best.';
  if (!evidence.length) result.reason = 'No fact or edge was found for the claim.';
  return result;
}

const weightiestFirst = (evidence: Evidence[]) =>
  (evidence as (FactEvidence | EdgeEvidence)[]).sort((a, b) => b.weight - a.weight);

/** Each fact's share of the pooled vote for the verdict; for `unknown`, of the votes either way. */
function sharesOfVote(votes: ArrayLike<number>, count: number, verdict: Verdict): number[] {
  const own = Array.from({ length: count }, (_, fact) => {
    const [supported, refuted] = [votes[2 * fact], votes[2 * fact + 1]];
    return { supported, refuted, unknown: Math.max(supported, refuted) }[verdict];
  });
  const odds = own.map((vote) => Math.exp(vote - Math.max(...own)));
  const total = odds.reduce((sum, each) => sum + each, 0);
  return odds.map((each) => each / total);
}

/** Only the part that was read is quoted. */
function cite({ text, title, source, line, page }: Fact, length: number, weight: number): FactEvidence {
  const place = page ? `${source}, page ${page}` : line ? `${source}:${line}` : source;
  return {
    type: 'fact',
    text: length < text.length ? `${text.slice(0, length)}…` : text,
    source: place,
    weight,
    ...(title && { title }),
  };
}

/** An edge weighs the mean of its two concepts. */
function weighEdges({ subgraph }: Retrieved, weights: number[]): EdgeEvidence[] {
  const weightOf = new Map(subgraph.nodes().map((node, index) => [node, weights[index]]));
  return subgraph.mapEdges((_, { relation }, source, target, from, to) => ({
    type: 'edge' as const,
    from: from.label,
    relation,
    to: to.label,
    weight: ((weightOf.get(source) as number) + (weightOf.get(target) as number)) / 2,
  }));
}
