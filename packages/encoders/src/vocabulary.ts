import { readFile } from 'node:fs/promises';
import { InputError } from '@adduce/verdict';
import { readJson } from './json.js';

// Older repositories have only a vocabulary. These functions write the `tokenizer.json` that it stands for.

/** The part of `tokenizer_config.json` that changes the tokens. */
export interface TokenizerSettings {
  do_lower_case?: boolean;
  strip_accents?: boolean | null;
  tokenize_chinese_chars?: boolean;
  add_prefix_space?: boolean;
  trim_offsets?: boolean;
}

type Vocabulary = Record<string, number>;

/** BERT's tokeniser, from `vocab.txt`. */
export async function wordPieceJson(path: string, settings: TokenizerSettings): Promise<string> {
  const { do_lower_case = true, strip_accents = null, tokenize_chinese_chars = true } = settings;
  const vocab = Object.fromEntries((await readLines(path)).map((token, id) => [token, id]));
  const [unknown] = special(vocab, '[UNK]', path);
  return JSON.stringify({
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: tokenize_chinese_chars,
      strip_accents,
      lowercase: do_lower_case,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: bertTemplate(vocab, path),
    model: {
      type: 'WordPiece',
      vocab,
      unk_token: unknown,
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
    },
  });
}

/** RoBERTa's or DeBERTa v1's tokeniser, from `vocab.json` and `merges.txt`. */
export async function bytePairJson(
  family: 'roberta' | 'deberta-v1',
  paths: { vocabulary: string; merges: string },
  { add_prefix_space = false, trim_offsets = true }: TokenizerSettings,
): Promise<string> {
  const vocab: Vocabulary = await readJson(paths.vocabulary);
  const merges = (await readLines(paths.merges)).filter((line) => line && !line.startsWith('#version'));
  const robertaTemplate = () => ({
    type: 'RobertaProcessing',
    cls: special(vocab, '<s>', paths.vocabulary),
    sep: special(vocab, '</s>', paths.vocabulary),
    add_prefix_space,
    trim_offsets,
  });
  return JSON.stringify({
    pre_tokenizer: { type: 'ByteLevel', add_prefix_space, trim_offsets },
    // DeBERTa was trained with one [SEP] between two texts, though transformers 5 puts two.
    post_processor: family === 'roberta' ? robertaTemplate() : bertTemplate(vocab, paths.vocabulary),
    model: { type: 'BPE', vocab, merges },
  });
}

function bertTemplate(vocab: Vocabulary, path: string) {
  return { type: 'BertProcessing', cls: special(vocab, '[CLS]', path), sep: special(vocab, '[SEP]', path) };
}

function special(vocab: Vocabulary, token: string, path: string): [string, number] {
  if (vocab?.[token] === undefined) throw new InputError(`The vocabulary ${path} lacks the token ${token}.`);
  return [token, vocab[token]];
}

async function readLines(path: string): Promise<string[]> {
  return (await readFile(path, 'utf8')).replace(/\r?\n$/, '').split(/\r?\n/);
}
