import type { Passage } from '@adduce/verdict';

/** DPR's name for a passage's text, and Pyserini's. */
export const TEXT_FIELDS = ['text', 'contents'];

/** The passage of a corpus's record, unless it is blank. */
export function recordPassage(text: string, title: string, source: string, line: number): Passage | undefined {
  const passage: Passage = { text: text.trimEnd(), source, line };
  if (title.trim()) passage.title = title.trim();
  return passage.text ? passage : undefined;
}
