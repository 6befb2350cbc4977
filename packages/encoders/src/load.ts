import { type Arrays, type MlpParams, readSafetensors, takeArray, toTensor } from '@adduce/nn';
import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import { type EncoderConfig, fromTransformersConfig, isDeberta } from './config.js';
import { type HubOptions, modelFile } from './hub.js';
import { readJson } from './json.js';
import { inBertLayout } from './names.js';
import { type EncoderParams, encoderParamsFrom, linearFrom, type TensorSource } from './params.js';
import { createTokenizer, loadTokenizer, type Tokenizer } from './tokenizer.js';
import { readTorchWeights } from './torch/read.js';
import { bytePairJson, wordPieceJson } from './vocabulary.js';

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

/** Loads a BERT, RoBERTa, DeBERTa v1 or DeBERTa v3 encoder, as transformers saves it, from a hub name or a folder. */
export async function loadEncoder(model: string, options: HubOptions = {}): Promise<Encoder> {
  const json = await readJson((await modelFile(model, 'config.json', options)) ?? lacks(model, 'config.json'));
  const config = fromTransformersConfig(json, model);
  const tokenizer = await findTokenizer(model, config, options);
  const arrays = inBertLayout(await findWeights(model, options), config);
  const take: TensorSource = (name, shape) => toTensor(takeArray(arrays, name, shape));
  const nli = arrays['classifier.weight'] && nliHead(take, config, json);
  return { config, tokenizer, params: encoderParamsFrom(take, config), nli };
}

function lacks(model: string, files: string): never {
  throw new InputError(`${model} holds no encoder: it has no ${files}.`);
}

async function findWeights(model: string, options: HubOptions): Promise<Arrays> {
  const safetensors = await modelFile(model, 'model.safetensors', options);
  if (safetensors) return (await readSafetensors(safetensors)).arrays;
  const pickled = await modelFile(model, 'pytorch_model.bin', options);
  return readTorchWeights(pickled ?? lacks(model, 'model.safetensors or pytorch_model.bin'));
}

async function findTokenizer(model: string, config: EncoderConfig, options: HubOptions): Promise<Tokenizer> {
  const { family, vocabulary } = config;
  const find = (file: string) => modelFile(model, file, options);
  const need = async (file: string) => (await find(file)) ?? lacks(model, `tokenizer.json or ${file}`);

  const whole = await find('tokenizer.json');
  if (whole) return loadTokenizer(whole);
  if (family === 'deberta-v3') {
    const shared = vocabulary === DEBERTA_V3.vocabulary;
    const path = shared ? await modelFile(DEBERTA_V3.tokenizer, 'tokenizer.json', options) : undefined;
    return loadTokenizer(path ?? lacks(model, 'tokenizer.json'));
  }
  const settingsPath = await find('tokenizer_config.json');
  const settings = (settingsPath && (await readJson(settingsPath))) ?? {};
  const json =
    family === 'bert'
      ? await wordPieceJson(await need('vocab.txt'), settings)
      : await bytePairJson(
          family,
          { vocabulary: await need('vocab.json'), merges: await need('merges.txt') },
          settings,
        );
  try {
    return createTokenizer(json);
  } catch (cause) {
    throw new InputError(`The vocabulary files of ${model} do not make a tokeniser.`, { cause });
  }
}

function nliHead(
  take: TensorSource,
  config: EncoderConfig,
  { id2label, pooler_hidden_act = 'gelu' }: { id2label?: object; pooler_hidden_act?: string },
): Encoder['nli'] {
  const { width } = config;
  const labels = Object.values(id2label ?? {}).map((name) => VERDICTS[NLI_LABELS.indexOf(String(name).toLowerCase())]);
  // The heads of BERT and RoBERTa have a tanh, so they are not this MLP.
  if (!isDeberta(config) || pooler_hidden_act !== 'gelu') return undefined;
  if (!VERDICTS.every((verdict) => labels.includes(verdict))) return undefined;
  const hidden = linearFrom(take, 'pooler.dense', width, width);
  return { classifier: { hidden, output: linearFrom(take, 'classifier', width, labels.length) }, labels };
}
