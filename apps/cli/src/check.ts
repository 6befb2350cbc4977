import { checkText, fails, splitText } from '@adduce/check';
import { renderText } from '@adduce/report';
import { createVerifier, InputError } from '@adduce/verdict';
import { describeSentence, summarise } from './check-describe.js';
import { openSources, readText } from './check-input.js';
import { jsonLine } from './json.js';
import { openReport } from './report-file.js';
import { type Host, onDemand, type VerifyOptions, writeLine } from './verify.js';

export interface CheckFlags
  extends Pick<
    VerifyOptions,
    'document' | 'model' | 'engine' | 'device' | 'precision' | 'tolerance' | 'json' | 'report' | 'failOn'
  > {
  table?: string[];
}

export async function check(path: string, flags: CheckFlags, host: Host): Promise<void> {
  const { json, failOn } = flags;
  if (flags.model !== undefined && flags.table && flags.document)
    throw new InputError('A model reads either tables or documents, so --model cannot be used with both.');
  const save = flags.report !== undefined && (await openReport(flags.report, { ...flags, text: path }));
  const text = await readText(path);
  const format = /\.txt$/i.test(path) ? 'text' : 'markdown';
  const sources = await openSources(path, text, flags, (line) => host.stderr.write(`${line}\n`));
  const results = await checkText(text, {
    ...sources,
    format,
    tableVerifier: createVerifier(onDemand(host.loadLka, flags, host)),
    documentVerifier: createVerifier(onDemand(host.loadDecker, flags, host)),
  });
  if (!results.length) throw new InputError(`The file "${path}" has no sentences to check.`);

  if (results.some((result) => fails(result, failOn))) host.setExitCode(1);
  if (save) {
    const places = splitText(text, { format });
    const sentences = results.map((result, at) => ({ ...places[at], ...result }));
    await save(renderText(sentences, { title: path, tables: sources.tables }));
  }
  for (const result of results) {
    const { line, reading = null, source = null, exempt = null } = result;
    await writeLine(host.stdout, json ? jsonLine(result, { line, reading, source, exempt }) : describeSentence(result));
  }
  if (!json) await writeLine(host.stdout, `\n${summarise(results, failOn)}`);
}
