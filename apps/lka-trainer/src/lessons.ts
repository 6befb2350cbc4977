import type { Candidate } from '@adduce/calculator';
import { type RankerExample, rankerExample, twinExamples } from '@adduce/lka/ranker';
import type { LkaExample, ReadClaim } from '@adduce/lka/training';
import type { Cell, Table } from '@adduce/tables';
import { VERDICTS } from '@adduce/verdict';
import type { TrainingSet } from './examples.js';
import { generateClaims } from './generated/generate.js';
import type { WrittenTable } from './written.js';

/** The encoder does badly on written claims, so deferring them to it earns little. */
const FALLBACK = 0.05;
const GENERATED = { forEachWritten: 2, realTables: 1000, forEachReal: 1 };

export function writtenExamples(tables: WrittenTable[]): LkaExample[] {
  return tables.flatMap(({ table, twins, unsettled }) => [
    ...twins.flatMap((pair) => pair.map((claim, place) => ({ claim, table, label: VERDICTS[place] }))),
    ...unsettled.map((claim) => ({ claim, table, label: 'unknown' as const })),
  ]);
}

function reads(cells: Cell[]): (candidate: Candidate) => boolean {
  return (candidate) => {
    const own = candidate.explain().cells;
    return own.some(({ row, column }) => cells.some((cell) => cell.row === row && cell.column === column));
  };
}

/** What the ranker learns from, each with its table: labelled claims, written ones, and ones generated over both. */
export async function* lessons(
  read: ReadClaim,
  sets: TrainingSet[],
  written: WrittenTable[],
  seed: number,
): AsyncGenerator<[Table, RankerExample[]]> {
  const twins = async (
    [truth, falsehood]: string[],
    table: Table,
    isMeant?: (candidate: Candidate) => boolean,
  ): Promise<[Table, RankerExample[]]> => [
    table,
    twinExamples([await read(truth, table), await read(falsehood, table)], FALLBACK, isMeant),
  ];
  async function* generated(tables: Table[], count: number) {
    for (const [index, table] of tables.entries())
      for (const claim of generateClaims(table, count, seed + index))
        yield twins(claim.twins, table, reads(claim.cells));
  }

  for (const { examples, values } of sets) {
    const own = examples.slice(0, values.rankerLimit);
    for (const { claim, table, label, set } of own)
      yield [table, [rankerExample(await read(claim, table), { label, set, fallback: values.fallback })]];
    yield* generated([...new Set(own.map(({ table }) => table))].slice(0, GENERATED.realTables), GENERATED.forEachReal);
  }
  for (const { table, twins: pairs, unsettled } of written) {
    for (const pair of pairs) yield twins(pair, table);
    for (const claim of unsettled)
      yield [table, [rankerExample(await read(claim, table), { label: 'unknown', fallback: FALLBACK })]];
  }
  yield* generated(
    written.map(({ table }) => table),
    GENERATED.forEachWritten,
  );
}
