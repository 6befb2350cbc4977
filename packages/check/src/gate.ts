import type { Verdict } from '@adduce/verdict';

export type FailOn = 'refuted' | 'unknown';

/** `unknown` is the stricter level: a gate that stops an unproven claim must stop a false one too. */
export function fails({ verdict, exempt }: { verdict: Verdict; exempt?: string }, failOn?: FailOn): boolean {
  return failOn !== undefined && !exempt && (verdict === 'refuted' || verdict === failOn);
}
