import { countBreaks, sentences } from '@adduce/text';
import type { Passage } from '@adduce/verdict';

export type Passages = Iterable<Passage> | AsyncIterable<Passage>;

interface Span {
  start: number;
  end: number;
  words: number;
}

const MOST_WORDS = 100;

/** Cuts passages to 100 words at most, at sentence ends, and mends the sentences that a corpus broke across its rows. */
export async function* cutPassages(passages: Passages): AsyncGenerator<Passage> {
  let held: Passage | undefined;
  let previous = '';
  for await (const passage of passages) {
    if (!passage.text.trim()) continue;
    let whole = passage;
    if (held && isNextRow(held, passage) && breaksSentence(previous, passage.text)) {
      whole = { ...held, text: `${held.text.trimEnd()}\n${passage.text}` };
    } else if (held) yield held;
    const pieces = cut(whole);
    held = pieces.pop();
    previous = passage.text;
    yield* pieces;
  }
  if (held) yield held;
}

function isNextRow(first: Passage, next: Passage): boolean {
  if (!first.title || first.line === undefined) return false;
  if (first.title !== next.title || first.source !== next.source || first.page !== next.page) return false;
  return next.line === first.line + countBreaks(first.text.trimEnd()) + 1;
}

function breaksSentence(before: string, after: string): boolean {
  // A short row, such as a list's item, ended where it did by choice.
  if (countWords(before) < 0.8 * MOST_WORDS) return false;
  const tail = before.trimEnd().slice(-40);
  return !sentences(`${tail}\n${after.slice(0, 40)}`).some(({ end }) => end === tail.length);
}

function cut(passage: Passage): Passage[] {
  const { text } = passage;
  if (countWords(text) <= MOST_WORDS) return [passage];
  const packed: Span[] = [];
  for (const span of spansOf(text)) {
    const last = packed.at(-1);
    if (last && last.words + span.words <= MOST_WORDS) {
      last.end = span.end;
      last.words += span.words;
    } else packed.push(span);
  }

  let { line } = passage;
  let counted = 0;
  return packed.map(({ start, end }) => {
    const piece = { ...passage, text: text.slice(start, end) };
    if (line === undefined) return piece;
    line += countBreaks(text.slice(counted, start));
    counted = start;
    return { ...piece, line };
  });
}

/** The sentences, with any that is too long cut by words. */
function* spansOf(text: string): Generator<Span> {
  for (const { text: sentence, start, end } of sentences(text)) {
    const words = countWords(sentence);
    if (words <= MOST_WORDS) yield { start, end, words };
    else {
      for (const { 0: run, index } of sentence.matchAll(new RegExp(`\\S+(?:\\s+\\S+){0,${MOST_WORDS - 1}}`, 'g'))) {
        yield { start: start + index, end: start + index + run.length, words: countWords(run) };
      }
    }
  }
}

function countWords(text: string): number {
  const word = /\S+/g;
  let count = 0;
  while (word.test(text)) count++;
  return count;
}
