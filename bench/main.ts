// This process loads no model: on Linux, a child's peak memory starts from its parent's size.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type Case, describeCase, listCases } from './cases.js';
import { parseFlags } from './flags.js';
import type { Job } from './job.js';
import { report } from './report.js';
import { type Result, rateOf, readResults, resultsOf } from './results.js';
import { compiledMode, eagerModes, serves } from './runners.js';

const { PYTHON = 'python3' } = process.env;
const flags = parseFlags();
const results = flags.json ? readResults(flags.json) : [];

const here = (file: string) => fileURLToPath(new URL(file, import.meta.url));
const node = (file: string) => [process.execPath, '--import', 'tsx', here(file)];
const python = [PYTHON, here('peer/main.py')];

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Passes on each line of JSON that the command prints, and says whether it ended well. */
async function run([command, ...args]: string[], onLine?: (line: string) => void): Promise<boolean> {
  const env = { TORCHINDUCTOR_CACHE_DIR: here('../node_modules/.cache/torchinductor'), ...process.env };
  const child = spawn(command, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  createInterface(child.stdout).on('line', (line) => (line.startsWith('{') ? onLine?.(line) : console.error(line)));
  const [status] = await once(child, 'close').catch(({ code }) => [fail(`Cannot run ${command} (${code}).`)]);
  return status === 0;
}

/** What is asked for a case and not yet measured. */
function pending(workload: Case) {
  const done = resultsOf(results, workload).map(({ runner }) => runner.replace(/.*\+/, ''));
  const isDue = (asked: string[]) => (runner: string) =>
    serves(runner, workload.phase) && (!done.includes(runner) || (flags.again && asked.includes(runner)));
  return {
    targets: flags.target.filter(isDue(flags.target)),
    modes: eagerModes(flags.peer).filter(isDue(flags.peer)),
    compile: flags.peer.filter(isDue(flags.peer)).includes('compile'),
  };
}

async function runCase(path: string): Promise<void> {
  const { case: workload, sample }: Job = JSON.parse(readFileSync(path, 'utf8'));
  const title = `${workload.phase}, ${describeCase(workload)}`;
  async function measure(side: Result['side'], runner: string) {
    const ended = await run([...(side === 'adduce' ? node('ours.ts') : python), path, runner], (line) => {
      const result: Result = { case: workload, side, ...JSON.parse(line), sample };
      results.push(result);
      if (flags.json) appendFileSync(flags.json, `${JSON.stringify(result)}\n`);
      console.error(`${title}: ${side} ${result.runner}, ${rateOf(result).toFixed(2)} examples/s`);
    });
    if (!ended) fail(`${title}: ${side} ${runner} failed.`);
  }

  const { targets, modes, compile } = pending(workload);
  for (const target of targets) await measure('adduce', target);
  for (const mode of modes) await measure('pytorch', mode);
  const compiled = compile && compiledMode(resultsOf(results, workload));
  if (compiled) await measure('pytorch', compiled);
}

async function runCases(cases: Case[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'adduce-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true })).on('SIGINT', () => process.exit(130));
  if (!(await run([...node('prepare.ts'), folder, JSON.stringify(cases)])))
    return fail('The cases could not be prepared.');
  for (const index of cases.keys()) await runCase(join(folder, `${index}.json`));
}

const due = listCases(flags).filter((workload) => Object.values(pending(workload)).flat().some(Boolean));
if (due.length && !flags.report) await runCases(due);
process.stdout.write(report(results));
