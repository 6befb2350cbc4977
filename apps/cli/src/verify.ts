import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { readClaims } from '@adduce/datasets';
import type { Target } from '@adduce/engine/run';
import { type ReadOptions, readTable } from '@adduce/readers';
import type { Table } from '@adduce/tables';
import { checkClaim, InputError, type Result, type Verifier } from '@adduce/verdict';
import { describeBriefly, describeResult } from './describe.js';
import { verifyInOrder } from './in-order.js';
import { jsonLine } from './json.js';
import { printable } from './terminal.js';

export interface VerifyOptions extends ReadOptions, Partial<Target> {
  table?: string;
  claims?: string;
  model?: string;
  json?: boolean;
  failOn?: 'refuted' | 'unknown';
}

/** What the command needs of the process around it. */
export interface Host {
  loadVerifier(options: { model?: string } & Partial<Target>): Promise<Verifier<Table> & { target: Target }>;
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
  if (options.table === undefined)
    throw new InputError('Name the table to check the claim against, with --table FILE.');
  const table = await readTable(options.table, options);
  const verifier = await load(options, host);
  const result = await verifier.verify(claim, table);
  if (fails(result, options)) host.setExitCode(1);
  await writeLine(host.stdout, options.json ? jsonLine(result) : describeResult(result, table, host.stdout.columns));
}

async function verifyFile(path: string, options: VerifyOptions, host: Host): Promise<void> {
  const { kind, caption, json } = options;
  const table = options.table === undefined ? undefined : await readTable(options.table, options);
  const claims = readClaims(path, { table, kind, caption });
  let total = 0;
  let bad = 0;
  for await (const outcome of verifyInOrder(claims, () => load(options, host))) {
    total++;
    if ('error' in outcome) {
      bad++;
      host.setExitCode(2);
      await (json ? writeLine(host.stdout, jsonLine(outcome)) : writeLine(host.stderr, printable(outcome.error)));
    } else {
      if (bad === 0 && fails(outcome, options)) host.setExitCode(1);
      await writeLine(host.stdout, json ? jsonLine(outcome) : describeBriefly(outcome));
    }
  }
  if (bad > 0) await writeLine(host.stderr, `${bad} of ${total} claims could not be checked.`);
}

async function load({ model, engine, device, precision }: VerifyOptions, host: Host): Promise<Verifier<Table>> {
  const verifier = await host.loadVerifier({ model, engine, device, precision });
  // Loaded with the verifier, so that bad input is refused without waiting for an engine.
  const { describeTarget } = await import('@adduce/engine/run');
  await writeLine(host.stderr, `Running on ${describeTarget(verifier.target)}.`);
  return verifier;
}

/** `unknown` is the stricter level: a gate that stops an unproven claim must stop a false one too. */
function fails({ verdict }: Result, { failOn }: VerifyOptions): boolean {
  return failOn !== undefined && (verdict === 'refuted' || verdict === failOn);
}

async function writeLine(stream: Writable, text: string): Promise<void> {
  if (!stream.write(`${text}\n`)) await once(stream, 'drain');
}
