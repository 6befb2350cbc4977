const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const NUMBERS = new Map<string, number>([
  ...MONTHS.flatMap((name, i) => [name, name.slice(0, 3)].map((form) => [form, i + 1] as const)),
  ['sept', 9],
]);

/** Matches any name or abbreviation of a month. */
export const MONTH = [...NUMBERS.keys()].sort((a, b) => b.length - a.length).join('|');

/** The month, from 1, that a lower-case name, abbreviation or word key stands for. */
export function monthOf(word: string): number | undefined {
  return NUMBERS.get(word);
}

export function monthName(word: string): string | undefined {
  const month = monthOf(word);
  return month === undefined ? undefined : MONTHS[month - 1];
}
