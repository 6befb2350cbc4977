import { readFile } from 'node:fs/promises';
import { type Arrays, batchSequences } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import native from 'tokenizers';

export interface Tokens {
  ids: number[];
  types: number[];
  /** Which text each token is from: 0 or 1, and -1 for a special token. */
  segments: number[];
  /** Each token's start and end in its own text, as JavaScript counts. */
  offsets: [number, number][];
}

export interface Tokenizer {
  /** Its `tokenizer.json`, to store with a model. */
  json: string;
  /** Adds the special tokens. It never truncates. */
  encode(first: string, second?: string): Promise<Tokens>;
}

const SPECIAL_TOKENS = ['[CLS]', '[SEP]', '[PAD]', '[MASK]', '<s>', '</s>', '<pad>', '<mask>'];

export function createTokenizer(json: string): Tokenizer {
  const tokenizer = native.Tokenizer.fromString(json);
  tokenizer.disableTruncation();
  tokenizer.disablePadding();
  const reserved = SPECIAL_TOKENS.filter((token) => tokenizer.tokenToId(token) !== null);
  const plain = (text: string) => asPlainText(text, reserved);
  const reservedIds = reserved.map((token) => tokenizer.tokenToId(token));
  const unknown = tokenizer.tokenToId('[UNK]') ?? tokenizer.tokenToId('<unk>');
  return {
    json,
    async encode(first, second) {
      const encoding = await tokenizer.encode(plain(first), second === undefined ? null : plain(second));
      const segments = encoding.getSequenceIds().map((segment) => segment ?? -1);
      const units = [first, second ?? ''].map(codeUnitOffsets);
      const offsets = encoding.getOffsets().map(([start, end], token): [number, number] => {
        const unit = units[segments[token]];
        return unit ? [unit[start], unit[end]] : [start, end];
      });
      // DeBERTa v3 normalises a look-alike, such as a full-width "［SEP］", into the token itself.
      const ids = encoding
        .getIds()
        .map((id, i) => (segments[i] >= 0 && reservedIds.includes(id) ? (unknown ?? id) : id));
      return { ids, types: encoding.getTypeIds(), segments, offsets };
    },
  };
}

export async function loadTokenizer(path: string): Promise<Tokenizer> {
  try {
    return createTokenizer(await readFile(path, 'utf8'));
  } catch (cause) {
    throw new InputError(`${path} is missing, or is not a tokeniser.`, { cause });
  }
}

/** The encoder's inputs for a batch: `ids`, `types` and `mask`, each `[batch, length]`. */
export function batchTokens(batch: Pick<Tokens, 'ids' | 'types'>[]): Arrays {
  const masks = batch.map(({ ids }) => ids.map(() => 1));
  return {
    ids: batchSequences(batch.map(({ ids }) => ids)),
    types: batchSequences(batch.map(({ types }) => types)),
    mask: batchSequences(masks, 'float32'),
  };
}

/** A user's "[SEP]" must not end a segment. The length is kept, so that offsets hold. */
function asPlainText(text: string, reserved: string[]): string {
  return reserved.reduce((plain, token) => plain.replaceAll(token, `(${token.slice(1, -1)})`), text);
}

/** The tokeniser counts code points. Gives each one's offset in code units, where the two differ. */
function codeUnitOffsets(text: string): number[] | undefined {
  if (!/[\u{10000}-\u{10ffff}]/u.test(text)) return undefined;
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return offsets;
}
