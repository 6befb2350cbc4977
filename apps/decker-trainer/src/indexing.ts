import { resolve } from 'node:path';
import { printable } from '@adduce/command';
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
const figure = (count: number) => count.toLocaleString('en');

export async function indexKnowledge({ graph, facts, encoder, out }: IndexFlags): Promise<void> {
  if (!graph && !facts) throw new InputError('Name what to index, with --graph or --facts.');
  if (encoder && !facts) throw new InputError('--encoder embeds the facts, so it needs --facts.');

  async function importGraph(name: string) {
    say(`Reading the graph ${name}.`);
    const knowledge = await (name === 'wordnet' ? loadWordNet() : buildKnowledge(readGraphFile(name)));
    say(
      `It has ${figure(knowledge.nameStarts.length - 1)} concepts and ${figure(knowledge.neighbours.length / 2)} edges.`,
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
      say(stage === 'storing' ? `Stored ${figure(passages)} passages.` : 'Indexing their words.'),
  });
  process.stdout.write(`The index is in ${out}${indexed ? `, with ${figure(indexed.size)} passages` : ''}.\n`);
}
