import { join } from 'node:path';
import { createTable, type Table } from '@adduce/tables';
import type { Benchmark, Statement } from './dataset.js';
import { falseAnswer } from './false-answer.js';
import { readDataFile } from './files.js';
import { stateAnswer } from './state-answer.js';

/** Its `derivation` is not read, since it gives the answer away. */
interface Question extends Record<'uid' | 'question' | 'scale' | 'answer_type' | 'answer_from', string> {
  answer: unknown;
}

interface Report {
  table: { table: string[][] };
  paragraphs: { text: string }[];
  questions: Question[];
}

const STEMS: Record<string, string> = { train: 'train', dev: 'dev', test: 'test_gold' };
const LABELS = ['supported', 'refuted'] as const;

const SCALE_IN_TABLE = /thousand|[mb]illion|(?:\p{Sc}|\b(?:usd|eur|gbp|rmb)) ?(?:k|mn?|bn?|000)\b|['‘’]000/iu;
/** A bracket is taken whole, for its "except per share". Outside one, "in millions of homes" is no scale. */
const SCALE_IN_TEXT =
  /(?<=\()[^()]*\bin\s+(?:thousands|[mb]illions)\b[^()]*(?=\))|\bin\s+(?:thousands|[mb]illions)\b(?!\s+of\s+(?!(?:\S+\s+)?(?:dollars|euros|pounds)))/i;

export const tatqa: Benchmark = {
  labels: LABELS,
  splits: Object.keys(STEMS),
  statements: (folder, split) =>
    readDataFile(join(folder, 'dataset_raw', `tatqa_dataset_${STEMS[split]}.json`), (text) =>
      (JSON.parse(text) as Report[]).flatMap((report) => {
        const loadTable = () => buildTable(report);
        return report.questions
          .filter((question) => question.answer_from === 'table' && question.answer_type === 'arithmetic')
          .flatMap((question) => twins(question, loadTable));
      }),
    ),
};

function twins({ uid, question, answer, scale }: Question, loadTable: Statement['loadTable']): Statement[] {
  const value = typeof answer === 'string' && answer.trim() ? Number(answer) : answer;
  if (typeof value !== 'number' || !Number.isFinite(value)) {
    throw new Error(`question ${uid} has the answer ${JSON.stringify(answer)}, not a number`);
  }
  const whole = scale === 'percent' ? 100 : scale ? undefined : 1;
  return [value, falseAnswer(value, uid, whole)].map((stated, index) => ({
    id: `${uid}#${index}`,
    claim: stateAnswer(question, stated, scale),
    label: LABELS[index],
    loadTable,
  }));
}

function buildTable({ table: { table }, paragraphs }: Report): Table {
  const [header, ...rows] = table;
  const hasScale = table.flat().some((cell) => SCALE_IN_TABLE.test(cell));
  const stating = paragraphs.map(({ text }) => text.trim()).filter((text) => SCALE_IN_TEXT.test(text));
  // The sentence that introduces the table outranks a note at the head of the page.
  const source = stating.find((text) => text.endsWith(':')) ?? stating[0];
  return createTable({ header, rows, caption: hasScale ? undefined : source?.match(SCALE_IN_TEXT)?.[0] });
}
