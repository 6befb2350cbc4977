import { batchTokens, type Tokenizer, type Tokens } from '@adduce/encoders/tokenizer';
import { type Arrays, batchRows, batchSequences } from '@adduce/nn/arrays';
import {
  type FlatTable,
  flattenTable,
  pruneTable,
  type Selection,
  type Span,
  spanOfTokens,
  type Table,
} from '@adduce/tables';
import type { Calculation } from './calculation.js';
import type { LkaConfig } from './config.js';

/** A claim and the part of a table that fits beside it, as the model reads them. */
export interface Reading extends Omit<Tokens, 'segments'> {
  sides: ('claim' | 'table' | undefined)[];
  /** Where in the table each token is from. */
  spans: (Span | undefined)[];
  flat: FlatTable;
  /** Left out where the model is given no table. */
  selection?: Selection;
  /** Whether the claim alone leaves no room for a table. The tokens are then cut to the encoder's limit. */
  overflows: boolean;
  calculation?: Calculation;
}

/** A table of fewer tokens than this could not hold a row that settles anything. */
const LEAST_ROOM = 16;

/** Prunes the table by the claim until its tokens fit, so that it is never just cut off. */
export async function read(
  claim: string,
  table: Table,
  tokenizer: Tokenizer,
  config: LkaConfig,
  calculation?: Calculation,
): Promise<Reading> {
  const { style, first, encoder } = config;
  const order = first === 'claim' ? (['claim', 'table'] as const) : (['table', 'claim'] as const);
  async function encode(flat: FlatTable) {
    const texts = { claim, table: [flat.text, flat.text && calculation?.facts].filter(Boolean).join(' ') };
    const { segments, ...tokens } = await tokenizer.encode(texts[order[0]], texts[order[1]]);
    const sides = segments.map((segment): Reading['sides'][number] => order[segment]);
    const spans = onSide(sides, 'table', tokens.offsets, (offsets) => spanOfTokens(offsets, flat));
    return { ...tokens, sides, spans, flat, calculation, overflows: false };
  }

  const bare = await encode({ text: '', spans: [] });
  const spare = encoder.positions - bare.ids.length;
  if (spare < LEAST_ROOM) return { ...cutTo(bare, encoder.positions), overflows: true };
  if (style === 'none') return bare;

  const room = Math.min(config.tableTokens, spare);
  // The facts share the table's room, but leave it at least half.
  const taken = calculation?.facts ? (await tokenizer.encode(calculation.facts)).ids.length : 0;
  if (calculation && taken > room / 2) return read(claim, table, tokenizer, config, { ...calculation, facts: '' });
  for (let budget = room - taken; ; ) {
    const selection = pruneTable(claim, table, { budget, style });
    const reading = { ...(await encode(flattenTable(table, { selection, style }))), selection };
    const used = reading.ids.length - bare.ids.length;
    if (used <= room) return reading;
    // Only one enormous word is left, which pruning cannot shorten.
    if (budget === 1) return { ...bare, overflows: true };
    budget = Math.max(1, Math.min(budget - 1, Math.floor((budget * (room - taken)) / (used - taken))));
  }
}

function cutTo(reading: Reading, length: number): Reading {
  const cut = <T>(values: T[]) => values.slice(0, length);
  const { ids, types, offsets, sides, spans } = reading;
  return { ...reading, ids: cut(ids), types: cut(types), offsets: cut(offsets), sides: cut(sides), spans: cut(spans) };
}

/** Applies `label` to the offsets of one side's tokens, and puts its results at those tokens' positions. */
export function onSide<T>(
  sides: Reading['sides'],
  side: 'claim' | 'table',
  offsets: Reading['offsets'],
  label: (offsets: Reading['offsets']) => ArrayLike<T>,
): (T | undefined)[] {
  const labels = label(offsets.filter((_, token) => sides[token] === side));
  let next = 0;
  return sides.map((each) => (each === side ? labels[next++] : undefined));
}

export type Input = Pick<Reading, 'ids' | 'types' | 'sides'> & { calculation?: Pick<Calculation, 'prior'> };

/** What inference needs of a batch. */
export function batchReadings(readings: Input[], { calculator, caution, labels }: LkaConfig): Arrays {
  function maskOf(side: 'claim' | 'table') {
    // Attention needs a key. With none on its side, it reads the first token, and not the padding.
    const masks = readings.map(({ sides }) =>
      sides.includes(side) ? sides.map((each) => Number(each === side)) : sides.map((_, token) => Number(token === 0)),
    );
    return batchSequences(masks, 'float32');
  }
  const priors = readings.map(({ calculation }) =>
    labels.map((label) => (calculation ? calculation.prior[label] - (label === 'supported' ? caution : 0) : 0)),
  );
  return {
    ...batchTokens(readings),
    claimMask: maskOf('claim'),
    tableMask: maskOf('table'),
    ...(calculator && { prior: batchRows(priors, labels.length, 'float32') }),
  };
}
