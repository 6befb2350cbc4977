import { lemmasOf, type Word, words } from '@adduce/text';

/** What a word compares: plain size, how good, how fast, how late, or how old. */
export type Scale = 'size' | 'merit' | 'speed' | 'time' | 'age';

export interface Polarity {
  sign: number;
  scale: Scale;
}

/** A word's key, with a comparative or a superlative taken back to its adjective. */
export const rootOf = ({ text, key }: Word) =>
  /(?:er|est)$/i.test(text) ? (words(lemmasOf(text).at(-1) as string)[0]?.key ?? key) : key;

/** For each scale, the words for its upper end and then for its lower. */
const POLES: Record<Scale, [string, string]> = {
  size: [
    `more most higher greater larger bigger longer taller heavier wider deeper stronger busier hotter warmer wetter dearer pricier
    costlier richer fuller steeper louder further farther expensive popular common above over up top peak maximum max rise increase
    grow growth gain climb jump surge soar expand widen add exceed overspend overspent overrun overshoot surplus profit positive extra
    additional lead outsell outsold outnumber outpace outstrip outspend outspent outearn outweigh surpass overtake boost raise rebound
    recover uplift outrun outrank premium inflow double triple lengthen swell furthest farthest thicker harder accelerate`,
    `less least fewer lower smaller shorter lighter narrower shallower weaker quieter colder cooler drier cheaper poorer thinner nearer
    closer below under down bottom minimum min fall decrease decline drop shrink shrank shrunk dip slip slide plunge slump contract cut reduce
    reduction narrow underspend underspent shortfall deficit loss lose negative trail lag ease save saving discount outflow halve trough shorten emptier rarer scarcer weaken`,
  ],
  merit: [
    'better best improve improvement outperform beat ahead safer cleaner clearer happier efficient accurate reliable favourable',
    'worse worst worsen deteriorate underperform behind miss adverse',
  ],
  speed: ['faster quicker', 'slower'],
  time: [
    'later latest late after last final recent newer delay overdue follow',
    'earlier earliest early before first prior sooner precede',
  ],
  age: ['older', 'younger'],
};

const POLARITIES = new Map(
  Object.entries(POLES).flatMap(([scale, ends]) =>
    ends.flatMap((list, end) =>
      words(list).map((word): [string, Polarity] => [rootOf(word), { sign: end ? -1 : 1, scale: scale as Scale }]),
    ),
  ),
);

/** The lemmas of these would lose which end they are at. */
const BY_SPELLING = new Map<string, Polarity>([
  ['least', { sign: -1, scale: 'size' }],
  ['less', { sign: -1, scale: 'size' }],
  ['most', { sign: 1, scale: 'size' }],
  ['more', { sign: 1, scale: 'size' }],
  ['lowered', { sign: -1, scale: 'size' }],
]);

/** These share a root with a word that compares, but don't themselves. */
const PLAIN = new RegExp(
  `^(?:${`clos(e[sd]?|ing) near(ly)? full new old long light(ing|s)? wide deep great dry wet hot clean(ing|ed)? clear(ed)? far goods? well
  business(es)? positions? expense[sd]? contracts? last(s|ed|ing) cooling leads additive followers? one t?\\d+`
    .split(/\s+/)
    .join('|')})$`,
);

export function polarityOf(word: string, root: string): Polarity | undefined {
  return PLAIN.test(word)
    ? undefined
    : (BY_SPELLING.get(word) ??
        POLARITIES.get(root) ??
        (/^out\w{3,}ed$/.test(word) ? BY_SPELLING.get('more') : undefined));
}

const LOWER_IS_BETTER =
  /\b(?:err|[wc]er\b|rmse|mae|loss|latenc|cost|spen[dt]|expens|rank|pos(?:ition)?\b|place|time|wait|delay|defect|churn|complain|incident|fail|risk|mortal|death|emission|downtime|absen|unemploy|bounce|return|debt|waste|scrap|reject|contamin|pollut|turbid|nois|fault|injur|accident|cancel|late|overdue|attrition|vacan|perplex|price)|[µm]g\/l|↓/i;
const IS_SPEED = /speed|velocity|throughput|mph|km\/h|bps|fps|\/s\b|per (?:sec|min|hour)|growth|change/i;

/** Which end of a measure's values a word points to: 1 for the higher, and -1 for the lower. */
export function directionOf({ sign, scale }: Polarity, name: string, isDate: boolean): number {
  if (scale === 'merit') return LOWER_IS_BETTER.test(name) || isDate ? -sign : sign;
  if (scale === 'speed') return IS_SPEED.test(name) ? sign : -sign;
  return scale === 'age' && isDate ? -sign : sign;
}

const YEARLY =
  /\b(?:year[- ](?:on|over)[- ]year|yoy|year[- ](?:earlier|before|ago)|(?:previous|prior|last|preceding)[- ]year)\b/;

/** Words that suggest an operation. Some order the search, and the ranker learns what each is worth. */
export const HINTS = {
  total:
    /\b(?:total\w*|combined|together|altogether|overall|sum|between them|across|cumulative|in all|add(?:s|ed)? up|whole|full)\b/,
  average: /\b(?:averag\w*|mean|typical\w*)\b/,
  extreme:
    /\b(?:\w{2,}est|most|least|worst|top\w*|peak\w*|max\w*|min(?:imum)?|bottom\w*|first|last|final|leads?|led|record|rank\w*|high|low)\b/,
  share: /\b(?:share|account\w*|ma[dk]es? up|contribut\w*|represent\w*|proportion|of|per|margin|rate|ratio|each)\b/,
  run: /\b(?:in a row|consecutive\w*|straight|running|successive|streak)\b/,
  all: /\b(?:all|every\w*|each|both|always|throughout|entire\w*|steadily|consistently)\b/,
  most: /\b(?:most\w*|majority|usually)\b/,
  only: /\b(?:only|sole\w*|alone)\b/,
  same: /\b(?:(?:not|never|no|\w+n['’]t) (?:change|move|differ)\w*|same|equal\w*|identical|tie[ds]?|level with|(?:were|was|stayed|remained) level|match\w*|unchanged|flat|steady|exactly|(?<!as )as (?!well|many as \d)\w+ as|even(?! (?:though|as|so))|shared)\b/,
  yearly: YEARLY,
  stepwise:
    /\b(?:(?:every|each|any)(?: single| successive| of the(?: \w+){0,2})? (?:day|week|month|quarter|year|period|season)|steadily|consistently|always)/,
  per: /\bper\b/,
  change: /\b(?:chang\w*|differ\w*|gap|than|compared|versus|vs|from|apart|on)\b/,
  cause:
    /\b(?:because|due to|owing|thanks to|caus\w*|dr[oi]ven?s?|result(?:ed)? (?:of|from)|explain\w*|blame\w*|attribut\w*|behind|reflect\w*|prompt\w*|led to|responsible|will|expect\w*|likely|should|plans? to)\b/,
};

export const NEGATORS = /^(?:not|no|never|none|neither|nor|nobody|nothing|cannot|lacks?|lacked|\w*n['’]t)$/;
export const EXCLUDERS =
  /\b(?:except(?: for)?|excluding|other than|apart from|aside(?: from)?|besides|outside(?: of)?|bar|but not|without|yet to)(?: the| an?| any)? $/;
