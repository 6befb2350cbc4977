import { type PeriodMention, periods, type Quantity, quantities, type Word, words } from '@adduce/text';
import type { Claimed, Relation } from '../language/agree.js';
import { NEGATORS, type Polarity, polarityOf, rootOf } from './lexicon.js';

/** Sets of a claim's words are bit masks. A function word has no bit, since nothing needs to explain it. */
export interface Token extends Word {
  lower: string;
  root: string;
  bit: number;
  /** Its place among the tokens. */
  at: number;
  polarity?: Polarity;
  isNegator: boolean;
}

export interface Span {
  words: number;
  at: number;
  start: number;
  end: number;
}

export interface NumberMention extends Span, Claimed, Pick<Quantity, 'form'> {
  /** A year, or the "a" of "a month", may well be no number that the claim asserts. */
  isDoubtful: boolean;
}

export interface Claim {
  text: string;
  lower: string;
  tokens: Token[];
  numbers: NumberMention[];
  periods: (PeriodMention & Span)[];
  /** The words that the table's caption has too, which say what the whole table is about. */
  known: number;
}

const MOST_WORDS = 31;

/** Where several fit, the first wins. */
const BEFORE: [Relation, RegExp][] = Object.entries({
  'just over': '(?:just|a little|a bit|slightly|a shade|marginally) (?:over|above|more than)',
  nearly: '(?:just|a little|a bit|slightly|a shade|marginally) (?:under|below|less than|short of|shy of)|nearly|almost',
  'at least': 'at least|no (?:less|fewer|lower) than|a minimum of|≥',
  'at most':
    'at most|no (?:more|higher|greater) than|up to(?<!(?:add|adds|added|went|is|was|rose) up to)|a maximum of|within|≤',
  over: '(?:more|greater|higher|larger|bigger|longer|older|heavier|later) than|(?<!turn\\w* )over|above|exceed\\w*|in excess of|upwards of|topp\\w+|tops|(?:sur)?pass\\w*|past|beyond|cross\\w*|clear\\w*|broke|>',
  under: '(?:less|fewer|lower|smaller|shorter|younger|lighter|earlier) than|under|below|beneath|short of|<',
  about: 'about|around|roughly|approximately|some|circa|close to|near|~',
}).map(([relation, source]) => [
  relation as Relation,
  new RegExp(`(?<!\\p{L})(?!over the)(?:${source})(?: the)? ?$`, 'u'),
]);
const AFTER =
  /^(?: \p{L}+){0,2}? or (?:(more|higher|above|over|greater|longer|better)|less|fewer|lower|below|under)\b/u;

