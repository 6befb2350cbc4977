// Scores the bundled table model as `verify` runs it. Arguments: further files of labelled claims.
import { dataFolder } from '@adduce/command/training';
import { loadDataset } from '@adduce/datasets';
import { loadVerifier } from '@adduce/lka';
import type { Cell, Table } from '@adduce/tables';
import { words } from '@adduce/text';
import { calibrationError, f1 } from '@adduce/trainer';
import type { Result, Verdict } from '@adduce/verdict';
import { writtenExamples } from '../apps/lka-trainer/src/lessons.js';
import { LKA_COOKBOOK, RECIPES } from '../apps/lka-trainer/src/recipes.js';
import { splitWritten } from '../apps/lka-trainer/src/written.js';

interface Example {
  claim: string;
  table: Table;
  label: Verdict;
}

const verifier = await loadVerifier();
const percent = (shares: number[]) =>
  ((100 * shares.reduce((sum, share) => sum + share, 0)) / shares.length).toFixed(1);

async function verified(examples: Example[]): Promise<Result[]> {
  const results: Result[] = [];
  for await (const result of verifier.verifyAll(examples.map(({ claim, table }) => ({ claim, source: table }))))
    results.push(result);
  return results;
}

async function scoreVerdicts(name: string, examples: Example[]): Promise<void> {
  const startedAt = performance.now();
  const answers = (await verified(examples)).map((result, at) => ({
    ...result,
    isRight: result.verdict === examples[at].label,
  }));
  const rate = (1000 * examples.length) / (performance.now() - startedAt);
  const right = percent(answers.map(({ isRight }) => Number(isRight)));
  const wrong = percent(answers.map(({ isRight, verdict }) => Number(!isRight && verdict === 'supported')));
  const error = calibrationError(answers).toFixed(3);
  console.log(
    `${name}: ${right}% of ${examples.length} right, ${wrong}% wrongly supported, calibration error ${error}, ${rate.toFixed(0)} a second`,
  );
}

const cellsOf = ({ rows }: Table) => rows.flatMap((cells, row) => cells.map((text, column) => ({ row, column, text })));

function overlapping(claim: string, table: Table): Cell[] {
  const keys = new Set(words(claim).flatMap(({ key, stop }) => (stop ? [] : key)));
  return cellsOf(table).filter(({ text }) => words(text).some(({ key }) => keys.has(key)));
}

/** Against whichever annotator agrees best, as the task itself is scored. */
function cellScore(found: Cell[], gold: Cell[][], table: Table): number {
  const isAmong = (cells: Cell[], own: Cell) =>
    cells.some(({ row, column }) => row === own.row && column === own.column);
  return Math.max(
    ...gold.map((version) => f1(cellsOf(table).map((cell) => [isAmong(found, cell), isAmong(version, cell)]))),
  );
}

async function scoreEvidence(data: string): Promise<void> {
  const { examples } = await loadDataset('semtabfacts', { data: dataFolder(data, 'semtabfacts'), split: 'dev' });
  const marked = examples.flatMap(({ gold, ...example }) =>
    gold?.some(({ length }) => length) ? { ...example, gold } : [],
  );
  const results = await verified(marked);
  const ours = marked.map(({ gold, table }, at) =>
    cellScore(
      results[at].evidence.filter((item) => item.type === 'cell'),
      gold,
      table,
    ),
  );
  const baseline = marked.map(({ claim, gold, table }) => cellScore(overlapping(claim, table), gold, table));
  console.log(
    `SEM-TAB-FACTS: cell F1 ${percent(ours)} on ${marked.length} claims; word overlap has ${percent(baseline)}`,
  );
}

const { heldOut } = await splitWritten(LKA_COOKBOOK.schema.parse(RECIPES.compact.values));
await scoreVerdicts('Held-out written tables', writtenExamples(heldOut));
for (const file of process.argv.slice(2)) await scoreVerdicts(file, (await loadDataset(file)).examples);
if (process.env.ADDUCE_DATA) await scoreEvidence(process.env.ADDUCE_DATA);
