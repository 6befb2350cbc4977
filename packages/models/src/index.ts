import { fileURLToPath } from 'node:url';

const file = (name: string) => fileURLToPath(new URL(`../weights/${name}`, import.meta.url));

/** The frozen lower encoder, and its tokeniser, which every bundled model shares. */
const shared = { base: file('base.safetensors'), tokenizer: file('tokenizer.json') };

/** The paths of each bundled model's files. */
export const modelFiles = {
  lka: { ...shared, config: file('lka/config.json'), weights: file('lka/model.safetensors') },
  decker: { ...shared, config: file('decker/config.json'), weights: file('decker/model.safetensors') },
};
