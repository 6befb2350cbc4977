import { words } from '@adduce/text';

/** Labels that tables often use, and the words that claims use for them. */
const PARAPHRASES: [labels: string, wordings: string][] = [
  ['attendance crowd', 'attendance attend crowd people spectator fan audience'],
  ['opponent opposition opposing visitor', 'against versus vs opponent face beat defeat'],
  ['result score outcome', 'win lose loss beat defeat victory draw tie score point goal margin shutout'],
  ['w win winner champion', 'win winner victory champion'],
  ['l lost loss', 'lose loss defeat'],
  ['pts', 'point'],
  ['rank place position pos finish', 'rank place position finish top'],
  ['country nation nationality origin', 'country nation nationality'],
  ['venue ground stadium site location arena', 'venue stadium location locate held host where'],
  ['viewers', 'watch view audience popular'],
  ['date year season', 'date day month year when'],
  [
    'time duration length runtime',
    'long longer longest short shorter shortest fast faster fastest slow slower slowest hour minute',
  ],
  ['height elevation', 'tall taller tallest high short shorter shortest feet meter'],
  ['weight mass', 'weigh heavy heavier heaviest light lighter lightest pound'],
  ['population', 'people resident inhabitant live populous'],
  ['area size', 'large larger largest small smaller smallest big bigger square'],
  ['price cost budget', 'price cost spend pay expensive cheap cheaper cheapest budget profit money dollar'],
  ['box revenue gross income sales', 'earn gross profit money revenue sell make success flop budget'],
  ['born birth age', 'born birth birthday age old older oldest young younger youngest native'],
  ['died death', 'die death dead alive live age old pass away survive'],
  ['spouse partner', 'marry marriage wife husband divorce wed spouse single widow'],
  ['children', 'son daughter kid child father mother parent'],
  ['parents relatives', 'father mother son daughter brother sister family'],
  ['occupation profession known', 'work job career profession famous'],
  ['education alma', 'study graduate college university school degree attend'],
  ['starring', 'actor actress act cast role star appear feature'],
  ['written screenplay author songwriter', 'write writer script author'],
  ['music', 'compose composer score soundtrack'],
  ['release published aired', 'release debut premiere come publish'],
  ['founded established formed opened', 'found start begin create establish form open old'],
  ['active', 'career start begin form retire still perform since decade'],
  ['genre', 'music style genre type'],
  ['label', 'sign record company'],
  ['headquarters', 'base locate'],
  ['employees staff', 'employ worker people staff'],
  ['awards', 'win prize honor award'],
  ['language', 'speak language translate'],
];

const keysOf = (text: string) => words(text).map((word) => word.key);

const WORDINGS = new Map<string, string[]>();
for (const [labels, wordings] of PARAPHRASES) {
  for (const label of keysOf(labels)) WORDINGS.set(label, [...(WORDINGS.get(label) ?? []), ...keysOf(wordings)]);
}

/** From 0 to 1: how surely a claim's word means a label's word. Both are keys. */
export function affinity(label: string, claimed: string): number {
  if (label === claimed) return 1;
  if (sharesRoot(label, claimed)) return 0.7;
  return WORDINGS.get(label)?.includes(claimed) ? 0.55 : 0;
}

/** "direct" and "director", "canada" and "canadian", "pos" and "position". */
export function sharesRoot(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const shorter = Math.min(a.length, b.length);
  return shared >= 3 && (shared >= 5 || shared === shorter || (shared === 4 && shorter === 5)) && !/\d/.test(a);
}
