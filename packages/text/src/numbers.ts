/** Digits, with optional thousands separators and decimals. */
export const NUMERAL = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\p{N}.])\.\d+`;

const CARDINALS = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
  sixteen seventeen eighteen nineteen`.split(/\s+/);
const ORDINALS = `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const UNITS = [...CARDINALS.slice(1, 10), ...ORDINALS.slice(1, 10)];

/** "twenty-five", "thirty first" and the like. */
export const COMPOUND_NUMBER = `(?:${TENS.join('|')})(?:-| - | )(?:${UNITS.join('|')})`;

const SPELLED = new Map<string, number>([
  ...[CARDINALS, ORDINALS].flatMap((names) => names.map((name, value) => [name, value] as const)),
  ...TENS.flatMap((name, i) => [name, name.replace(/y$/, 'ieth')].map((form) => [form, 20 + 10 * i] as const)),
]);

/** Any one number word. Longer ones come first, so that "sixteen" is not read as "six". */
export const SPELLED_NUMBER = [...SPELLED.keys()].sort((a, b) => b.length - a.length).join('|');

/** The value of a lower-case number word or compound, as a key. */
export function spelledKey(word: string): string | undefined {
  const value = word.split(/[- ]+/).reduce((sum, part) => sum + (SPELLED.get(part) ?? Number.NaN), 0);
  return Number.isNaN(value) ? undefined : String(value);
}

/** One spelling for each value. It works on the digits, as long identifiers would collide as doubles. */
export function numeralKey(numeral: string): string {
  const [whole, decimals = ''] = numeral.replace(/[^\d.]/g, '').split('.');
  const fraction = decimals.replace(/(?<!0)0+$/, '');
  return (whole.replace(/^0+/, '') || '0') + (fraction && `.${fraction}`);
}

const SIGN = '[-+−–]';
const NUMBER_CELL = new RegExp(
  String.raw`^(${SIGN})? ?\p{Sc}? ?(${SIGN})?(${NUMERAL})(e[-+]?\d+)? ?(?:%|\p{Sc}|st|nd|rd|th)?$`,
  'iu',
);

/**
 * The value of a text that is one number and nothing else: "1,200.5", "-$3", "12%" (12), "3rd", "(6.8)" (−6.8, as in
 * accounts). Units and scales, as in "5 kg" or "1.9M", give `undefined`.
 */
export function parseNumber(text: string): number | undefined {
  const trimmed = text.trim();
  const bracketed = trimmed.startsWith('(') && trimmed.endsWith(')');
  const match = NUMBER_CELL.exec(bracketed ? trimmed.slice(1, -1).trim() : trimmed);
  if (!match || (match[1] && match[2])) return undefined;
  const sign = match[1] ?? match[2] ?? (bracketed ? '-' : '+');
  const size = Number(match[3].replaceAll(',', '') + (match[4] ?? ''));
  if (!Number.isFinite(size)) return undefined;
  return sign === '+' ? size : 0 - size;
}
