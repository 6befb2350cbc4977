import { words } from '@adduce/text';

/** What a word compares: plain size, how good, how fast, how late, or how old. */
export type Scale = 'size' | 'merit' | 'speed' | 'time' | 'age';

export interface Polarity {
  sign: number;
  scale: Scale;
}

const keysOf = (list: string) => words(list).map(({ key }) => key);

/** For each scale, the words for its upper end and then for its lower. */
const POLES: Record<Scale, [string, string]> = {
  size: [
    `more most higher greater larger bigger longer taller heavier wider deeper stronger busier hotter warmer wetter dearer pricier
    costlier richer fuller steeper louder further farther expensive popular common above over up top peak maximum max rise increase
    grow growth gain climb jump surge soar expand widen add exceed overspend overspent overrun overshoot surplus profit positive extra
    additional lead outsell outsold outnumber outpace outstrip outspend outspent outearn outweigh surpass overtake boost raise rebound
    recover uplift premium inflow double triple biggest`,
    `less least fewer lower smaller shorter lighter narrower shallower weaker quieter colder cooler drier cheaper poorer thinner nearer
    closer below under down bottom minimum min fall decrease decline drop shrink shrank shrunk dip slip slide plunge slump contract cut reduce
    reduction narrow underspend underspent shortfall deficit loss lose negative trail lag ease save saving discount outflow halve trough`,
  ],
  merit: [
    'better best improve improvement outperform beat ahead safer cleaner efficient accurate reliable favourable',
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
      keysOf(list).map((key): [string, Polarity] => [key, { sign: end ? -1 : 1, scale: scale as Scale }]),
    ),
  ),
);

/** The lemmas of these would lose which end they are at. */
const BY_SPELLING = new Map<string, Polarity>([
  ['least', { sign: -1, scale: 'size' }],
  ['less', { sign: -1, scale: 'size' }],
  ['most', { sign: 1, scale: 'size' }],
  ['more', { sign: 1, scale: 'size' }],
]);

export function polarityOf(word: string, key: string): Polarity | undefined {
  return BY_SPELLING.get(word) ?? POLARITIES.get(key);
}

const LOWER_IS_BETTER =
  /\b(?:err|[wc]er\b|rmse|mae|loss|latenc|cost|spen[dt]|expens|rank|pos(?:ition)?\b|place|time|wait|delay|defect|churn|complain|incident|fail|risk|mortal|death|emission|downtime|absen|unemploy|bounce|return|debt|waste|scrap|reject)|↓/i;
const IS_SPEED = /speed|velocity|throughput|mph|km\/h|bps|fps|\/s\b|per (?:sec|min|hour)|growth|change/i;

/** Which end of a measure's values a word points to: 1 for the higher, and -1 for the lower. */
export function directionOf({ sign, scale }: Polarity, name: string, isDate: boolean): number {
  if (scale === 'merit') return LOWER_IS_BETTER.test(name) || isDate ? -sign : sign;
  if (scale === 'speed') return IS_SPEED.test(name) ? sign : -sign;
  return scale === 'age' && isDate ? -sign : sign;
}

/** Words that suggest an operation. They only order the search: the ranker learns what each is worth. */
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
  same: /\b(?:same|equal\w*|identical|tie[ds]?|level|match\w*|unchanged|flat|steady|exactly|as \w+ as|every|even|share[ds]?)\b/,
  change: /\b(?:chang\w*|differ\w*|gap|than|compared|versus|vs|from|apart|on)\b/,
  cause:
    /\b(?:because|due to|owing|thanks to|caus\w*|dr[oi]ven?s?|result(?:ed)? (?:of|from)|explain\w*|blame\w*|attribut\w*|behind|reflect\w*|prompt\w*|led to|responsible|will|expect\w*|likely|should|plans? to)\b/,
};

export const NEGATORS = /^(?:not|no|never|none|neither|nor|nobody|nothing|cannot|\w*n['’]t)$/;
export const EXCLUDERS =
  /\b(?:except(?: for)?|excluding|other than|apart from|aside(?: from)?|besides|outside(?: of)?|bar|but not|without)(?: the)? $/;

/** Words that a table and a report use for one thing. */
const SYNONYMS = [
  'revenue sales turnover takings income',
  'cost spend expense expenditure outlay bill actual',
  'price cost fee charge rate',
  'staff employee headcount worker workforce fte people employ',
  'quantity qty unit volume stock count',
  'profit earnings surplus income',
  'budget plan target allocate',
  'customer client account subscriber',
  'salary pay wage earn',
  'start begin open launch',
  'end finish close complete',
  'value worth valuation amount',
  'weight heavy weigh light mass',
  'duration time long take length',
  'attendance crowd attend visitor',
  'average avg mean',
  'rating score rate',
  'price cost fee fare rent cheap dear expensive pricier pricey costly charge pay paid',
  'fast slow quick speed latency time duration lead wait',
  'long short duration length distance days hours minutes',
  'old young age',
  'hot cold warm cool temp temperature',
  'wet dry rain rainfall precipitation',
  'big large small size area capacity',
  'tall height',
  'sell sold sales revenue units',
  'occupied occupancy full let',
  'passenger pax rider',
  'buy bought order purchase',
  'due deadline promise schedule plan',
  'deliver arrive receive',
  'ship dispatch send',
  'hire join start',
  'found build built establish',
  'remain left stock balance outstanding hand',
  'cancel churn leave lost',
  'produce output yield generate make',
  'satisfy satisfaction happy csat',
  'student pupil enrol',
  'owe debt loan borrow',
].map(keysOf);

export const areSynonyms = (a: string, b: string) => SYNONYMS.some((group) => group.includes(a) && group.includes(b));
