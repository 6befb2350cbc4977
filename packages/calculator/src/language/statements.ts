import type { Cell, Field } from '@adduce/tables';
import type { Unit } from '@adduce/text';
import { agrees, type Claimed, conversion } from './agree.js';
import { type Amount, cellsOf, EMPTY_CELL } from './amounts.js';
import type { Condition, Rows } from './conditions.js';
import { PERCENT, TIMES } from './measures.js';

/** What a claim may mean, worked out. */
export interface Statement {
  /** Undefined where the table can't settle it, and `lacks` then says why. */
  holds?: boolean;
  lacks?: string;
  /** The size of the result over that of the claim's number, where it has one. */
  ratio?: number;

  /** Put into words only for the statement that is shown. */
  explain(): { text: string; computed: number | string; claimed: number | string; cells: Cell[] };
}

function show(value: number, unit?: Unit): string {
  if (Number.isNaN(value)) return 'not known';
  const digits = value.toLocaleString(
    'en',
    Math.abs(value) < 100 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 2 },
  );
  if (!unit || unit === TIMES) return digits;
  return /\p{Sc}/u.test(unit.symbol)
    ? digits.replace(/^-?/, (sign) => sign + unit.symbol)
    : `${digits}${unit === PERCENT ? '' : ' '}${unit.symbol}`;
}

const sentence = (text: string) => text[0].toUpperCase() + text.slice(1);

/** `sign` is -1 where the claim gives the size of a fall, and 0 where it gives a size with no direction. */
export function equals(amount: Amount, claimed: Claimed, sign = 1): Statement | undefined {
  const value = sign ? sign * amount.value : Math.abs(amount.value);
  const factor = conversion(claimed, amount, value);
  if (factor === undefined || amount.isDate) return undefined;
  const inPercent = amount.unit === TIMES && claimed.unit === PERCENT;
  const shown = () => (inPercent ? show(100 * amount.value, PERCENT) : show(amount.value, amount.unit));
  return {
    holds: amount.lacks ? undefined : agrees(value, claimed, factor),
    lacks: amount.lacks,
    ratio: Math.abs(value / (claimed.value * factor)),

    explain: () => ({
      text: sentence(
        `${amount.name} is ${shown()}; the claim says ${sign < 0 && claimed.value > 0 ? 'minus ' : ''}${claimed.text}`,
      ),
      computed: amount.lacks ? shown() : amount.value,
      claimed: (sign || 1) * claimed.value * factor,
      cells: amount.cells(),
    }),
  };
}

/** That the first amount is higher than the second (`sign` 1), lower (-1) or the same (0). The default second is 0. */
export function compares(a: Amount, sign: number, b?: Amount): Statement {
  const [lacks, other] = [a.lacks ?? b?.lacks, b?.value ?? 0];
  const actual = Math.abs(a.value - other) <= 1e-9 * Math.abs(other) ? 0 : Math.sign(a.value - other);
  const word = (order: number) =>
    (a.isDate ? ['earlier', 'the same', 'later'] : b ? ['lower', 'the same', 'higher'] : ['below 0', '0', 'above 0'])[
      order + 1
    ] ?? 'not known';
  const state = ({ name, value, unit, isDate }: Amount) =>
    `${name} is ${isDate && !Number.isNaN(value) ? new Date(value * 86_400_000).toISOString().slice(0, 10) : show(value, unit)}`;
  return {
    holds: lacks ? undefined : actual === sign,
    lacks,
    explain: () => ({
      text: sentence(
        `${state(a)}${b ? `, and ${state(b)}` : ''}; the claim says ${b ? 'that the first is ' : ''}${word(sign)}`,
      ),
      computed: word(actual),
      claimed: word(sign),
      cells: [...a.cells(), ...(b?.cells() ?? [])],
    }),
  };
}

/** Whether so many of a total are enough. */
const QUANTIFIERS = {
  some: (passed: number) => passed > 0,
  all: (passed: number, total: number) => passed === total && total > 0,
  most: (passed: number, total: number) => passed > total / 2,
};

export type Quantifier = keyof typeof QUANTIFIERS;

/** It is unsettled where the empty cells could turn it either way. */
export function quantifies(quantifier: Quantifier, rows: Rows, condition: Condition): Statement {
  const results = rows.records.map(condition.test);
  const [passed, open] = [true, undefined].map((result) => results.filter((each) => each === result).length);
  const [least, most] = [passed, passed + open].map((amount) => QUANTIFIERS[quantifier](amount, results.length));
  const lacks = rows.lacks ?? (least === most ? undefined : EMPTY_CELL);
  function explain() {
    const [only] = rows.records;
    const before = condition.earlier?.(only);
    const values = () =>
      [...new Set(condition.fields)]
        .map(
          ({ name, texts }) =>
            `${name || 'it'} is ${texts[only] || 'empty'}${before === undefined ? '' : ` after ${texts[before]}`}`,
        )
        .join(', and ');
    const shown = rows.records.filter((_, at) => quantifier !== 'some' || !passed || results[at]);
    const tally = `${passed} of the ${results.length}${rows.name && ` for ${rows.name}`}`;
    return {
      text: sentence(
        results.length === 1
          ? `${rows.name && `for ${rows.name}, `}${values()}; the claim says ${condition.name}`
          : `${tally} match ${condition.name}; the claim says that ${quantifier} do`,
      ),
      computed: passed,
      claimed: quantifier,
      cells: [
        ...cellsOf([...condition.fields, ...rows.fields], shown),
        ...cellsOf(
          condition.fields,
          shown.flatMap((record) => condition.earlier?.(record) ?? []),
        ),
      ],
    };
  }
  return { holds: lacks ? undefined : least, lacks, explain };
}

/** That a record's cell is a text that the table has nowhere. */
export function isAbsent(rows: Rows, field: Field, text: string): Statement {
  return quantifies('all', rows, {
    name: text,
    fields: [field],
    test: (record) => (field.texts[record] ? false : undefined),
  });
}

/** Several statements about one thing, all of which must hold. */
export function together(parts: (Statement | undefined)[]): Statement | undefined {
  if (!parts.every((part) => part !== undefined)) return undefined;
  const failed = parts.find(({ holds }) => holds === false);
  const lacks = failed ? undefined : parts.find(({ lacks }) => lacks)?.lacks;
  const distance = ({ ratio = 1 }: Statement) => Math.abs(Math.log(ratio));
  return {
    holds: lacks ? undefined : !failed,
    lacks,
    ratio: parts.toSorted((a, b) => distance(b) - distance(a))[0].ratio,

    explain() {
      const each = parts.map((part) => part.explain());
      const text = each.map(({ text }) => text).join('. ');
      return { ...each[parts.indexOf(failed ?? parts[0])], text, cells: each.flatMap(({ cells }) => cells) };
    },
  };
}

export function negates(statement: Statement): Statement {
  const { holds, explain } = statement;
  return {
    ...statement,
    holds: holds === undefined ? undefined : !holds,
    explain() {
      const { text, claimed, ...rest } = explain();
      return {
        ...rest,
        text: text.replace(/; the claim says (?!.*; the claim says )/, '; the claim denies '),
        claimed: `not ${claimed}`,
      };
    },
  };
}
