import { isMoney } from '@adduce/text';
import { TIMES } from '../language/measures.js';
import { type Choice, choice } from './clause.js';
import type { Parts } from './proposals.js';
import { proposeAmounts, proposeComparisons } from './propose-amounts.js';
import { proposeCounts } from './propose-counts.js';

/** Readings in which a number of the clause is a result. */
export function proposeNumbers(parts: Parts): void {
  const { clause } = parts;
  for (const number of clause.numbers) {
    const kind =
      number.unit === TIMES ? number.form : isMoney(number.unit) ? 'money' : (number.unit?.dimension ?? number.form);
    const [previous, next] = [
      clause.claim.tokens[number.at - 1],
      clause.claim.tokens.find(({ start }) => start >= number.end),
    ];
    const uses = new Map<string, Choice>();
    const use = (form: string, operation: string) =>
      choice(
        number.isDoubtful ? 0.8 : 0,
        number.words,
        ...[
          `${kind} ${form} ${operation}`,
          `after ${previous?.lower} ${operation}`,
          `before ${next?.key} ${operation}`,
          `doubtful ${number.isDoubtful}`,
          `${number.relation} ${form}`,
        ],
      );
    const propose: Parts['propose'] = (form, operation, choices, work) => {
      const key = form + operation;
      if (!uses.has(key)) uses.set(key, use(form, operation));
      parts.propose(form, operation, [...choices, uses.get(key) as Choice], work);
    };
    const isFree = ({ own }: { own: number }) => !(own & number.words);
    const own = { ...parts, propose, selections: parts.selections.filter(isFree), pairs: parts.pairs.filter(isFree) };
    proposeAmounts(own, number);
    if (number.form === 'ordinal') continue;
    proposeComparisons(own, number);
    proposeCounts(own, number);
  }
}
