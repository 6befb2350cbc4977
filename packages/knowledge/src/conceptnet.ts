import { readLines } from '@adduce/files';
import { InputError } from '@adduce/verdict';
import type { Triple } from './build.js';

/** The usual merging into 17 relations, less `HasContext`. Those marked `<` point the other way. */
const GROUPS = [
  'Antonym DistinctFrom',
  'AtLocation LocatedNear',
  'CapableOf',
  'Causes CausesDesire <MotivatedByGoal',
  'CreatedBy',
  'Desires',
  'HasProperty',
  'HasSubevent HasFirstSubevent HasLastSubevent HasPrerequisite Entails MannerOf',
  'IsA InstanceOf DefinedAs',
  'MadeOf',
  'NotCapableOf',
  'NotDesires',
  'PartOf <HasA',
  'ReceivesAction',
  'RelatedTo SimilarTo Synonym',
  'UsedFor',
].map((group) => group.split(' '));

const MERGED = new Map(
  GROUPS.flatMap((names) =>
    names.map((name) => [`/r/${name.replace('<', '')}`, { relation: names[0], reversed: name.startsWith('<') }]),
  ),
);
const ENGLISH = '/c/en/';

/** Streams the edges of ConceptNet's assertions file that are English at both ends. Word senses are merged. */
export async function* readConceptNet(path: string): AsyncGenerator<Triple> {
  for await (const { first, lines } of readLines(path)) {
    for (const [index, line] of lines.entries()) {
      const fields = line.split('\t');
      if (fields.length !== 5 && !line.trim()) continue;
      if (fields.length !== 5)
        throw malformed(path, first + index, `it has ${fields.length} of the 5 tab-separated fields`);
      if (!fields[2].startsWith(ENGLISH) || !fields[3].startsWith(ENGLISH)) continue;
      const merged = MERGED.get(fields[1]);
      if (!merged) continue;
      const weight = Number(/"weight": *([^,}]+)[,}]/.exec(fields[4])?.[1]);
      if (Number.isNaN(weight)) throw malformed(path, first + index, 'it has no weight');
      const [start, end] = [fields[2], fields[3]].map((uri) => uri.split('/', 4)[3]);
      const [from, to] = merged.reversed ? [end, start] : [start, end];
      if (weight > 0) yield { from, relation: merged.relation, to, weight };
    }
  }
}

function malformed(path: string, line: number, cause: string): InputError {
  return new InputError(`Line ${line} of ${path} is not a ConceptNet assertion: ${cause}.`);
}
