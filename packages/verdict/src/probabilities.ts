import type { Verdict } from './result.js';

/** A verdict that the model has no logit for gets 0. */
export function probabilitiesOf(logits: ArrayLike<number>, labels: readonly Verdict[]): Record<Verdict, number> {
  const highest = Math.max(...Array.from(logits));
  const weights = Array.from(logits, (logit) => Math.exp(logit - highest));
  const total = weights.reduce((sum, weight) => sum + weight);
  const of = (verdict: Verdict) => (weights[labels.indexOf(verdict)] ?? 0) / total;
  return { supported: of('supported'), refuted: of('refuted'), unknown: of('unknown') };
}

export function likeliest(probabilities: Record<Verdict, number>, choices: readonly Verdict[]): Verdict {
  return choices.reduce((best, verdict) => (probabilities[verdict] > probabilities[best] ? verdict : best));
}
