// The last step of @adduce/knowledge's build, which saves each process the seconds that an import takes.
import { fileURLToPath } from 'node:url';
import { loadWordNet, saveKnowledge } from '@adduce/knowledge';

await saveKnowledge(
  await loadWordNet(),
  fileURLToPath(new URL('../packages/knowledge/dist/wordnet.bin', import.meta.url)),
);
