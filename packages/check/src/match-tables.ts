import { isWithin, type Period } from '@adduce/text';
import type { TableProfile } from './table-profile.js';
import { keysOf, type Terms } from './terms.js';

/** A second table is tried if it has this share of the best one's score. */
const CLOSE = 0.75;

export const overlaps = (a: Period, b: Period) => isWithin(a, b) || isWithin(b, a);

interface Place {
  line: number;
  headings: string[];
  /** The sentence's own periods, or else the one that it is read under. */
  periods: Period[];
}

/** The table that bears most on a sentence, and a second if it is close. A score is about a point for each shared word. */
export function matchTables(terms: Terms, place: Place, tables: TableProfile[]) {
  const around = [...new Set([...terms.keys, ...place.headings.slice(0, 2).flatMap(keysOf)])];
  const scored = tables.flatMap((profile) => {
    const { weights, nameKeys, series, stated, line } = profile;
    const shared = terms.keys.reduce((sum, key) => sum + (weights.get(key) ?? 0), 0);
    // What sales.csv measures may be said only in its name.
    const isNamed = line === undefined && terms.keys.some((key) => nameKeys.has(key));
    if (!(terms.hasFigure || terms.compares ? shared || isNamed : isMoreThanMention(terms, shared))) return [];
    const isDated = place.periods.some((own) => [...series, ...stated].some((period) => overlaps(own, period)));
    const hints = around.filter((key) => nameKeys.has(key) || (weights.has(key) && !terms.keys.includes(key))).length;
    const nearness = line === undefined ? 0 : 2 / (10 + Math.abs(line - place.line));
    return { profile, score: shared + Number(isDated) + 0.3 * hints + nearness };
  });
  scored.sort((a, b) => b.score - a.score);
  return scored.slice(0, 2).filter(({ score }) => score >= CLOSE * scored[0].score);
}

/** For a sentence with nothing to compute. "Oslo is in Sweden" is; "Oslo held the party" and "We value our staff" are not. */
function isMoreThanMention({ keys, hasName }: Terms, shared: number): boolean {
  return keys.length > 1 && shared >= keys.length / 2 && (shared > 1 || hasName);
}
