import { countBreaks, type Sentence, sentences, words } from '@adduce/text';
import type { Passage } from '@adduce/verdict';

/** A sentence or two of a passage, with its own `line`. */
export type Fact = Passage;

export interface PickOptions {
  count?: number;
  /** A longer sentence is read in overlapping parts, and two that would be longer together are not joined. */
  mostWords?: number;
}

interface Candidate extends Sentence {
  passage: Passage;
  /** Its number among its passage's sentences. */
  position: number;
  line?: number;
  size: number;
  keys: Set<string>;
  titleKeys: Set<string>;
}

/** A sentence that starts so is about something in the one before. */
const REFERS_BACK = /^(?:It|Its|They|Their|This|These|That|Those|Such|He|She|His|Her|Otherwise|After that)\b/;
/** So is one that leaves out what was done: "Painting does not.", "The board declined." */
const ELLIPTICAL = /\b(?:not|agreed|declined|refused|carried|approved|rejected|defeated|deferred)(?: \w+ly)?[.,]/;
/** Added to a word's rarity. A name is what a claim is about, even where every candidate has it. */
const [LEAST_WEIGHT, NAME_WEIGHT] = [0.2, 1.5];
/** A second sentence is joined to the best if it adds this share of the claim's weight. */
const WORTH_JOINING = 0.2;

/** The facts that share most with a claim, best first. Rare words count most, and a title counts for each of its sentences. */
export function pickFacts(claim: string, passages: readonly Passage[], options: PickOptions = {}): Fact[] {
  const { count = 5, mostWords = 70 } = options;
  const candidates = passages.flatMap((passage) => candidatesOf(passage, mostWords));
  const has = ({ keys, titleKeys }: Candidate, key: string) => keys.has(key) || titleKeys.has(key);
  const names = keysOf(claim.match(/(?<=\s)\p{Lu}\S*/gu)?.join(' ') ?? '');
  const terms = [...keysOf(claim)].map((key) => {
    const holders = candidates.reduce((sum, each) => sum + Number(has(each, key)), 0);
    return {
      key,
      weight: Math.log((candidates.length + 1) / (holders + 0.5)) + (names.has(key) ? NAME_WEIGHT : LEAST_WEIGHT),
    };
  });
  const weigh = (holds: (key: string) => boolean) =>
    terms.reduce((sum, { key, weight }) => sum + (holds(key) ? weight : 0), 0);
  const ranked = candidates
    .map((each) => ({ each, score: weigh((key) => has(each, key)) / (1 + each.size / 200) }))
    .sort((a, b) => b.score - a.score)
    .map(({ each }) => each);

  function partnerOf(sentence: Candidate): Candidate | undefined {
    const refersBack = sentence.position > 0 && (REFERS_BACK.test(sentence.text) || ELLIPTICAL.test(sentence.text));
    const all = candidatesOf(sentence.passage, mostWords);
    const sequel = all[sentence.position + 1];
    if (!refersBack && sequel && ELLIPTICAL.test(sequel.text) && sequel.size + sentence.size <= mostWords)
      return sequel;
    if (!refersBack && sentence !== ranked[0]) return undefined;
    const others = (refersBack ? all.slice(Math.max(0, sentence.position - 1), sentence.position) : all).filter(
      ({ start, end, size }) => (end <= sentence.start || start >= sentence.end) && size + sentence.size <= mostWords,
    );
    if (refersBack) return others[0];
    const adds = (other: Candidate) => weigh((key) => other.keys.has(key) && !has(sentence, key));
    const best = others.sort((a, b) => adds(b) - adds(a))[0];
    return best && adds(best) > WORTH_JOINING * weigh(() => true) ? best : undefined;
  }

  const facts = new Map<string, Fact>();
  // A sentence that was read with its sequel is not read again alone, where it might say the opposite.
  const joined = new Set<Candidate | undefined>();
  for (const sentence of ranked) {
    if (facts.size >= count) break;
    if (joined.has(sentence)) continue;
    const partner = partnerOf(sentence);
    joined.add(partner);
    const fact = factOf(partner ? [sentence, partner].sort((a, b) => a.start - b.start) : [sentence]);
    const key = `${fact.title}\n${fact.text}`;
    if (!facts.has(key)) facts.set(key, fact);
  }
  return [...facts.values()];
}

/** A passage's first sentence, which in an article says what its subject is. */
export function openingOf(passage: Passage, { mostWords = 70 }: PickOptions = {}): Fact[] {
  return candidatesOf(passage, mostWords)
    .slice(0, 1)
    .map((sentence) => factOf([sentence]));
}

function factOf([first, second]: Candidate[]): Fact {
  const { passage, line } = first;
  const gap = second && second.position > first.position + 1 ? ' … ' : ' ';
  const text = (second ? first.text + gap + second.text : first.text).replace(/\s+/g, ' ');
  return { ...passage, text, ...(line && { line }) };
}

/** Words that start alike are often related in ways that a stemmer leaves apart, as "approve" and "approval" are. */
function keysOf(text: string): Set<string> {
  return new Set(words(text).flatMap(({ key, stop }) => (stop ? [] : /^\d/.test(key) ? key : key.slice(0, 5))));
}

const analysed = new WeakMap<Passage, { text: string; title?: string; mostWords: number; found: Candidate[] }>();

/** A passage is analysed once, for all its claims. */
function candidatesOf(passage: Passage, mostWords: number): Candidate[] {
  const { text, title } = passage;
  const known = analysed.get(passage);
  if (known?.text === text && known.title === title && known.mostWords === mostWords) return known.found;
  const titleKeys = keysOf(title ?? '');
  let [line, counted] = [passage.line, 0];
  function lineAt(start: number): number | undefined {
    line &&= line + countBreaks(text.slice(counted, start));
    counted = start;
    return line;
  }
  const found = sentences(text)
    .flatMap((sentence) => partsOf(sentence, mostWords))
    .map((part, position) => ({
      ...part,
      passage,
      position,
      line: lineAt(part.start),
      titleKeys,
      keys: keysOf(part.text),
    }));
  analysed.set(passage, { text, title, mostWords, found });
  return found;
}

function partsOf(sentence: Sentence, mostWords: number): (Sentence & { size: number })[] {
  const spans = [...sentence.text.matchAll(/\S+/g)];
  const spare = Math.max(0, spans.length - mostWords);
  const steps = Math.ceil(spare / (mostWords / 2));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const first = step && Math.round((spare * step) / steps);
    const part = spans.slice(first, first + mostWords);
    const [from, to] = [part[0].index, part[part.length - 1].index + part[part.length - 1][0].length];
    return {
      text: sentence.text.slice(from, to),
      start: sentence.start + from,
      end: sentence.start + to,
      size: part.length,
    };
  });
}
