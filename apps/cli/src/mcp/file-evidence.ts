import { readTable } from '@adduce/readers';
import { z } from 'zod';
import { openEvidence } from '../evidence.js';
import type { Readers } from '../serve/operations.js';
import { readOptions, sentDocument, sentTable } from '../serve/requests.js';
import { passagesOf, tableOf } from '../serve/sent-evidence.js';
import { checkLinks, locate } from './roots.js';

export const anyTable = z.union(
  [
    z.strictObject({
      path: z.string().describe('A CSV, TSV, xlsx, HTML, Markdown, JSON, JSONL or Parquet file.'),
      ...readOptions,
    }),
    ...sentTable.options,
  ],
  'It must be {path}, rows or records of plain values, {header, rows}, or {name, content}',
);

export const anyDocument = z.union(
  [
    z.strictObject({ path: z.string().describe('A txt, md, html, docx or pdf file, or a folder of them.') }),
    ...sentDocument.options,
  ],
  'It must be {path}, a text, or {text, source, title}',
);

const isPath = (sent: unknown): sent is { path: string } => typeof sent === 'object' && 'path' in (sent as object);

/** Reads evidence that is sent in a call, or that a call names under the roots. */
export function readersUnder(roots: string[]): Readers<z.infer<typeof anyTable>, z.infer<typeof anyDocument>> {
  return {
    async table(sent) {
      if (!('path' in sent)) return tableOf(sent);
      const { path, ...options } = sent;
      return { name: path, table: await readTable(await locate(roots, path), options) };
    },
    async documents(sent, warn) {
      const inCall = passagesOf(sent.flatMap((each) => (isPath(each) ? [] : [each])));
      const document = await Promise.all(sent.filter(isPath).map(({ path }) => locate(roots, path)));
      if (!document.length) return inCall;
      for (const path of document) await checkLinks(roots, path);
      return inCall.concat((await openEvidence({ document }, warn)).sources.passages ?? []);
    },
  };
}
