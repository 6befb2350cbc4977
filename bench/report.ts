import { describeCase, PHASES, type Phase } from './cases.js';
import { fastest, type Result, rateOf, resultsOf } from './results.js';

/** A run, with those of its case that it is held against. */
interface Row {
  run: Result;
  peer?: Result;
  fp32?: Result;
  encoder?: Result;
}

type Columns = Record<string, (row: Row) => string | undefined | false>;

const COMMON: Columns = {
  case: ({ run }) => describeCase(run.case),
  batch: ({ run }) => `${run.case.batchSize} × ${run.sample.tokens.toFixed(0)}`,
  run: ({ run, peer }) =>
    `${run.side === 'adduce' ? 'adduce' : 'PyTorch'} ${run.runner}${run === peer ? ' (peer)' : ''}`,
  'examples/s': ({ run }) => rateOf(run).toFixed(2),
  '× peer': ({ run, peer }) => ratio(run, peer),
  'peak MB': ({ run }) => (run.peakBytes / 1e6).toFixed(0),
  'first step, s': ({ run }) => run.firstStepSeconds.toFixed(1),
};

const COLUMNS: Record<Phase, Columns> = {
  training: {
    ...COMMON,
    '× encoder': ({ run, encoder }) => run.side === 'adduce' && ratio(run, encoder),
    'loss gap': ({ run, fp32, encoder }) =>
      !run.case.dropout && run !== fp32 && run !== encoder && fp32 && gap(curvesOf(run), curvesOf(fp32)),
  },
  inference: {
    ...COMMON,
    'logit gap': ({ run, fp32 }) => run !== fp32 && fp32 && gap(logitsOf(run).flat(), logitsOf(fp32).flat()),
    'verdicts as fp32': ({ run, fp32 }) => run !== fp32 && fp32 && matches(verdictsOf(run), verdictsOf(fp32)),
    // Only a trained model has no length of ours.
    accuracy: ({ run }) => !run.case.length && matches(verdictsOf(run), run.sample.labels),
  },
};

/** A Markdown table for each phase. */
export function report(results: Result[]): string {
  const cases = new Map(results.map((result) => [JSON.stringify(result.case), result.case]));
  const rows = [...cases.values()].flatMap((workload) => rowsOf(resultsOf(results, workload)));
  return PHASES.flatMap((phase) => {
    const own = rows.filter(({ run }) => run.case.phase === phase);
    return own.length ? [`### ${phase[0].toUpperCase()}${phase.slice(1)}\n\n${table(COLUMNS[phase], own)}\n`] : [];
  }).join('\n');
}

function rowsOf(runs: Result[]): Row[] {
  const [fp32, encoder] = ['fp32', 'encoder'].map((name) => runs.find(({ runner }) => runner === name));
  const peer = fastest(runs.filter((run) => run.side === 'pytorch' && run !== encoder));
  return runs.toSorted((a, b) => a.side.localeCompare(b.side)).map((run) => ({ run, peer, fp32, encoder }));
}

function table(columns: Columns, rows: Row[]): string {
  const filled = Object.entries(columns).filter(([, cell]) => rows.some(cell));
  const lines = [
    filled.map(([title]) => title),
    filled.map(() => '---'),
    ...rows.map((row) => filled.map(([, cell]) => cell(row) || '')),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function ratio(run: Result, other?: Result): string | undefined {
  return other && (rateOf(run) / rateOf(other)).toFixed(2);
}

/** Every loss at every step, and each step's total. */
function curvesOf({ losses = [] }: Result): number[] {
  return losses.flatMap((step) => {
    const terms = Object.keys(step)
      .sort()
      .map((name) => step[name]);
    return [...terms, terms.reduce((sum, term) => sum + term)];
  });
}

const logitsOf = ({ logits = [] }: Result) => logits;

function verdictsOf(run: Result): number[] {
  return logitsOf(run).map((logits) =>
    run.sample.choices.reduce((best, choice) => (logits[choice] > logits[best] ? choice : best)),
  );
}

function gap(values: number[], reference: number[]): string {
  const gaps = reference.map((value, index) => Math.abs(value - values[index]));
  return gaps.reduce((largest, each) => Math.max(largest, each), 0).toExponential(1);
}

function matches(values: number[], reference: number[]): string {
  const count = values.filter((value, index) => value === reference[index]).length;
  return `${((100 * count) / values.length).toFixed(1)}% of ${values.length}`;
}
