import { type Field, readField } from './field.js';
import { mostly } from './kind.js';

const SCORE = /^(?:[wltd]|won|lost|win|loss)?,? ?(\d{1,3}) ?[-–:] ?(\d{1,3})(?: \(?\p{L}.*)?$/iu;
const NAMES_SCORE = /score|result|record|\bagg|\bleg\b|\bset\b|^$/i;
/** The second figure of "12 (34%)" or "68 + 70 = 138", or the only one of "Leeds (33)". */
const LAST_FIGURE = /\S(?: ?\( ?| = |(?<=[\p{L})]) (?=\d+,?\d{3}))(\d[\d,.]* ?%?) ?\)?$/u;
const SAMPLED = 200;

/** The further fields that a column holds, where its cells have more than one value. */
export function innerFields({ name, texts, type, cellOf }: Field): Field[] {
  const sample = texts.slice(0, SAMPLED).filter(Boolean);
  const holds = (pattern: RegExp) => type !== 'date' && mostly(sample, (text) => pattern.test(text), 0.6);
  if (holds(LAST_FIGURE) && !mostly(sample, (text) => /\b(?:19|20)\d\d ?\)?$/.test(text)))
    return [
      readField(
        name,
        texts.map((text) => LAST_FIGURE.exec(text)?.[1] ?? ''),
        cellOf,
      ),
    ];
  if (!NAMES_SCORE.test(name) || !holds(SCORE)) return [];

  const scores = texts.map((text) => SCORE.exec(text)?.slice(1).map(Number));
  const field = (part: string, of: (own: number, other: number, text: string) => number | string) =>
    readField(
      part,
      scores.map((score, at) => (score ? String(of(score[0], score[1], texts[at])) : '')),
      cellOf,
    );
  if (/record/i.test(name)) return [field('wins', (own) => own), field('losses', (_, other) => other)];
  const outcome = (own: number, other: number, text: string) =>
    /^w/i.test(text) ? 'win' : /^l/i.test(text) || own < other ? 'loss' : own > other ? 'win' : 'draw';
  return [
    field('points scored', (own) => own),
    field('points conceded', (_, other) => other),
    field('combined points', (own, other) => own + other),
    field('margin (points)', (own, other) => Math.abs(own - other)),
    field('outcome', outcome),
  ];
}
