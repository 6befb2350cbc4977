import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonLines } from '@adduce/files';
import { InputError, type Passage } from '@adduce/verdict';
import type { Benchmark, TextExample } from './dataset.js';
import { detokenise } from './detokenise.js';
import { missingError } from './files.js';

/** Where a set keeps each part of an example. No other field is read, since some leak the label. */
interface Layout {
  /** By split. */
  files: Record<string, string>;
  unlabelled?: string[];
  id: string;
  claim: string;
  label: string;
  /** The set's words for supported and refuted. */
  answers: [string, string];
  context?(fields: Map<string, unknown>): Passage[];
  clean?(claim: string): string;
}

const LABELS = ['supported', 'refuted'] as const;

export const creak = benchmark({
  files: { train: 'data/creak/train.json', dev: 'data/creak/dev.json', contrast: 'data/creak/contrast_set.json' },
  unlabelled: ['test'],
  id: 'ex_id',
  claim: 'sentence',
  label: 'label',
  answers: ['true', 'false'],
});

export const csqa2 = benchmark({
  files: { train: 'dataset/CSQA2_train.json.gz', dev: 'dataset/CSQA2_dev.json.gz' },
  unlabelled: ['test'],
  id: 'id',
  claim: 'question',
  label: 'answer',
  answers: ['yes', 'no'],
});

export const fm2 = benchmark({
  files: { train: 'dataset/train.jsonl', dev: 'dataset/dev.jsonl', test: 'dataset/test.jsonl' },
  id: 'id',
  claim: 'text',
  label: 'label',
  answers: ['SUPPORTS', 'REFUTES'],
  context(fields) {
    const page = asText(fields.get('wikipedia_page'), 'wikipedia_page');
    const evidence = fields.get('retrieved_evidence');
    if (!Array.isArray(evidence)) throw new InputError('has no list named retrieved_evidence');
    return evidence.map((item) => ({ text: asText(item?.text, 'retrieved_evidence.text'), title: page, source: page }));
  },
});

export const symmetric = benchmark({
  files: { dev: 'symmetric_v0.2/fever_symmetric_dev.jsonl', test: 'symmetric_v0.2/fever_symmetric_test.jsonl' },
  id: 'id',
  claim: 'claim',
  label: 'label',
  answers: ['SUPPORTS', 'REFUTES'],
  context: (fields) => [{ text: detokenise(asText(fields.get('evidence'), 'evidence')), source: 'context', line: 1 }],
  clean: detokenise,
});

function benchmark(layout: Layout): Benchmark<TextExample> {
  return {
    labels: LABELS,
    splits: Object.keys(layout.files),
    unlabelled: layout.unlabelled,
    async statements(folder, split) {
      const path = join(folder, layout.files[split]);
      if (!existsSync(path)) throw missingError(path);
      const examples: TextExample[] = [];
      for await (const { line, fields } of readJsonLines(path)) {
        try {
          examples.push(exampleOf(fields, line, layout));
        } catch (error) {
          throw error instanceof InputError ? new InputError(`${path}: Line ${line} ${error.message}.`) : error;
        }
      }
      return examples;
    },
  };
}

function exampleOf(fields: Map<string, unknown>, line: number, layout: Layout): TextExample {
  const label = LABELS[layout.answers.indexOf(String(fields.get(layout.label)))];
  if (!label) throw new InputError(`has no ${layout.label} of ${layout.answers.join(' or ')}`);
  const claim = asText(fields.get(layout.claim), layout.claim).trim();
  return {
    id: String(fields.get(layout.id) ?? line),
    claim: layout.clean?.(claim) ?? claim,
    label,
    ...(layout.context && { context: layout.context(fields) }),
  };
}

function asText(value: unknown, name: string): string {
  if (typeof value !== 'string') throw new InputError(`has no text named ${name}`);
  return value;
}
