// Trains the calculator's ranker on the written tables, and scores the two alone. Arguments: files of labelled claims.
import { readingsOf } from '@adduce/calculator';
import { loadDataset } from '@adduce/datasets';
import type { EncoderConfig } from '@adduce/encoders';
import { KIND } from '@adduce/lka/kind';
import { type RankerExample, rank, rankerExample, rankerTask, twinExamples, wordSimilarity } from '@adduce/lka/ranker';
import { readModel, wordRows } from '@adduce/model-store';
import type { Table } from '@adduce/tables';
import { train } from '@adduce/trainer';
import { likeliest, VERDICTS, type Verdict } from '@adduce/verdict';
import { readWritten } from '../apps/lka-trainer/src/written.js';

const HELD_OUT_EVERY = 10;
/** Deferring earns little here, since the encoder does badly on such claims. */
const FALLBACK = 0.1;

const { tokenizer, weights: stored, config } = await readModel(KIND);
const similarityFor = wordSimilarity(tokenizer, wordRows(stored, (config as { encoder: EncoderConfig }).encoder));
const read = async (claim: string, table: Table) =>
  readingsOf(claim, table, { similarity: await similarityFor(claim, table) });

const tables = await readWritten();
const examples: RankerExample[] = [];
for (const { table, twins, unsettled } of tables.filter((_, index) => index % HELD_OUT_EVERY)) {
  for (const [truth, falsehood] of twins)
    examples.push(...twinExamples([await read(truth, table), await read(falsehood, table)], FALLBACK));
  for (const claim of unsettled)
    examples.push(rankerExample(await read(claim, table), { label: 'unknown', fallback: FALLBACK }));
}
const { params } = await train(rankerTask(), {
  examples,
  settings: { epochs: 4, batchSize: 64, learningRate: 0.06, clip: 100 },
});
const weights = params.weights.dataSync();

/** What the ranker defers counts as `unknown`. */
async function score(name: string, claims: { claim: string; table: Table; label: Verdict }[]): Promise<void> {
  const startedAt = performance.now();
  let [right, wronglySupported] = [0, 0];
  for (const { claim, table, label } of claims) {
    const { chances } = rank(await read(claim, table), weights);
    const verdict = likeliest({ ...chances, unknown: chances.unknown + chances.deferred }, VERDICTS);
    if (verdict === label) right++;
    else if (verdict === 'supported') wronglySupported++;
  }
  const [accuracy, wrong] = [right, wronglySupported].map((count) => ((100 * count) / claims.length).toFixed(1));
  const each = ((performance.now() - startedAt) / claims.length).toFixed(1);
  console.log(`${name}: ${accuracy}% of ${claims.length} right, ${wrong}% wrongly supported, ${each} ms a claim`);
}

const heldOut = tables
  .filter((_, index) => index % HELD_OUT_EVERY === 0)
  .flatMap(({ table, twins, unsettled }) => [
    ...twins.flatMap((pair) => pair.map((claim, place) => ({ claim, table, label: VERDICTS[place] }))),
    ...unsettled.map((claim) => ({ claim, table, label: 'unknown' as const })),
  ]);
await score('Held-out written tables', heldOut);
for (const file of process.argv.slice(2)) await score(file, (await loadDataset(file)).examples);
