import { type Evidence, VERDICTS } from '@adduce/verdict';
import { z } from 'zod';
import { id } from './requests.js';

const [text, number, index] = [z.string(), z.number(), z.int().nonnegative()];
const place = { row: index, column: index };
const value = z.union([number, text]);

const evidence = z.discriminatedUnion('type', [
  z.object({ type: z.literal('cell'), ...place, address: text, text, weight: number }),
  z.object({
    type: z.literal('derived'),
    text,
    computed: value,
    claimed: value,
    cells: z.array(z.object(place)),
    cellsCut: index.optional(),
  }),
  z.object({ type: z.literal('fact'), text, source: text, weight: number, title: text.optional() }),
  z.object({ type: z.literal('edge'), from: text, relation: text, to: text, weight: number }),
]) satisfies z.ZodType<Evidence>;

const result = z.object({
  id: id.nullable(),
  claim: text,
  verdict: z.enum(VERDICTS),
  confidence: number,
  probabilities: z.object({ supported: number, refuted: number, unknown: number }),
  basis: z.enum(['table', 'text', 'commonsense']),
  reason: text.nullable().describe('Why the verdict is unknown.'),
  evidence: z.array(evidence),
  evidenceCut: index.optional(),
  pruned: z.object({ rows: z.array(index), columns: z.array(index) }).optional(),
  unchecked: text.optional(),
  overruled: z.boolean().optional(),
});

const excerpt = z.object({
  caption: text.optional(),
  rowCount: index,
  columnCount: index,
  columns: z.array(z.object({ column: index, header: text })),
  rows: z.array(z.object({ row: index, cells: z.array(z.object({ address: text, text })) })),
});

const sentence = result.extend({
  line: index,
  reading: text.nullable().describe('What was verified, if that differs from the sentence.'),
  source: text.nullable(),
  exempt: text.nullable().describe("Why the sentence can't fail a gate."),
});

const warnings = z.array(text).describe('Evidence that was skipped.');

export const responses = {
  one: result.extend({ excerpt: excerpt.optional() }),
  many: z.object({ results: z.array(z.union([result, z.object({ id, error: text })])), warnings }),
  text: z.object({ results: z.array(sentence), warnings }),
  health: z.object({ status: z.literal('ok'), version: text }),
  error: z.object({ error: text }),
};

export type Responses = { [Name in keyof typeof responses]: z.infer<(typeof responses)[Name]> };
