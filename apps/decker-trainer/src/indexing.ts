import { resolve } from 'node:path';
import { count, printable } from '@adduce/command';
import { writeKnowledge } from '@adduce/decker';
import { buildKnowledge, loadWordNet, readGraphFile } from '@adduce/knowledge';
import { readDocuments } from '@adduce/readers/documents';
import { InputError } from '@adduce/verdict';

export interface IndexFlags {
  graph?: string;
  facts?: string[];
  encoder?: string;
  out: string;
}

const say = (line: string) => process.stderr.write(`${printable(line)}\n`);

export async function indexKnowledge({ graph, facts, encoder, out }: IndexFlags): Promise<void> {
  if (!graph && !facts) throw new InputError('Name what to index, with --graph or --facts.');
  if (encoder && !facts) throw new InputError('--encoder embeds the facts, so it needs --facts.');

  async function importGraph(name: string) {
    say(`Reading the graph ${name}.`);
    const knowledge = await (name === 'wordnet' ? loadWordNet() : buildKnowledge(readGraphFile(name)));
    say(
      `It has ${count(knowledge.nameStarts.length - 1, 'concept')} and ${count(knowledge.neighbours.length / 2, 'edge')}.`,
    );
    return knowledge;
  }
  const indexed = await writeKnowledge(out, {
    graph: graph === undefined ? undefined : () => importGraph(graph),
    // Whole paths, so that a file is the same source from any folder, and replaces itself when it is indexed again.
    passages:
      facts &&
      readDocuments(
        facts.map((path) => resolve(path)),
        { onSkip: (_, reason) => say(`Skipped: ${reason}`) },
      ),
    encoder,
    onProgress: ({ stage, passages }) =>
      say(stage === 'storing' ? `Stored ${count(passages, 'passage')}.` : 'Indexing their words.'),
  });
  process.stdout.write(`The index is in ${out}${indexed ? `, with ${count(indexed.size, 'passage')}` : ''}.\n`);
}
