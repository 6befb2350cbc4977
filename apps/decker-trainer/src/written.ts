import { readdir, readFile } from 'node:fs/promises';
import { versionsOf } from '@adduce/datasets';
import { pickFacts } from '@adduce/facts';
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
const SHARES = { titled: 0.7, distracted: 0.1 };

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

/**
 * Each claim comes with evidence for it and against it, so nothing can be learnt from the claim alone. It also comes with
 * only other sentences of its document, since beside the evidence those could vote with it and go unpunished.
 */
export function writtenPairs({ title, entries }: WrittenDocument, next: () => number): Pair[] {
  const any = <T>(items: T[]) => items[Math.floor(next() * items.length)];
  function pair(claim: string, texts: string[], label: Verdict): Pair {
    const shared = { source: 'written', ...(next() < SHARES.titled && { title }) };
    return { claim, label, passages: texts.map((text) => ({ ...shared, text })) };
  }

  return entries.flatMap((entry) => {
    /** The other entry that is most like the claim, and one at random. */
    function distractors(claim: string): string[] {
      const others = entries.flatMap((other) =>
        other === entry ? [] : { text: any(other.evidence), source: 'written' },
      );
      return others.length ? [...new Set([pickFacts(claim, others, { count: 1 })[0].text, any(others).text])] : [];
    }
    const beside = (claim: string, evidence: string, label: Verdict) =>
      pair(claim, [evidence, ...(next() < SHARES.distracted ? distractors(claim).slice(0, 1) : [])], label);

    const [first, second, silent] = entry.evidence;
    const settled = entry.claims.flatMap((claims) => {
      const stray = any(claims);
      return [
        beside(claims[0], first, 'supported'),
        beside(claims[0], second, 'refuted'),
        beside(claims[1], second, 'supported'),
        beside(claims[1], first, 'refuted'),
        ...(silent ? [beside(any(claims), silent, 'unknown')] : []),
        ...(entries.length > 1 ? [pair(stray, distractors(stray), 'unknown')] : []),
      ];
    });
    return [
      ...settled,
      ...entry.unsettled.map((claim) =>
        pair(claim, [any([first, second]), ...distractors(claim).slice(-1)], 'unknown'),
      ),
    ];
  });
}