/** Undefined for a claim of more words than a mask can hold. */
export function readClaim(text: string, tolerance: number, caption = ''): Claim | undefined {
  const lower = text.replace(/\p{Lu}/gu, (letter) => letter.toLowerCase()[0]);
  // "Sold 1850 units" names no year.
  const dated = periods(text).filter(
    ({ start, end, year = 0, months }) =>
      months ||
      year >= 1950 ||
      !/\b(?:sold|had|has|\w+ed) $/.test(lower.slice(0, start)) ||
      !/^ \p{L}+s\b/u.test(lower.slice(end)),
  );
  const isYear = ({ start, end }: Quantity) =>
    dated.some((each) => each.start === start && each.end === end && !each.months);
  // "$5 a month" and "a year earlier" state no amount of time.
  const isIdiom = ({ start, end, unit }: Quantity) =>
    Boolean(unit) &&
    /^an? /.test(lower.slice(start)) &&
    (/(?:\d\S*|illion|dollars|pounds|euros)(?: \p{L}+){0,2} $/u.test(lower.slice(0, start)) ||
      /^ (?:earlier|ago)\b/.test(lower.slice(end)));
  const counts = countsIn(lower);
  const others = quantities(text).filter(({ start }) => !counts.some((each) => each.start === start));
  const counted = [...counts, ...others]
    .sort((a, b) => a.start - b.start)
    .filter(
      (each) =>
        isYear(each) || !(isIdiom(each) || dated.some(({ start, end }) => each.start < end && start < each.end)),
    );

  let bits = 0;
  const tokens = words(text).map((word, at): Token => {
    const own = lower.slice(word.start, word.end);
    const after = lower.slice(word.end);
    const isNegator =
      own === 'out'
        ? /^ of (?:stock|service|order|date)\b/.test(after) || /\b(?:sold|ran|run) $/.test(lower.slice(0, word.start))
        : NEGATORS.test(own) && !/^ (?:counting|including|only|surprising|chang|move|differ)/.test(after);
    const root = rootOf(word);
    const isAcronym = /^\p{Lu}{2}/u.test(word.text) && /\p{Ll}/u.test(text);
    const isNeeded = !word.stop || isAcronym || isNegator || counted.some(({ start }) => start === word.start);
    return {
      ...word,
      lower: own,
      root,
      at,
      isNegator,
      bit: isNeeded ? 1 << bits++ : 0,
      polarity: polarityOf(own, root),
    };
  });
  if (bits > MOST_WORDS) return undefined;

  const subject = new Set(words(caption).map(({ key }) => key));
  const known = maskOf(tokens.filter(({ key }) => subject.has(key)));

  function spanOf(start: number, end: number): Span {
    const inside = tokens.filter((token) => token.start < end && start < token.end);
    return { start, end, at: inside[0]?.at ?? 0, words: maskOf(inside) };
  }
  function mention(quantity: Quantity): NumberMention {
    const lead = lower.slice(0, quantity.start);
    const before = BEFORE.map(([relation, pattern]) => ({ relation, match: pattern.exec(lead) })).find(
      ({ match }) => match,
    );
    const after = before ? undefined : AFTER.exec(lower.slice(quantity.end));
    const span = spanOf(before?.match?.index ?? quantity.start, quantity.end + (after?.[0].length ?? 0));
    // "Never reached 40" and "first hit 40" are about getting that far.
    const isLevel = /(?:\b(?:first|never|not|none|no|neither|yet)\b.*|n['’]t )\b(?:reach|hit)\w* $/.test(lead);
    const relation = before?.relation ?? (isLevel ? 'at least' : after ? (after[1] ? 'at least' : 'at most') : 'is');
    const isDoubtful =
      isYear(quantity) ||
      (quantity.form === 'digits' &&
        !(span.words & ~known) &&
        tokens.some(({ at, bit }) => Math.abs(at - span.at) === 1 && bit & known)) ||
      (quantity.unit?.dimension === 'time' && /\b(?:previous|preceding|prior|past|next|same) $/.test(lead)) ||
      (/^(?:an?|one)\b/.test(lower.slice(quantity.start)) && quantity.value === 1 && !before) ||
      (quantity.form === 'ordinal' && quantity.value === 1) ||
      (quantity.unit?.dimension === 'time' && /\b(?:the|all|these|latest) $/.test(lead)) ||
      (quantity.value === 2 && /\b(?:per|a) $/.test(lead)) ||
      (quantity.form === 'words' && !quantity.unit && /\b(?:the|all|its|these|both|['’]s) $/.test(lead));
    return { ...quantity, ...span, relation, tolerance, isDoubtful, text: text.slice(span.start, span.end) };
  }

  const numbers = counted.map(mention);
  // The "more" of "more than 5" compares nothing else.
  for (const token of tokens)
    if (numbers.some((each) => each.form !== 'fraction' && token.start >= each.start && token.end <= each.end))
      token.polarity = undefined;
  for (const [at, token] of tokens.entries()) {
    const next = tokens[at + 1];
    if (!/^(?:more|most|less|least)$/.test(token.lower) || !token.polarity || !next?.polarity) continue;
    [token.polarity, next.polarity] = [{ ...next.polarity, sign: next.polarity.sign * token.polarity.sign }, undefined];
  }
  return {
    text,
    lower,
    tokens,
    numbers,
    known,
    periods: withYears(
      lower,
      dated.map((each) => ({ ...each, ...spanOf(each.start, each.end) })),
    ),
  };
}

/** "Twice" may count times, as well as multiply; and "in three quarters" counts quarters. */
function countsIn(lower: string): Quantity[] {
  return [
    ...lower.matchAll(
      /(?<!at )\bonce\b(?! (?:again|more|\w+ (?:is|are|was|were)))|\btwice\b(?= (?:in|during|over|between)\b|\.?$)|(?<=\b(?:in|for) )three(?= quarters(?! of [^2t]))/g,
    ),
  ].map(({ 0: word, index: start }) => ({
    start,
    end: start + word.length,
    value: ['once', 'twice', 'three'].indexOf(word) + 1,
    step: 1,
    scale: 1,
    form: 'words',
  }));
}

export const maskOf = (tokens: Token[]) => tokens.reduce((mask, { bit }) => mask | bit, 0);

export function sizeOf(mask: number): number {
  let size = 0;
  for (let rest = mask; rest; rest &= rest - 1) size++;
  return size;
}

/** In "2024 sales peaked in May", May is of 2024. The year then also stands alone, as what the peak is of. */
function withYears(lower: string, mentions: Claim['periods']): Claim['periods'] {
  return mentions.map((own) => {
    const others = mentions
      .filter(({ year }) => year)
      .sort((a, b) => Math.abs(a.at - own.at) - Math.abs(b.at - own.at));
    if (/\bsame \p{L}+ (?:of |in )?$/u.test(lower.slice(0, own.start)))
      return { ...own, months: mentions.find(({ months }) => months)?.months };
    if (own.year || !others.length) return own;
    return { ...own, year: others[0].year };
  });
}
