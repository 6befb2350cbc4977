import type { Span, Table } from '@adduce/tables';
import type { Word } from '@adduce/text';
import { sharedWords } from './find.js';

/** A caption, header or cell that holds keypoints. */
export interface KeypointPlace extends Pick<Span, 'role' | 'row' | 'column'> {
  text: string;
  /** The keypoints, with offsets into `text`. */
  words: Word[];
}

export interface Keypoints {
  claim: Word[];
  table: KeypointPlace[];
}

/** The words of a claim that a table also has, and the places in the table that hold them. */
export function labelKeypoints(claim: string, table: Table): Keypoints {
  const places: Omit<KeypointPlace, 'words'>[] = [
    { role: 'caption', text: table.caption ?? '' },
    ...table.header.map((text, column) => ({ role: 'header' as const, column, text })),
    ...table.rows.flatMap((cells, row) => cells.map((text, column) => ({ role: 'cell' as const, row, column, text }))),
  ];
  const shared = sharedWords(
    claim,
    places.map((place) => place.text),
  );
  return {
    claim: shared.claim,
    table: shared.texts.flatMap((words, i) => (words.length > 0 ? [{ ...places[i], words }] : [])),
  };
}
