import { InputError, type Passage } from '@adduce/verdict';
import { readDocument } from './documents/formats.js';
import { walk } from './documents/walk.js';

export interface DocumentOptions {
  /** Hears of each entry of a folder that is left out. Without it, such an entry is an error. */
  onSkip?(path: string, reason: string): void;
}

/** Streams the passages of files and folders, in the order given, and by name within a folder. */
export async function* readDocuments(paths: string[], { onSkip }: DocumentOptions = {}): AsyncGenerator<Passage> {
  for await (const { path, isNamed, error } of walk(paths)) {
    let count = 0;
    try {
      if (error) throw error;
      for await (const passage of await readDocument(path)) {
        count++;
        yield passage;
      }
      if (count === 0) throw new InputError(`The file "${path}" has no text.`);
    } catch (cause) {
      if (isNamed || !onSkip || !(cause instanceof InputError)) throw cause;
      // A streamed file can fail part of the way through.
      const kept = count === 1 ? 'passage was' : `${count} passages were`;
      onSkip(path, count === 0 ? cause.message : `${cause.message} Only its first ${kept} read.`);
    }
  }
}
