import { cellAddress, createTable } from '@adduce/tables';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { describeBriefly, describeResult } from './describe.js';
import { jsonLine } from './json.js';

function resultFor(table, row, column, extra) {
  return {
    id: 1,
    claim: 'A claim.',
    verdict: 'supported',
    confidence: 0.999,
    probabilities: { supported: 0.999, refuted: 0.001, unknown: 0 },
    basis: 'table',
    evidence: [
      { type: 'cell', row, column, address: cellAddress(table, row, column), text: table.rows[row][column], weight: 1 },
    ],
    ...extra,
  };
}

it('shows the relevant part of a large table, and says what is left out', () => {
  const table = createTable(
    Array.from({ length: 501 }, (_, row) => Array.from({ length: 40 }, (_, column) => `r${row}c${column}`)),
  );
  const result = resultFor(table, 399, 30, { pruned: { rows: [399, 7], columns: [0, 30] }, evidenceCut: 2 });
  const text = describeResult(result, table, 40);
  expect(text).toContain('confidence 99%');
  expect(text).toMatch(/^ +A +B +C +AE$/m);
  expect(text).toMatch(/^401 +r400c0 +r400c1 +r400c2 +»r400c30«$/m);
  expect(text).toContain('(495 rows and 36 columns not shown)');
  expect(text).toContain('and 2 weaker cells');
  expect(text).toContain('only part of this table: 2 of 500 rows and 2 of 40 columns');
  expect(describeBriefly(result)).toContain('AE401 r400c30; 2 more (the model read only part of the table)');
});

it('aligns wide characters, and cuts long cells', () => {
  const table = createTable([
    ['Port', 'Note'],
    ['横浜', 'a'],
    ['Oslo', 'b'.repeat(99)],
  ]);
  expect(describeResult(resultFor(table, 0, 1), table, 60)).toContain(`2  横浜  »a«\n3  Oslo   ${'b'.repeat(31)}…\n`);
});

it("lets no control character in a user's text reach the terminal", () => {
  const unit = fc.constantFrom('\x1b[2J', '\x1b]0;x\x07', '\x1b', '\x9b', '\r', '\b', '\x7f', '\u202e', '\u2028', 'a');
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), (text) => {
      const table = createTable({ header: [text], rows: [[`a${text}`]], caption: text });
      const result = resultFor(table, 0, 0, { id: text, claim: text, reason: text });
      const printed = describeResult(result, table) + describeBriefly(result) + jsonLine(result);
      expect(printed.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e\u2028]/u);
      expect(JSON.parse(jsonLine(result)).claim).toBe(text);
    }),
    { seed: 1 },
  );
});
