import { isDate } from '../language/measures.js';
import { negates, type Statement } from '../language/statements.js';
import type { Choice, Clause } from './clause.js';
import { describer } from './features.js';
import { filtersFor } from './filters.js';
import { type MeasureChoice, measuresFor } from './measures.js';
import { type Pair, pairsFor } from './pairs.js';
import type { Parts, Proposal } from './proposals.js';
import { proposeAbsent } from './propose-absent.js';
import { proposeExtremes } from './propose-extremes.js';
import { proposeMoves } from './propose-moves.js';
import { proposeNumbers } from './propose-numbers.js';
import { proposeOrders } from './propose-orders.js';
import { proposeFirsts, proposeQuantified } from './propose-quantified.js';
import { type Selection, selectionsFor } from './selections.js';

/** One thing that a clause may mean, worked out, with what a ranker needs to judge whether it does. */
export interface Candidate extends Statement {
  /** In groups, which candidates share. */
  features: string[][];
  /** Its operations and fields, without the rows, numbers and direction that they were given. */
  outline: string;
  /** The clause's words that it does not account for. */
  unexplained: string[];
}

/** A proposal that costs this much more than the cheapest is not worked out. */
const MARGIN = 3;
/** For each candidate that is kept, this many proposals are worked out. */
const OVERDRAW = 4;
/** In a long table fewer are, down to half as many as may be kept: about this many records are read in all. */
const MOST_WORK = 4e6;
const POOLS = /total|average|last|count|order/;

/** The likeliest `count` readings of a clause, in any of the table's views. */
export function search(clauses: Clause[], count: number): Candidate[] {
  const proposals: Proposal[] = [];
  let least = Number.POSITIVE_INFINITY;
  for (const clause of clauses) {
    const propose: Parts['propose'] = (form, operation, choices, work) => {
      let [words, cost] = [0, 0];
      for (const each of choices) [words, cost] = [words | each.words, cost + each.cost];
      if (clause.required & ~words) return;
      // "Never" and "none" speak of each record, and not of their sum or mean.
      if (
        POOLS.test(form) &&
        clause.negators.some(({ lower, bit }) => bit & ~words && /^(?:never|none|neither)$/.test(lower))
      )
        return;
      cost += clause.worth(clause.words & ~words);
      if (cost > least + MARGIN) return;
      const measure = choices.find(isMeasure);
      if (measure && isDate(measure.measure) && form.endsWith('total')) return;
      if (measure && !form.startsWith('top') && choices.some((each) => fixes(each, measure))) return;
      least = Math.min(least, cost);
      proposals.push({ clause, form, operation, choices, words, cost, work, measure });
    };
    const measures = measuresFor(clause);
    const selections = selectionsFor(clause, filtersFor(clause, measures));
    const parts = {
      clause,
      measures,
      selections,
      pairs: selections.flatMap((each) => pairsFor(clause, each)),
      propose,
    };
    proposeNumbers(parts);
    proposeMoves(parts);
    proposeQuantified(parts);
    proposeExtremes(parts);
    proposeOrders(parts);
    proposeAbsent(parts);
    proposeFirsts(parts);
  }

  const worked = cheapest(
    proposals,
    Math.round(Math.min(OVERDRAW * count, Math.max(count / 2, MOST_WORK / clauses[0].view.data.length))),
  ).flatMap((proposal) => {
    const statement = inPeriod(proposal, proposal.work());
    const isFarOff = Math.abs(Math.log(statement?.ratio ?? 1)) > Math.log(5);
    return statement ? { proposal, statement, cost: proposal.cost + (isFarOff ? 1.5 : 0) } : [];
  });
  const describers = clauses.map((clause) => describer(clause, clauses));
  return cheapest(worked, count).map(({ proposal, statement }) =>
    candidateOf({ ...proposal, cost: proposal.cost - least }, statement, describers[clauses.indexOf(proposal.clause)]),
  );
}

const isMeasure = (choice: Choice): choice is MeasureChoice => 'measure' in choice;
/** To pick records by a field's value, and then read that field, says nothing. */
const fixes = ({ filters = [] }: Choice & Partial<Selection | Pair>, { links }: MeasureChoice) =>
  filters.some(({ kind, field }) => kind === 'equal' && links.some((link) => link.field === field));
const cheapest = <T extends { cost: number }>(items: T[], count: number) =>
  items.sort((a, b) => a.cost - b.cost).slice(0, count);

/** A column for another period than the claim's settles nothing. */
function inPeriod({ clause: { claim }, measure, words }: Proposal, statement?: Statement): Statement | undefined {
  const missed = claim.periods.find((period) => period.words & ~words & ~claim.known);
  if (!statement || !missed || !measure?.links.some(({ period }) => period === 'other')) return statement;
  const lacks = `The table has no such column for ${claim.text.slice(missed.start, missed.end)}.`;
  return { ...statement, holds: undefined, lacks };
}

/** A "not" that no filter has taken negates the whole statement. */
function candidateOf(proposal: Proposal, statement: Statement, describe: ReturnType<typeof describer>): Candidate {
  const { clause } = proposal;
  const left = clause.negators.filter(({ bit }) => !(bit & proposal.words));
  const words = left.reduce((mask, { bit }) => mask | bit, proposal.words);
  return {
    ...(left.length ? negates(statement) : statement),
    outline: `${proposal.form} ${proposal.operation} ${proposal.measure?.measure.name}`,
    features: describe({ ...proposal, words }, statement, left.length > 0),
    unexplained: clause.tokens.flatMap(({ bit, text }) => (bit & ~words ? text : [])),
  };
}
