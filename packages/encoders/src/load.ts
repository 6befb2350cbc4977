import { readFile } from 'node:fs/promises';
import { type Arrays, type MlpParams, readSafetensors, takeArray, toTensor } from '@adduce/nn';
import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import { type EncoderConfig, fromTransformersConfig } from './config.js';
import { type HubOptions, modelFile } from './hub.js';
import { type EncoderParams, encoderParamsFrom, linearFrom, type TensorSource } from './params.js';
import { loadTokenizer, type Tokenizer } from './tokenizer.js';

export interface Encoder {
  config: EncoderConfig;
  params: EncoderParams;
  tokenizer: Tokenizer;
  /** Where the encoder was trained on NLI: its MLP on the first token's state, and the verdict of each logit. */
  nli?: { classifier: MlpParams; labels: Verdict[] };
}

const NLI_LABELS = ['entailment', 'contradiction', 'neutral'];

/** Every size of DeBERTa v3 has this vocabulary, but most hold it only as `spm.model`. */
const DEBERTA_V3 = { vocabulary: 128_100, tokenizer: 'cross-encoder/nli-deberta-v3-xsmall' };

/** Loads a BERT or DeBERTa v3 encoder, as transformers saves it, from a hub name or a folder. */
export async function loadEncoder(model: string, options: HubOptions = {}): Promise<Encoder> {
  async function need(file: string, fallback?: string): Promise<string> {
    const path = (await modelFile(model, file, options)) ?? (fallback && (await modelFile(fallback, file, options)));
    if (!path) throw new InputError(`${model} holds no encoder: it has no ${file}.`);
    return path;
  }

  const json = await readJson(await need('config.json'));
  const config = fromTransformersConfig(json, model);
  const shared = config.family === 'deberta-v3' && config.vocabulary === DEBERTA_V3.vocabulary;
  const tokenizer = await loadTokenizer(await need('tokenizer.json', shared ? DEBERTA_V3.tokenizer : undefined));
  const arrays = withPlainNames((await readSafetensors(await need('model.safetensors'))).arrays);
  const take: TensorSource = (name, shape) => toTensor(takeArray(arrays, name, shape));
  return { config, tokenizer, params: encoderParamsFrom(take, config), nli: nliHead(take, config, json.id2label) };
}

async function readJson(path: string) {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (cause) {
    throw new InputError(`${path} is not JSON.`, { cause });
  }
}

/** A task's model prefixes the encoder's names, and the first BERTs say gamma and beta. */
function withPlainNames(arrays: Arrays): Arrays {
  const plain = (name: string) =>
    name
      .replace(/^(bert|deberta)\./, '')
      .replace(/\.gamma$/, '.weight')
      .replace(/\.beta$/, '.bias');
  return Object.fromEntries(Object.entries(arrays).map(([name, array]) => [plain(name), array]));
}

function nliHead(take: TensorSource, { family, width }: EncoderConfig, names: object = {}): Encoder['nli'] {
  const labels = Object.values(names).map((name) => VERDICTS[NLI_LABELS.indexOf(String(name).toLowerCase())]);
  // BERT's pooler ends in tanh, so its head is not this MLP.
  if (family === 'bert' || !VERDICTS.every((verdict) => labels.includes(verdict))) return undefined;
  const hidden = linearFrom(take, 'pooler.dense', width, width);
  return { classifier: { hidden, output: linearFrom(take, 'classifier', width, labels.length) }, labels };
}
