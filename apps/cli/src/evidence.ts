import { printable } from '@adduce/command';
import type { Sources } from '@adduce/decker';
import { type ReadOptions, readTable } from '@adduce/readers';
import type { Table } from '@adduce/tables';
import { InputError, type Passage } from '@adduce/verdict';

export interface EvidenceFlags extends ReadOptions {
  table?: string;
  document?: string[];
  knowledge?: string;
  commonsense?: boolean;
  retrieval?: string;
}

/** The evidence that the command line names, for claims that bring none of their own. */
export interface NamedEvidence {
  table?: Table;
  sources: Sources;
}

/** Documents are held in memory and searched afresh for each claim. */
const MOST_CHARACTERS = 10_000_000;

export const namesText = ({ document, knowledge, commonsense }: EvidenceFlags) =>
  document !== undefined || knowledge !== undefined || Boolean(commonsense);

export async function openEvidence(flags: EvidenceFlags, warn: (line: string) => void): Promise<NamedEvidence> {
  const { table, document, knowledge, commonsense } = flags;
  if (table !== undefined && namesText(flags))
    throw new InputError('--table cannot be used with --document, --knowledge or --commonsense.');
  if (flags.retrieval && knowledge === undefined)
    throw new InputError('--retrieval is for an index; name one with --knowledge.');
  if (flags.sheet !== undefined && table === undefined)
    throw new InputError('--sheet is for the file that --table names; in a claims file, give each line a "sheet".');
  if (table !== undefined) return { table: await readTable(table, flags), sources: {} };

  const passages = document && (await readPassages(document, warn));
  const known = knowledge === undefined ? {} : await (await import('@adduce/decker')).openKnowledge(knowledge);
  return { sources: { ...known, passages, commonsense } };
}

async function readPassages(paths: string[], warn: (line: string) => void): Promise<Passage[]> {
  const { readDocuments } = await import('@adduce/readers/documents');
  const passages: Passage[] = [];
  let characters = 0;
  for await (const passage of readDocuments(paths, { onSkip: (_, reason) => warn(printable(`Skipped: ${reason}`)) })) {
    passages.push(passage);
    characters += passage.text.length;
    if (characters > MOST_CHARACTERS) {
      throw new InputError(
        `The documents hold over ${MOST_CHARACTERS / 1e6} million characters; index them with adduce decker index, and use --knowledge.`,
      );
    }
  }
  if (!passages.length) throw new InputError(`There is no document to read in ${paths.join(', ')}.`);
  return passages;
}
