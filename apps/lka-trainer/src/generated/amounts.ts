import type { Field } from '@adduce/tables';

export type Random = () => number;
/** The field whose unit a number has, or what else it measures. */
export type Measure = Field | 'percent' | 'points' | 'times';

export const pick = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)];
/** Drops the noise of binary fractions. */
export const tidy = (value: number) => Number(value.toPrecision(12));

const SUFFIXES = {
  percent: ['%', '%', ' per cent', ' percent'],
  points: [' percentage points', ' points', 'pp'],
  times: [''],
};
const SCALES: Record<number, string[]> = {
  1: [''],
  1e3: ['k', ' thousand'],
  1e6: ['m', ' million'],
  1e9: ['bn', ' billion'],
};
const CURRENCIES: Record<string, string[]> = { $: ['USD', 'dollars'], '£': ['GBP', 'pounds'], '€': ['EUR', 'euros'] };

/** One way to write numbers near `value`, which both twins share. `write` takes a number divided by `scale`. */
export function spelling(value: number, measure: Measure, random: Random) {
  const { unit, name }: Partial<Field> = typeof measure === 'string' ? {} : measure;
  const kind = typeof measure === 'string' ? measure : unit?.dimension === 'percent' ? 'percent' : undefined;
  const symbol = unit?.symbol ?? '';
  const currency = CURRENCIES[symbol];
  const largest = [1e9, 1e6, 1e3].find((size) => Math.abs(value) >= Math.max(size, 1e4)) ?? 1;
  const scale = kind || (unit && !currency) || random() < (largest > 1e3 ? 0.1 : value % 100 ? 1 : 0.5) ? 1 : largest;
  const money = currency && [
    [symbol, ''],
    [symbol, ''],
    [symbol, ''],
    [`${currency[0]} `, ''],
    ['', ` ${currency[1]}`],
  ];
  // A field knows only the first part of a unit such as g/cm³.
  const plain = symbol && !/[/²³]|\bper\b/.test(name ?? '') ? ` ${symbol}` : '';
  const [before, after] = money ? pick(money, random) : ['', kind ? pick(SUFFIXES[kind], random) : plain];
  const word = !currency && scale === 1e6 ? ' million' : pick(SCALES[scale], random);
  function write(shown: number, signed = false): string {
    const digits = Math.abs(shown).toLocaleString('en', { maximumFractionDigits: 9 });
    const padded = currency && scale === 1 ? digits.replace(/\.\d$/, '$&0') : digits;
    return `${shown < 0 ? '-' : signed ? '+' : ''}${before}${padded}${word}${after}`;
  }
  return { scale, write };
}

/** The largest round step that divides a number at least `least` times. */
function stepOf(value: number, multiples: number[], least: number): number {
  const steps = Array.from({ length: 22 }, (_, at) => multiples.map((each) => each * 10 ** (12 - at))).flat();
  return steps.find((step) => Number.isInteger(tidy(value / step)) && tidy(value / step) >= least) ?? Number.NaN;
}

/** A value as it is stated, and a false one as round as it. None unless a higher and a lower one would both do. */
export function stateAmount(value: number, measure: Measure, signed: boolean, random: Random): string[] | undefined {
  const { scale, write } = spelling(value, measure, random);
  const exact = tidy(Math.abs(value) / scale);
  const rough = Number(exact.toPrecision(2));
  const hedged = !signed && value > 0 && random() < (rough === exact ? 0.05 : 0.35);
  const isShort = exact === Number(exact.toFixed(scale > 1 || exact < 1 ? 3 : 2));
  const shown = hedged ? rough : isShort ? exact : Number(exact < 10 ? exact.toPrecision(3) : exact.toFixed(1));
  const step = stepOf(shown, [5, 1], 3);
  const gap = Math.ceil((shown * (hedged ? 0.2 + 0.25 * random() : 0.04 + 0.3 * random())) / step) * step;
  const others = [tidy(shown - gap), tidy(shown + gap)];
  const isClear = (other: number) =>
    Math.abs(other - exact) > Math.max(0.6 * stepOf(other, [1], 1), hedged ? 0.15 * Math.max(other, exact) : 0);
  const passesWhole =
    (measure === 'percent' || (measure as Field).unit?.symbol === '%') && shown <= 100 && others[1] > 100;
  if (passesWhole || !others.every(isClear)) return undefined;
  const hedge = hedged ? pick(['about ', 'roughly ', 'around ', rough > exact ? 'nearly ' : 'about '], random) : '';
  return [shown, pick(others, random)].map((each) => hedge + write(Math.sign(value) * each, signed));
}
