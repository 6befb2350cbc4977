import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { type FailOn, fails } from '@adduce/check';
import { printable } from '@adduce/command';
import { type Claim, readClaims } from '@adduce/datasets';
import type { VerifierOptions as ModelOptions, Sources } from '@adduce/decker';
import type { Target } from '@adduce/engine/run';
import { type Outcome, renderClaims, renderResult } from '@adduce/report';
import type { Table } from '@adduce/tables';
import { checkClaim, InputError, type Item, type Result, type Verifier } from '@adduce/verdict';
import { describeBriefly, describeResult } from './describe.js';
import { type EvidenceFlags, namesText, openEvidence } from './evidence.js';
import { verifyInOrder } from './in-order.js';
import { jsonLine } from './json.js';
import { openReport } from './report-file.js';

export interface VerifyOptions extends Omit<EvidenceFlags, 'retrieval'>, ModelOptions {
  claims?: string;
  tolerance?: number;
  json?: boolean;
  report?: string;
  failOn?: FailOn;
}

type Load<Source> = (
  options: ModelOptions & Pick<VerifyOptions, 'tolerance'>,
) => Promise<Verifier<Source> & { target: Target }>;

/** What the command needs of the process around it. */
export interface Host {
  loadLka: Load<Table>;
  loadDecker: Load<Sources>;
  stdout: Writable & { columns?: number };
  stderr: Writable;
  /** Called as soon as the code is known, so that it holds if the reader of stdout leaves early. */
  setExitCode(code: 1 | 2): void;
}

export async function verify(claim: string | undefined, options: VerifyOptions, host: Host): Promise<void> {
  if (options.claims === undefined) return verifyOne(claim, options, host);
  if (claim !== undefined) throw new InputError('Give either a claim or --claims, not both.');
  return verifyFile(options.claims, options, host);
}

async function verifyOne(claim: string | undefined, options: VerifyOptions, host: Host): Promise<void> {
  if (claim === undefined) throw new InputError('Give a claim to check, or a file of them with --claims.');
  checkClaim(claim);
  if (options.table === undefined && (options.kind ?? options.caption) !== undefined)
    throw new InputError('--kind and --caption describe a table; name it with --table FILE.');
  const save = options.report !== undefined && (await openReport(options.report, options));
  const { table, sources } = await openEvidence(options, (line) => host.stderr.write(`${line}\n`));
  const [result] = await claimsVerifier(sources, options, host)([{ claim, table }]);
  if (fails(result, options.failOn)) host.setExitCode(1);
  if (save) await save(renderResult(result, table));
  await writeLine(
    host.stdout,
    options.json ? jsonLine(result) : describeResult(result, table, host.stdout.columns, hasKnowledge(sources)),
  );
}

async function verifyFile(path: string, options: VerifyOptions, host: Host): Promise<void> {
  const save = options.report !== undefined && (await openReport(options.report, options));
  const outcomes = verifyLines(path, options, host);
  if (save) return save(await renderClaims(outcomes, { title: path }));
  for await (const _ of outcomes);
}

/** Prints each line's result or error, and then yields it for a report. */
async function* verifyLines(path: string, options: VerifyOptions, host: Host): AsyncGenerator<Outcome> {
  const { kind, caption, json } = options;
  const { table, sources } = await openEvidence(options, (line) => host.stderr.write(`${line}\n`));
  const claims = readClaims(path, { table, kind, caption, evidenceOptional: namesText(options) || 'unless-blank' });
  // Outcomes come one a line and in order, so a queue pairs each with its table.
  const tables: (Table | undefined)[] = [];
  async function* noteTables() {
    for await (const line of claims) {
      tables.push('error' in line ? undefined : line.table);
      yield line;
    }
  }
  let total = 0;
  let bad = 0;
  for await (const outcome of verifyInOrder(noteTables(), claimsVerifier(sources, options, host))) {
    total++;
    if ('error' in outcome) {
      bad++;
      host.setExitCode(2);
      await (json ? writeLine(host.stdout, jsonLine(outcome)) : writeLine(host.stderr, printable(outcome.error)));
    } else {
      if (bad === 0 && fails(outcome, options.failOn)) host.setExitCode(1);
      await writeLine(host.stdout, json ? jsonLine(outcome) : describeBriefly(outcome, hasKnowledge(sources)));
    }
    const own = tables.shift();
    yield 'error' in outcome ? outcome : { result: outcome, table: own };
  }
  if (bad > 0) await writeLine(host.stderr, `${bad} of ${total} claims could not be checked.`);
}

const hasKnowledge = ({ passages, index, graph }: Sources) => Boolean(passages ?? index ?? graph);

/** Sends each claim with a table to LKA, and the rest to Decker. */
function claimsVerifier(sources: Sources, options: VerifyOptions, host: Host) {
  const [lka, decker] = [onDemand(host.loadLka, options, host), onDemand(host.loadDecker, options, host)];
  return async (claims: Omit<Claim, 'id'>[]): Promise<Result[]> => {
    const onTables = await lka(claims.flatMap(({ claim, table }) => (table ? { claim, source: table } : [])));
    const others = claims.filter(({ table }) => !table);
    const { withContext } = others.length ? await import('@adduce/decker') : {};
    const onText = withContext
      ? await decker(others.map(({ claim, context }) => ({ claim, source: withContext(sources, context) })))
      : [];
    return claims.map(({ table }) => (table ? onTables : onText).shift() as Result);
  };
}

/** A model is loaded only once there is a claim to give it, so that bad input is refused without waiting for one. */
export function onDemand<Source>(load: Load<Source>, options: Parameters<Load<Source>>[0], host: Host) {
  const { model, engine, device, precision, retrieval, tolerance } = options;
  let verifier: Verifier<Source> | undefined;
  async function start() {
    const loaded = await load({ model, engine, device, precision, retrieval, tolerance });
    const { describeTarget } = await import('@adduce/engine/run');
    await writeLine(host.stderr, `Running on ${describeTarget(loaded.target)}.`);
    return loaded;
  }
  return async (items: Item<Source>[]): Promise<Result[]> => {
    const results: Result[] = [];
    if (!items.length) return results;
    verifier ??= await start();
    for await (const result of verifier.verifyAll(items)) results.push(result);
    return results;
  };
}

export async function writeLine(stream: Writable, text: string): Promise<void> {
  if (!stream.write(`${text}\n`)) await once(stream, 'drain');
}
