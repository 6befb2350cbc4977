import { createGenerator } from '@adduce/nn/arrays';
import { expect, test } from 'vitest';
import { editedPairs } from './edited.js';
import { parseWritten, readWritten, writtenPairs } from './written.js';

const lines = (pairs) => pairs.map(({ claim, passages, label }) => `${passages[0].text} ${label} ${claim}`);

test('an entry gives each claim with evidence for it and against it', () => {
  const [document] = parseWritten(
    '# Gym\n> It shuts {at 9|at 10|}, daily.\n= It is {shut|open} at 9.30.\n? It is free.\n',
  );
  expect(lines(writtenPairs(document, () => 0))).toEqual([
    'It shuts at 9, daily. supported It is shut at 9.30.',
    'It shuts at 10, daily. refuted It is shut at 9.30.',
    'It shuts at 10, daily. supported It is open at 9.30.',
    'It shuts at 9, daily. refuted It is open at 9.30.',
    'It shuts, daily. unknown It is shut at 9.30.',
    'It shuts at 9, daily. unknown It is free.',
  ]);
});

test.each(['> {a|b} {c|d|e}', '> {a|b', '> plain', '= {a|b}', 'stray'])('refuses the line %s', (line) => {
  expect(() => parseWritten(`# Title\n${line}`)).toThrow(`malformed: ${line}`);
});

test('in the written pairs, a claim alone tells nothing of whether it is supported or refuted', async () => {
  const next = createGenerator(0);
  const balances = new Map();
  for (const { claim, label } of (await readWritten()).flatMap((document) => writtenPairs(document, next)))
    balances.set(claim, (balances.get(claim) ?? 0) + { supported: 1, refuted: -1, unknown: 0 }[label]);
  expect(balances.size).toBeGreaterThan(5000);
  expect([...balances].filter(([, balance]) => balance)).toEqual([]);
});

test('an edit to a number flips the verdict, and a neighbour removes it', () => {
  const [bridge, ferry] = [
    'The bridge (a viaduct) opened in 1904 to trams.',
    'Ferries had served these banks until then.',
  ];
  expect(lines(editedPairs([{ text: `${bridge} ${ferry}`, source: 'a' }], () => 0))).toEqual([
    `${bridge} supported The bridge opened in 1904 to trams.`,
    `${bridge.replace('1904', '1905')} refuted The bridge opened in 1904 to trams.`,
    `${ferry} unknown The bridge opened in 1904 to trams.`,
  ]);
});

test('a bound is not edited, since another number would not contradict it', () => {
  const text = 'The bridge carries more than 900 trams daily. Ferries had served these banks until then.';
  expect(editedPairs([{ text, source: 'a' }], () => 0)).toEqual([]);
});
