import { lemmasOf, words } from '@adduce/text';
import { conceptName, degreeOf, findConcept, type Knowledge, nameOf } from './knowledge.js';

export interface Link {
  concept: number;
  name: string;
  /** UTF-16 offsets of the mention. */
  start: number;
  end: number;
}

const MOST_WORDS = 4;

/** The concepts that a text mentions, in its order. Longer mentions are taken first, and none overlap. */
export function linkConcepts(knowledge: Knowledge, text: string): Link[] {
  const found = words(text);
  const forms = found.map((word) => lemmasOf(word.text));
  const joinsNext = found.map(({ end }, at) => /^[\s-]*$/.test(text.slice(end, found[at + 1]?.start)));
  const taken = found.map(() => false);
  const links: Link[] = [];

  for (let size = MOST_WORDS; size > 0; size--) {
    for (let first = 0, last = size - 1; last < found.length; first++, last++) {
      if (found[first].stop || found[last].stop) continue;
      if (taken.slice(first, last + 1).includes(true) || joinsNext.slice(first, last).includes(false)) continue;
      const concept = bestConcept(knowledge, forms.slice(first, last + 1));
      if (concept === undefined) continue;
      taken.fill(true, first, last + 1);
      links.push({ concept, name: nameOf(knowledge, concept), start: found[first].start, end: found[last].end });
    }
  }
  return links.sort((a, b) => a.start - b.start);
}

/** A graph may know both "whales" and "whale", and the one with more edges has more to say. */
function bestConcept(knowledge: Knowledge, forms: string[][]): number | undefined {
  const phrases = forms.reduce((starts, word) => starts.flatMap((start) => word.map((form) => `${start} ${form}`)));
  const known = phrases.flatMap((phrase) => findConcept(knowledge, conceptName(phrase)) ?? []);
  return known.sort((a, b) => degreeOf(knowledge, b) - degreeOf(knowledge, a))[0];
}
