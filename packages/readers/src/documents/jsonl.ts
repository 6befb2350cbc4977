import { readJsonLines } from '@adduce/files';
import { InputError, type Passage } from '@adduce/verdict';
import { recordPassage, TEXT_FIELDS } from './record.js';

/** Streams one passage a line: `text` or `contents`, and optionally `title`. */
export async function* readJsonl(path: string): AsyncGenerator<Passage> {
  for await (const { line, fields } of readJsonLines(path)) {
    const texts = TEXT_FIELDS.map((name) => fields.get(name)).filter((value) => typeof value === 'string');
    if (texts.length === 0) throw new InputError(`${path}: Line ${line} has no text named "text" or "contents".`);
    const title = fields.get('title') ?? '';
    if (typeof title === 'object') throw new InputError(`${path}: Line ${line} has a title that is not text.`);
    // An escaped break is not a line of the file, so it must not be counted as one.
    const text = (texts.find(Boolean) ?? '').replace(/[\r\n]+/g, ' ');
    const passage = recordPassage(text, String(title), path, line);
    if (passage) yield passage;
  }
}
