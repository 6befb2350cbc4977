import { type Table, viewsOf } from '@adduce/tables';

import { quantities } from '@adduce/text';
import { causeOf, phraseOfCause } from './reading/cause.js';
import { type Claim, maskOf, readClaim, sizeOf, type Token } from './reading/claim.js';

import { linkFields, type Similarity } from './reading/link-fields.js';
import { linkValues } from './reading/link-values.js';
import { clauseOf, type Links } from './search/clause.js';
import { clauseFeatures } from './search/features.js';
import { type Candidate, search } from './search/search.js';

export interface CalculatorOptions {
  /** How far "about" stretches, as a share of the number. "Nearly" and "just over" go twice as far, on one side. */
  tolerance?: number;
  /** Lets words reach columns that are named in other words. */
  similarity?: Similarity;
}

/** A claim, or one of its two parts, with what it may mean. */
export interface Part {
  text: string;
  features: string[];
  candidates: Candidate[];
}

export interface Readings {
  whole: Part;
  /** Where the claim may be two claims, both of which must hold. */
  splits: { features: string[]; parts: [Part, Part] }[];
  /** Where the claim gives a cause that no cell holds: "thanks to a new car park". */
  cause?: string;
  /** The claim's figures, and its words that match nothing in the table. */
  figures: string[];
  strangers: string[];
}

export const DEFAULT_TOLERANCE = 0.05;
export const MOST_SPLITS = 2;
const MOST_CANDIDATES = { whole: 90, part: 30 };
const CONJUNCTIONS = /^(?:but|while|whereas|although|though|yet|despite|and|with|against|versus|compared|which)$/;

/** What a claim may mean, each reading worked out over the whole table. None is chosen: that is a ranker's job. */
export function readingsOf(
  text: string,
  table: Table,
  { tolerance = DEFAULT_TOLERANCE, similarity }: CalculatorOptions = {},
): Readings {
  const claim = readClaim(text, tolerance, table.caption);
  if (!claim?.tokens.length) {
    const figures = quantities(text).map(({ start, end }) => text.slice(start, end));
    return {
      whole: { text, features: ['unread'], candidates: [] },
      splits: [],
      figures,
      strangers: [],
      cause: phraseOfCause(text)?.phrase,
    };
  }

  const links = viewsOf(table).map(
    (view): Links => ({ view, fields: linkFields(claim, view, similarity), values: linkValues(claim, view) }),
  );
  const clausesOf = (tokens: Token[]) => links.map((own) => clauseOf(claim, tokens, own, links));

  function part(tokens: Token[], count: number): Part {
    const clauses = clausesOf(tokens);
    const own = text.slice(tokens[0].at && tokens[0].start, tokens[tokens.length - 1].end);
    return { text: own, features: clauseFeatures(clauses[0], table.kind), candidates: search(clauses, count) };
  }
  const { naming } = clausesOf(claim.tokens)[0];
  const splits = cutsOf(claim, links, naming).map(({ sides, features }) => ({
    features,
    parts: sides.map((tokens) => part(tokens, MOST_CANDIDATES.part)) as [Part, Part],
  }));
  const linked = [...links.flatMap(({ fields, values }) => [...fields, ...values]), ...claim.numbers, ...claim.periods];
  const strangers = claim.tokens.filter(
    ({ bit, polarity, isNegator }) =>
      bit & ~claim.known && !polarity && !isNegator && !linked.some(({ words }) => words & bit),
  );
  return {
    whole: part(claim.tokens, MOST_CANDIDATES.whole),
    splits,
    cause: causeOf(
      claim,
      links.flatMap(({ values }) => values),
      strangers,
    ),
    figures: claim.numbers.flatMap(({ isDoubtful, text }) => (isDoubtful ? [] : text)),
    strangers: strangers.map(({ text }) => text),
  };
}

/** The likeliest places to cut: at a comma or a conjunction, outside any name, with something to check on each side. */
function cutsOf({ tokens, text, numbers, periods }: Claim, links: Links[], naming: number) {
  const mentions = [...links.flatMap(({ values }) => values), ...numbers, ...periods];
  const cuts = tokens.slice(2, -1).flatMap((token) => {
    const previous = tokens[token.at - 1];
    const mark = /[,;:–—(]/.exec(text.slice(previous.end, token.start))?.[0] ?? '';
    const word = CONJUNCTIONS.test(token.lower) ? token.lower : '';
    const sides = [tokens.slice(0, token.at), tokens.slice(token.at + (word ? 1 : 0))];
    const [left, right] = sides.map(maskOf);
    if (!(mark || word) || !(left & naming) || !right || mentions.some(({ words }) => words & left && words & right))
      return [];
    const holds = (mask: number) =>
      `${Math.min(3, sizeOf(mask & naming))} ${numbers.some(({ words, isDoubtful }) => words & mask && !isDoubtful)}`;
    const [before, after] = [previous, sides[1][0]].map(({ bit, lower, stop }) =>
      stop ? lower : mentions.some(({ words }) => words & bit) ? 'mention' : bit & naming ? 'field' : 'word',
    );
    const joinsNames = word === 'and' && before === after && before !== 'word';
    const features = [
      `cut ${mark} ${word}`,
      `cut ${word} before ${after}`,
      `cut ${word} between ${before} ${after}`,
      `cut left ${holds(left)}`,
      `cut right ${holds(right)}`,
      `cut opens ${tokens[0].stop && tokens[0].lower} ${mark}`,
    ];
    const priority =
      (word && word !== 'with' ? 2 : 0) +
      (mark ? 1 : 0) -
      (joinsNames ? 1.5 : 0) +
      Math.min(...sides.map(({ length }) => length)) / 10;
    return { sides, features, priority };
  });
  return cuts.sort((a, b) => b.priority - a.priority).slice(0, MOST_SPLITS);
}
