import { type DataFlags, dataFolder, loadSplits, type Plan, passes } from '@adduce/command/training';
import { type DatasetOptions, isTextBenchmark, loadTextDataset } from '@adduce/datasets';
import { type Sources, withContext } from '@adduce/decker';
import type { DeckerExample } from '@adduce/decker/training';
import { createGenerator, shuffled } from '@adduce/nn/arrays';
import { type Passage, VERDICTS } from '@adduce/verdict';
import { editedPairs } from './edited.js';
import type { Values } from './recipes.js';
import { type Pair, readWritten, writtenPairs } from './written.js';

/** One written document in this many is held out as dev. */
const DEV_EVERY = 33;

/**
 * A claim with its own text is judged by that. Any other is judged by `knowledge`: with common sense, unless its set
 * has `unknown` claims, which only the text can leave unsettled.
 */
export async function loadExamples(
  name: string,
  { data, ...options }: DatasetOptions,
  knowledge: Sources,
): Promise<DeckerExample[]> {
  const { labels, examples } = await loadTextDataset(name, { data: dataFolder(data, name), ...options });
  const set = { name, labels };
  const shared = { ...knowledge, commonsense: !labels.includes('unknown') };
  return examples.map(({ claim, label, context }) => ({
    claim,
    label,
    set,
    sources: context ? withContext(knowledge, context) : shared,
  }));
}

/** One epoch that holds every set's passes, and the generated pairs if the model has a grounded head. */
export async function loadTrainingData(
  flags: DataFlags,
  plan: Plan<Values>,
  knowledge: Sources,
  grounded: boolean,
): Promise<{ examples: DeckerExample[]; dev: DeckerExample[] }> {
  const load = (name: string, options: DatasetOptions) => loadExamples(name, options, knowledge);
  const { sets, dev } = await loadSplits(flags, plan, { isBenchmark: isTextBenchmark, load });
  const { values } = sets[0];
  const next = createGenerator(values.seed);
  const examples = sets
    .flatMap(({ examples, values }) => passes(examples, values.epochs))
    .map((example) =>
      example.sources.commonsense && next() < values.withheldShare ? { ...example, sources: {} } : example,
    );
  if (!grounded) return { examples, dev };

  const documents = values.writtenEpochs ? await readWritten() : [];
  const written = (heldOut: boolean) =>
    shuffled(
      documents.flatMap((each, index) => ((index % DEV_EVERY === 0) === heldOut ? writtenPairs(each, next) : [])),
      values.seed,
    ).slice(0, flags.limit);
  const claims = sets.flatMap(({ examples }) => examples.map(({ claim }) => claim));
  const count = Math.min(values.editedPairs, flags.limit ?? Number.POSITIVE_INFINITY);
  const edited = editedPairs(await samplePassages(knowledge, claims.slice(0, count)), next).slice(0, count);

  const set = { name: 'written', labels: VERDICTS };
  const exampleOf = ({ claim, label, passages }: Pair) => ({ claim, label, set, sources: { passages } });
  return {
    examples: [...examples, ...[...passes(written(false), values.writtenEpochs), ...edited].map(exampleOf)],
    dev: [...dev, ...(flags.dev ? [] : written(true).map(exampleOf))],
  };
}

/** The claims serve only to spread the sample over the corpus. */
async function samplePassages({ index }: Sources, claims: string[]): Promise<Passage[]> {
  const found = await Promise.all(claims.map((claim) => index?.search(claim, { count: 2 }) ?? []));
  return [...new Map(found.flat().map((passage) => [passage.text, passage])).values()];
}
