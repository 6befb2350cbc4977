import { createGenerator } from '@adduce/nn/arrays';
import type { Cell, Table } from '@adduce/tables';
import { pick, type Random, stateAmount, tidy } from './amounts.js';
import { drawOf, type Fact, FINDERS, isPlural, type Slots } from './facts.js';
import { type Kind, phrasingsOf } from './phrasings.js';
import { type Series, seriesOf } from './series.js';

export interface Generated {
  twins: [trueClaim: string, falseClaim: string];
  /** The cells whose values the true claim's expression reads. Labels are left out, as is a sum's filter. */
  cells: Cell[];
  /** The unrounded result, where one is stated: £2m is 2e6, and "fell 12.5%" is 12.5, but "changed by -12.5%" is -12.5. */
  value?: number;
}

type Found = Fact & { series: Series };

const KINDS = Object.keys(FINDERS) as Kind[];
const COUNTS = 'zero one two three four five six seven eight nine ten'.split(' ');
const SLOT = /\{(\+?\w+)\}/g;
const TRIES = 30;

/** Up to `count` claims whose expressions are known, each with a false twin. Fewer where the table doesn't suit. */
export function generateClaims(table: Table, count: number, seed: number): Generated[] {
  const all = seriesOf(table);
  const random = createGenerator(seed);
  const claims = new Map<string, Generated>();
  function find(kind: Kind, suits: (fact: Fact) => unknown = () => true): Found | undefined {
    for (let tries = 0; tries < 4; tries++) {
      const draw = drawOf(all, random);
      const fact = FINDERS[kind](draw);
      if (!fact) continue;
      if (fact.reads.every(({ value }) => Number.isFinite(value)) && suits(fact))
        return { ...fact, series: draw.series };
    }
    return undefined;
  }
  for (let tries = 0; all.length && claims.size < count && tries < TRIES * count; tries++) {
    const kind = pick(KINDS, random);
    const fact = find(kind);
    if (!fact) continue;
    const flip = fact.flips && (!(fact.result || fact.wrong) || random() < 0.25);
    // Most series rise, so "fell" would give the false twin away, unless a fall is as likely to be the true one.
    const opposite = flip ? find(kind, ({ up, flips }) => flips && up !== fact.up) : undefined;
    const claim = phrase(kind, opposite && random() < 0.5 ? opposite : fact, Boolean(opposite), random);
    if (claim) claims.set(claim.twins[0], claim);
  }
  return [...claims.values()];
}

function phrase(kind: Kind, fact: Found, flip: boolean, random: Random): Generated | undefined {
  const { series, result, count, up } = fact;
  const nouns = series.noun
    .replace(/([^aeiou])y$/, '$1ie')
    .replace(/(ss|x|ch|sh)$/, '$1e')
    .replace(/s?$/, 's');
  const slots: Slots = {
    m: series.subject,
    was: isPlural(series) ? 'were' : 'was',
    noun: series.noun,
    nouns,
    size: String(series.points.length),
    in: series.timed ? 'in' : 'for',
    ...fact.slots,
  };
  const fits = (text: string) => [...text.matchAll(SLOT)].every(([, slot]) => /^(?:\+?v|n)$/.test(slot) || slots[slot]);
  const template = pick(
    phrasingsOf(kind).filter((text) => fits(text) && (!flip || text.includes('['))),
    random,
  );
  if (!template) return undefined;

  const signed = template.includes('{+v}');
  const value = result ? tidy(result.isGap && !signed ? Math.abs(result.value) : result.value) : count;
  let wrong = fact.wrong;
  if (result) {
    const amounts = stateAmount(value as number, result.measure ?? series.field, signed, random);
    if (!amounts) return undefined;
    slots.v = amounts[0];
    wrong = { v: amounts[1] };
  } else if (count !== undefined) {
    const counts = [count, count + pick([-1, 1], random)];
    if (counts.some((each) => each < 1 || each >= series.points.length)) return undefined;
    const inWords = Math.max(...counts) <= 10 && random() < 0.6;
    const [own, other] = counts.map((each) => (inWords ? COUNTS[each] : String(each)));
    slots.n = own;
    wrong = { n: other };
  }
  if (!flip && !wrong) return undefined;
  const truth = fill(template, slots, up);
  const falsehood = flip ? fill(template, slots, !up) : fill(template, { ...slots, ...wrong }, up);
  return {
    twins: [truth, falsehood],
    cells: fact.reads.map(({ cell }) => cell),
    ...(value !== undefined && { value }),
  };
}

function fill(template: string, slots: Slots, up?: boolean): string {
  // The slot {over} holds slots of its own.
  const directed = template.replace(/\[(.*?)\|(.*?)\]/, up ? '$1' : '$2').replace('{over}', () => slots.over ?? '');
  return directed
    .replace(SLOT, (whole, slot: string) => slots[slot.replace('+', '')] ?? whole)
    .replace(/\b(the|(?:high|low|larg|small)(?:er|est)) the (?=\S+(?: \S+)? figure)/gi, '$1 ')
    .replace(/^[a-z](?![A-Z])/, (first) => first.toUpperCase());
}
