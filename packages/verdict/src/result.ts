export const VERDICTS = ['supported', 'refuted', 'unknown'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** A table cell. `row` and `column` count from 0 in the data rows of the whole table; `address` is a spreadsheet's. */
export interface CellEvidence {
  type: 'cell';
  row: number;
  column: number;
  address: string;
  text: string;
  weight: number;
}

/** A value worked out from cells, beside the value that the claim states. */
export interface DerivedEvidence {
  type: 'derived';
  text: string;
  computed: number | string;
  claimed: number | string;
  cells: { row: number; column: number }[];
  /** How many cells were cut from a long list. */
  cellsCut?: number;
}

/** A stretch of a document, such as a paragraph. */
export interface Passage {
  /** It keeps its line breaks, so that the line of each of its sentences can be counted from `line`. */
  text: string;
  /** What it is about: its article, or the headings above it. */
  title?: string;
  /** Its file, or another name for where it is from. */
  source: string;
  /** Where it starts, from 1. */
  line?: number;
  page?: number;
}

/** A sentence or two of a document. `source` is its file, with the line or page where there is one. */
export interface FactEvidence {
  type: 'fact';
  text: string;
  source: string;
  weight: number;
  /** The article or the headings that it was read under, if any. */
  title?: string;
}

/** An edge of a knowledge graph. */
export interface EdgeEvidence {
  type: 'edge';
  from: string;
  relation: string;
  to: string;
  weight: number;
}

export type Evidence = CellEvidence | DerivedEvidence | FactEvidence | EdgeEvidence;

export interface Result {
  id?: string | number;
  claim: string;
  verdict: Verdict;
  /** The verdict's probability. */
  confidence: number;
  probabilities: Record<Verdict, number>;
  basis: 'table' | 'text' | 'commonsense';
  /** Why the verdict is `unknown`, or that nothing was found for one by common sense. */
  reason?: string;
  /** For `unknown`, the part of the claim that went unchecked, where that is known. */
  unchecked?: string;
  /** Set where the model's verdict is not the one that the `derived` evidence gives. */
  overruled?: boolean;
  /** Weightiest first. */
  evidence: Evidence[];
  /** How many weaker pieces of evidence were cut from a long list. */
  evidenceCut?: number;
  /** Where a table was too long for the model: the rows and columns that it read. */
  pruned?: { rows: number[]; columns: number[] };
}

export interface Item<Source> {
  id?: string | number;
  claim: string;
  source: Source;
}

export interface Verifier<Source> {
  verify(claim: string, source: Source): Promise<Result>;
  /** Verifies in batches, and yields results in the items' order. */
  verifyAll(items: AsyncIterable<Item<Source>> | Iterable<Item<Source>>): AsyncIterable<Result>;
}
