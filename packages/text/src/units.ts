export interface Unit {
  /** As it is shown after a number, or before it for a currency. */
  symbol: string;
  /** Units of one dimension can be converted. Each currency is a dimension of its own. */
  dimension: string;
  /** Its size, in its dimension's own base. */
  size: number;
}

/** Each line: a dimension, then for each unit its size and a pattern for its names, of which the first is its symbol. */
const MEASURES = `
  percent 1 %|percent|per.cent|pct
  points 1 pp|percentage.points?|ppts? 0.01 bps|basis.points?
  times 1 ×|x|times|-?fold
  time 365.25 years|year|yrs? 30.4375 months|month|mos? 7 weeks|week|wks? 1 days|day 1/24 h|hours?|hrs? 1/1440 min|minutes?|mins 1/86400 s|seconds?|secs? 1/86400000 ms|milliseconds?
  mass 1000 t|tonnes?|tons? 1 kg|kilos?|kilograms? 0.001 g|grams? 1e-6 mg|milligrams? 1e-9 µg|micrograms? 0.45359237 lb|lbs
  length 1000 km|kilomet(?:re|er)s? 1 m|met(?:re|er)s? 0.01 cm|centimet(?:re|er)s? 0.001 mm|millimet(?:re|er)s? 1609.344 miles|mile|mi 0.3048 ft|feet
  volume 1 L|lit(?:re|er)s? 0.001 ml|millilit(?:re|er)s?
  data 1e12 TB|terabytes? 1e9 GB|gigabytes? 1e6 MB|megabytes? 1e3 KB|kilobytes?
  energy 1e6 GWh|gigawatt.hours? 1e3 MWh|megawatt.hours? 1 kWh|kilowatt.hours?
  $ 1 $|usd|dollars? 0.01 cents|cent
  £ 1 £|gbp|pounds? 0.01 p|pence
  € 1 €|eur|euros?
  ¥ 1 ¥|jpy|yen`;

const UNITS = MEASURES.trim()
  .split('\n')
  .flatMap((line) => {
    const [dimension, ...parts] = line.trim().split(' ');
    return parts.flatMap((names, at) => {
      if (at % 2 === 0) return [];
      const [size, divisor = 1] = parts[at - 1].split('/').map(Number);
      const unit = { symbol: names.split('|')[0], dimension, size: size / divisor };
      return { unit, source: names.replace('$', '\\$') };
    });
  });

/** Matches any unit's name, in any case. */
export const UNIT = UNITS.map(({ source }) => source).join('|');

const MATCHERS = UNITS.map(({ unit, source }) => ({ unit, pattern: new RegExp(`^(?:${source})$`, 'i') }));

export function unitOf(name: string): Unit | undefined {
  return name ? MATCHERS.find(({ pattern }) => pattern.test(name))?.unit : undefined;
}

/** Only a currency's dimension is a single sign. */
export const isMoney = (unit?: Unit) => unit?.dimension.length === 1;

const SCALES: [RegExp, number][] = [
  [/^dozen$/i, 12],
  [/^hundred$/i, 100],
  [/^(?:k|thousands?|['’]?000s?)$/i, 1e3],
  [/^(?:m[mn]?|millions?)$/i, 1e6],
  [/^(?:bn?|billions?)$/i, 1e9],
  [/^(?:tn|trillions?)$/i, 1e12],
];

/** The factor that a word such as "k" or "million" stands for. */
export function scaleOf(name: string): number | undefined {
  return SCALES.find(([pattern]) => pattern.test(name))?.[1];
}
