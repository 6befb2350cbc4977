import { type Claim, maskOf, type Token } from './claim.js';
import type { ValueLink } from './link-values.js';

/** What follows one of these is a cause, which no figure shows. */
const CAUSE =
  /\b(?:because|(?<!(?:is|are|was|were|not|amounts?|be) )due to|owing to|thanks to|caused by|driven by|as a result of|on the back of|attribut\w+ to|fuell?ed by|helped by|boosted by|in response to)\b/i;

/** And so is what comes before one of these. */
const CAUSED =
  /\b(?:(?:is|are|was|were) (?:responsible for|what|to blame|the reason|why)|caused|drove|led to|explains?|explained|prompted)\b/;

export function phraseOfCause(text: string): { phrase: string; start: number; end: number } | undefined {
  const marker = CAUSE.exec(text);
  if (!marker) return undefined;
  const [phrase] = text.slice(marker.index).split(/[,;]|\.?$/);
  return { phrase, start: marker.index + marker[0].length, end: marker.index + phrase.length };
}

/** The cause that a claim gives, unless cells hold it, as they may in a column of reasons. */
export function causeOf({ text, lower, tokens }: Claim, values: ValueLink[], strangers: Token[]): string | undefined {
  const marked = phraseOfCause(text);
  if (marked) {
    const inside = maskOf(tokens.filter(({ start }) => start > marked.start && start < marked.end));
    return values.reduce((mask, { words }) => mask & ~words, inside) ? marked.phrase : undefined;
  }
  const end = CAUSED.exec(lower)?.index ?? 0;
  const subject = tokens.filter(({ bit, start, polarity }) => bit && start < end && !polarity);
  return subject.length && subject.every((token) => strangers.includes(token)) ? text.slice(0, end).trim() : undefined;
}
