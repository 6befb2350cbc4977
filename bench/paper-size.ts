// Takes real training steps at the size of the `paper` recipe, and prints their time and the peak memory.
// The encoder has DeBERTa-large's shape and random weights. Arguments: the engine, and the precision.
import { join } from 'node:path';
import { loadDataset } from '@adduce/datasets';
import { type EncoderConfig, initEncoder, loadEncoder } from '@adduce/encoders';
import { chooseTarget, describeTarget, type Target } from '@adduce/engine';
import { createLka, lkaTask } from '@adduce/lka/training';
import { createRandom } from '@adduce/nn';
import { train } from '@adduce/trainer';

const DEBERTA_LARGE: EncoderConfig = {
  family: 'deberta-v1',
  vocabulary: 50_265,
  width: 1024,
  layers: 24,
  heads: 16,
  feedForward: 4096,
  positions: 512,
  tokenTypes: 0,
  buckets: 512,
  epsilon: 1e-7,
};
const BATCH_SIZE = 4;
const STEPS = 2;

const [engine, precision] = process.argv.slice(2);
const target = await chooseTarget({ engine, precision } as Partial<Target>, 'training');
// RoBERTa's vocabulary is DeBERTa v1's.
const { tokenizer } = await loadEncoder('FacebookAI/roberta-base');
const model = createLka({ config: DEBERTA_LARGE, params: initEncoder(DEBERTA_LARGE, createRandom(0)), tokenizer });
const task = lkaTask(model);

const { examples } = await loadDataset('tabfact', { data: join(process.env.ADDUCE_DATA ?? '', 'tabfact'), limit: 500 });
const lengths = await Promise.all(examples.map(async (example) => (await task.featurise(example)).ids.length));
const longest = [...examples.keys()].sort((a, b) => lengths[b] - lengths[a]).slice(0, BATCH_SIZE);

console.log(`${describeTarget(target)}; a batch of ${longest.map((index) => lengths[index]).join(', ')} tokens`);
await train(task, {
  examples: longest.map((index) => examples[index]),
  settings: { batchSize: BATCH_SIZE, epochs: STEPS, learningRate: 1e-5 },
  target,
  onStep({ step, loss, seconds }) {
    const peak = (process.resourceUsage().maxRSS * 1024) / 1e9;
    console.log(`step ${step}: loss ${loss.toFixed(4)}, ${seconds.toFixed(1)} s, ${peak.toFixed(1)} GB at the peak`);
  },
});
