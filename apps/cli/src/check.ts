import { checkText, fails } from '@adduce/check';
import { createVerifier, InputError } from '@adduce/verdict';
import { describeSentence, summarise } from './check-describe.js';
import { openSources, readText } from './check-input.js';
import { jsonLine } from './json.js';
import { type Host, onDemand, type VerifyOptions, writeLine } from './verify.js';

export interface CheckFlags
  extends Pick<VerifyOptions, 'document' | 'model' | 'engine' | 'device' | 'precision' | 'json' | 'failOn'> {
  table?: string[];
}

export async function check(path: string, flags: CheckFlags, host: Host): Promise<void> {
  const { json, failOn } = flags;
  if (flags.model !== undefined && flags.table && flags.document)
    throw new InputError('A model reads either tables or documents, so --model cannot be used with both.');
  const text = await readText(path);
  const results = await checkText(text, {
    ...(await openSources(path, text, flags, (line) => host.stderr.write(`${line}\n`))),
    format: /\.txt$/i.test(path) ? 'text' : 'markdown',
    tableVerifier: createVerifier(onDemand(host.loadLka, flags, host)),
    documentVerifier: createVerifier(onDemand(host.loadDecker, flags, host)),
  });
  if (!results.length) throw new InputError(`The file "${path}" has no sentences to check.`);

  if (results.some((result) => fails(result, failOn))) host.setExitCode(1);
  for (const result of results) {
    const { line, reading = null, source = null, exempt = null } = result;
    await writeLine(host.stdout, json ? jsonLine(result, { line, reading, source, exempt }) : describeSentence(result));
  }
  if (!json) await writeLine(host.stdout, `\n${summarise(results, failOn)}`);
}
