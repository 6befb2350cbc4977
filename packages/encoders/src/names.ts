import { type Arrays, type NdArray, STORAGE, takeArray } from '@adduce/nn/arrays';
import { type EncoderConfig, ROBERTA_FIRST_POSITION } from './config.js';

/** A stored model's weights, under the names and in the shapes that BERT's would have. */
export function inBertLayout(stored: Arrays, config: EncoderConfig): Arrays {
  const arrays = Object.fromEntries(Object.entries(stored).map(([name, array]) => [plainName(name), array]));
  if (config.family === 'roberta') dropUnusedPositions(arrays, config);
  if (config.family === 'deberta-v1') unpackProjections(arrays, config);
  return arrays;
}

/** A task's model prefixes the encoder's names, and the first BERTs say gamma and beta. */
function plainName(name: string): string {
  return name
    .replace(/^(bert|roberta|deberta)\./, '')
    .replace(/\.gamma$/, '.weight')
    .replace(/\.beta$/, '.bias')
    .replace(/\.q_bias$/, '.query.bias')
    .replace(/\.v_bias$/, '.value.bias');
}

function dropUnusedPositions(arrays: Arrays, { positions, width }: EncoderConfig): void {
  const name = 'embeddings.position_embeddings.weight';
  const { dtype, data } = takeArray(arrays, name, [ROBERTA_FIRST_POSITION + positions, width]);
  arrays[name] = { dtype, shape: [positions, width], data: data.slice(ROBERTA_FIRST_POSITION * width) };
}

/** DeBERTa v1 has one matrix with each head's query, key and value rows in turn. */
function unpackProjections(arrays: Arrays, { layers, heads, width }: EncoderConfig): void {
  const headSize = (width / heads) * width;
  function unpack({ dtype, data: packed }: NdArray, role: number): NdArray {
    const data = new STORAGE[dtype](width * width);
    for (let head = 0; head < heads; head++) {
      const start = (3 * head + role) * headSize;
      data.set(packed.subarray(start, start + headSize), head * headSize);
    }
    return { dtype, shape: [width, width], data };
  }

  for (let layer = 0; layer < layers; layer++) {
    const name = (part: string) => `encoder.layer.${layer}.attention.self.${part}.weight`;
    const packed = takeArray(arrays, name('in_proj'), [3 * width, width]);
    for (const [index, role] of ['query', 'key', 'value'].entries()) arrays[name(role)] = unpack(packed, index);
  }
}
