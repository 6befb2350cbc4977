import { readdir, readFile } from 'node:fs/promises';
import { versionsOf } from '@adduce/datasets';
import { pickFacts } from '@adduce/facts';
import { sentences } from '@adduce/text';
import type { Passage, Verdict } from '@adduce/verdict';

/** A claim with the text that it is to be judged by. */
export interface Pair {
  claim: string;
  passages: Passage[];
  label: Verdict;
}

/** `evidence` has two versions that contradict each other, and perhaps a third that settles neither; each claim has two. */
interface Entry {
  evidence: string[];
  claims: string[][];
  unsettled: string[];
}

export interface WrittenDocument {
  title: string;
  entries: Entry[];
}

const FOLDER = new URL('../data/', import.meta.url);
const SHARES = { titled: 0.65, distracted: 0.6, evidenceMissing: 0.25 };

/** The documents in data/, whose README gives their format. */
export async function readWritten(): Promise<WrittenDocument[]> {
  const files = (await readdir(FOLDER)).filter((name) => name.endsWith('.txt')).sort();
  const texts = await Promise.all(files.map((name) => readFile(new URL(name, FOLDER), 'utf8')));
  return texts.flatMap(parseWritten);
}

export function parseWritten(text: string): WrittenDocument[] {
  const documents: WrittenDocument[] = [];
  for (const line of text.split(/\r?\n/).filter(Boolean)) {
    const versions = versionsOf(line.slice(2));
    const entries = documents.at(-1)?.entries;
    const entry = entries?.at(-1);
    if (line[0] === '#') documents.push({ title: versions[0], entries: [] });
    else if (line[0] === '>' && entries && versions.length > 1)
      entries.push({ evidence: versions, claims: [], unsettled: [] });
    else if (line[0] === '=' && entry && versions.length === 2) entry.claims.push(versions);
    else if (line[0] === '?' && entry && versions.length === 1) entry.unsettled.push(versions[0]);
    else throw new Error(`@adduce/decker-trainer: this line of written pairs is malformed: ${line}`);
  }
  return documents;
}

/** Each claim comes with evidence for it and against it, so nothing can be learnt from the claim alone. */
export function writtenPairs({ title, entries }: WrittenDocument, next: () => number): Pair[] {
  const any = <T>(items: T[]) => items[Math.floor(next() * items.length)];
  return entries.flatMap((entry) => {
    function pair(claim: string, evidence: string | undefined, label: Verdict): Pair {
      const shared = { source: 'written', ...(next() < SHARES.titled && { title }) };
      const others = entries
        .filter((other) => other !== entry)
        .map((other) => ({ ...shared, text: any(other.evidence) }));
      // Each sentence costs an encoding, so a pair has two at most.
      const hasRoom = !evidence || (sentences(evidence).length === 1 && next() < SHARES.distracted);
      const distractors = hasRoom
        ? pickFacts(claim, others, { count: 1 }).filter(({ text }) => !evidence || sentences(text).length === 1)
        : [];
      return { claim, label, passages: [...(evidence ? [{ ...shared, text: evidence }] : []), ...distractors] };
    }
    const [first, second, silent] = entry.evidence;
    const settled = entry.claims.flatMap((claims) => [
      pair(claims[0], first, 'supported'),
      pair(claims[0], second, 'refuted'),
      pair(claims[1], second, 'supported'),
      pair(claims[1], first, 'refuted'),
      ...(silent ? [pair(any(claims), silent, 'unknown')] : []),
      ...(entries.length > 1 && next() < SHARES.evidenceMissing ? [pair(any(claims), undefined, 'unknown')] : []),
    ]);
    return [...settled, ...entry.unsettled.map((claim) => pair(claim, any([first, second]), 'unknown'))];
  });
}
