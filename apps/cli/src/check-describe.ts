import { type CheckedSentence, type FailOn, fails } from '@adduce/check';
import { count, printable } from '@adduce/command';
import { describeGrounds, percent, withNotes } from './describe.js';
import { clip } from './terminal.js';

const LONGEST_SHOWN = 500;

/** The verdict, the line and the sentence; then how it was read, and the grounds. */
export function describeSentence(result: CheckedSentence): string {
  const { verdict, line, claim, reading, source, basis } = result;
  const label = verdict === 'unknown' ? 'unchecked' : `${verdict.padEnd(9)} ${percent(result).padStart(4)}`;
  // A fact names its own document.
  const table = basis === 'table' && source ? `${printable(source)}: ` : '';
  return withNotes(`${label.padEnd(14)}  line ${line}: ${clip(claim, LONGEST_SHOWN)}`, [
    reading && `Read as: ${clip(reading, LONGEST_SHOWN)}`,
    table + describeGrounds(result),
  ]);
}

/** The counts, and the lines that fail a gate. */
export function summarise(results: CheckedSentence[], failOn?: FailOn): string {
  const having = (verdict: string) => results.filter((result) => result.verdict === verdict).length;
  const exempt = results.filter((result) => result.exempt).length;
  const counts =
    `${count(results.length, 'sentence')}: ${having('supported')} supported, ${having('refuted')} refuted, ` +
    `${having('unknown')} unchecked${exempt ? ` (${exempt} exempt)` : ''}.`;
  const lines = [...new Set(results.flatMap((result) => (fails(result, failOn) ? result.line : [])))];
  return lines.length
    ? `${counts}\n--fail-on ${failOn} is met on ${lines.length === 1 ? 'line' : 'lines'} ${lines.join(', ')}.`
    : counts;
}
