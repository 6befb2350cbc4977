import { InputError, type Passage } from '@adduce/verdict';

/** Interprets a claim's `context` field: a text, or a list of texts, which a CSV cell holds as JSON. */
export function contextPassages(field: unknown): Passage[] | undefined {
  const texts: unknown[] = [(typeof field === 'string' && listIn(field)) || (field ?? [])].flat();
  const passages: Passage[] = [];
  // Lines run on through a list, as if each text began a line.
  let line = 1;
  for (const item of texts) {
    if (typeof item !== 'string') throw new InputError('The context must be text, or a list of texts.');
    const text = item.replace(/\r\n?/g, '\n');
    if (text.trim()) passages.push({ text, source: 'context', line });
    line += text.split('\n').length;
  }
  return passages.length > 0 ? passages : undefined;
}

function listIn(text: string): unknown[] | undefined {
  try {
    return /^\s*\[\s*["\]]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
