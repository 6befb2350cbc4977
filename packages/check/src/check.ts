import type { Table } from '@adduce/tables';
import { periods } from '@adduce/text';
import { InputError, type Item, MAX_CLAIM_LENGTH, type Passage, type Result, type Verifier } from '@adduce/verdict';
import type { Aside } from './asides.js';
import { indexPassages, matchDocuments, type PassageIndex } from './match-documents.js';
import { matchTables } from './match-tables.js';
import { withPeriod } from './period.js';
import { readInContext, type Statement } from './read.js';
import { type Format, splitText } from './split.js';
import { withRow } from './subject.js';
import { type NamedTable, profileOf, type TableProfile } from './table-profile.js';
import { termsOf } from './terms.js';

export interface CheckOptions {
  tables?: readonly (Table | NamedTable)[];
  tableVerifier?: Pick<Verifier<Table>, 'verifyAll'>;
  documents?: readonly Passage[];
  documentVerifier?: Pick<Verifier<{ passages: readonly Passage[] }>, 'verifyAll'>;
  format?: Format;
}

export type Exemption = Aside | 'waived' | 'unrelated';

/** `id` counts sentences from 1, and `claim` is the sentence as written, without its markup. */
export interface CheckedSentence extends Result {
  line: number;
  /** What was verified, where that is not the sentence as written. */
  reading?: string;
  /** The table or document that gave the verdict. Missing where no verifier was asked. */
  source?: string;
  /** Why the sentence can't fail a gate. */
  exempt?: Exemption;
}

/** One reading of a sentence, to be verified against a table or, with none, against the documents. */
interface Trial {
  claim: string;
  table?: Table;
  source: string;
  score: number;
}

const REASONS: Record<Exemption, string> = {
  waived: 'A comment waives it.',
  opinion: 'It is an opinion.',
  plan: 'It is a plan or a forecast.',
  question: 'It is a question.',
  signpost: 'It only points to something else.',
  unrelated: 'It states no figure, and no evidence bears on it.',
};

/** Checks every sentence of a Markdown or plain text, and gives a result for each, in order. */
export async function checkText(text: string, options: CheckOptions): Promise<CheckedSentence[]> {
  checkOptions(options);
  const { tables = [], documents = [], tableVerifier, documentVerifier } = options;
  const sentences = splitText(text, options);
  const profiles = tables.map((each, at) => {
    const named = 'table' in each ? each : { table: each };
    return profileOf({ ...named, name: named.name ?? `table ${at + 1}` });
  });
  const index = indexPassages(documents);
  const statements = readInContext(
    sentences,
    (key) => index.has(key) || profiles.some(({ weights }) => weights.has(key)),
  );
  const trials = statements.map((statement) => trialsOf(statement, profiles, index));

  const results = new Map<Trial, Result>();
  async function run<Source>(
    verifier: Pick<Verifier<Source>, 'verifyAll'> | undefined,
    sourceOf: (trial: Trial) => Source | undefined,
  ) {
    const own = trials.flat().filter(sourceOf);
    if (!verifier || !own.length) return;
    const items = own.map((trial) => ({ claim: trial.claim, source: sourceOf(trial) }) as Item<Source>);
    let at = 0;
    for await (const result of verifier.verifyAll(items)) results.set(own[at++], result);
    if (at !== own.length) throw new Error(`checkText: a verifier gave ${at} results for ${own.length} claims.`);
  }
  const passages = { passages: documents };
  await run(tableVerifier, ({ table }) => table);
  await run(documentVerifier, ({ table }) => (table ? undefined : passages));

  return statements.map((statement, at) => {
    const tried = trials[at].map((trial) => ({ ...trial, result: results.get(trial) as Result }));
    const outcome = tried.length ? settle(statement, tried) : unchecked(statement, tables.length ? 'table' : 'text');
    return { ...outcome, id: at + 1, claim: statement.text, line: statement.line };
  });
}

function checkOptions({ tables = [], documents = [], tableVerifier, documentVerifier }: CheckOptions = {}): void {
  if (!Array.isArray(tables) || !Array.isArray(documents))
    throw new InputError('"tables" and "documents" must be lists.');
  if (!tables.length && !documents.length)
    throw new InputError('There is no table or document to check the text against.');
  const badTable = tables.findIndex((each) => !(each?.table ?? each)?.kind);
  if (badTable >= 0) throw new InputError(`Table ${badTable + 1} is not a table; make it with createTable.`);
  const badPassage = documents.findIndex((each) => typeof each?.text !== 'string' || typeof each.source !== 'string');
  if (badPassage >= 0) throw new InputError(`Document ${badPassage + 1} needs a "text" and a "source".`);
  if (tables.length && !tableVerifier) throw new InputError('Tables need a "tableVerifier".');
  if (documents.length && !documentVerifier) throw new InputError('Documents need a "documentVerifier".');
}

function trialsOf(statement: Statement, profiles: TableProfile[], index: PassageIndex): Trial[] {
  const { claim, line, headings, period, waived, aside } = statement;
  if (waived || aside || claim.length > MAX_CLAIM_LENGTH) return [];
  const terms = termsOf(claim);
  const own = periods(claim);
  const place = { line, headings, periods: own.length || !period ? own : [period] };
  const trials: Trial[] = matchTables(terms, place, profiles).map(({ profile, score }) => {
    const reading = withPeriod(withRow(claim, headings, profile), period, profile.series);
    return {
      claim: reading.length > MAX_CLAIM_LENGTH ? claim : reading,
      table: profile.table,
      source: profile.name,
      score,
    };
  });
  const found = matchDocuments(terms, index);
  return found ? [...trials, { claim, source: found.passage.source, score: found.score }] : trials;
}

/**
 * Keeps the trial that settles the sentence. Of two that do, the better match wins; and where they match alike, the sentence
 * is taken to be about the one that supports it.
 */
function settle({ text }: Statement, tried: (Trial & { result: Result })[]) {
  const is = (verdict: string, { result }: { result: Result }) => Number(result.verdict === verdict);
  const [{ result, claim, source, table }] = tried.sort(
    (a, b) => is('unknown', a) - is('unknown', b) || b.score - a.score || is('supported', b) - is('supported', a),
  );
  const cited = table ? undefined : result.evidence.find((item) => item.type === 'fact')?.source;
  return { ...result, source: cited ?? source, ...(claim !== text && { reading: claim }) };
}

function unchecked({ text, claim, waived, aside }: Statement, basis: Result['basis']) {
  const isLong = claim.length > MAX_CLAIM_LENGTH;
  const exempt: Exemption | undefined = waived
    ? 'waived'
    : (aside ?? (isLong || termsOf(claim).hasFigure ? undefined : 'unrelated'));
  const fault = isLong
    ? `It has over ${MAX_CLAIM_LENGTH} characters.`
    : 'It states a figure, and no evidence bears on it.';
  return {
    verdict: 'unknown' as const,
    confidence: 1,
    probabilities: { supported: 0, refuted: 0, unknown: 1 },
    basis,
    reason: exempt ? REASONS[exempt] : fault,
    evidence: [],
    ...(exempt ? { exempt } : claim !== text && { reading: claim }),
  };
}
