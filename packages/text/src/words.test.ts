import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { monthOf, words } from './index.js';

const keys = (text) => words(text).map((word) => word.key);

describe('words', () => {
  it('gives words and numbers with UTF-16 offsets, and no punctuation', () => {
    expect(words('😀 The café, $1,200.50!').map(({ text, start, end, stop }) => [text, start, end, stop])).toEqual([
      ['The', 3, 6, true],
      ['café', 7, 11, false],
      ['1,200.50', 14, 22, false],
    ]);
  });

  it.each([
    ['won', 'win', 'wins', 'Winning'],
    ['Packers', 'packer', "Packer's", 'Packers’'],
    ['founded', 'found'],
    ['children', 'child'],
    ['Zürich', 'zurich', 'Zu\u0308rich'],
    ['Łódź', 'lodz'],
    ["O'Neil", 'O’Neil', 'oneil'],
    ['1,200', '1200.0', '01200'],
    ['5', 'five', '$5', '5%', 'Fifth', 'T5'],
    ['3rd', 'third', '3'],
    ['twenty-one', 'twenty - first', '21st'],
    ['.5', '0.50'],
    ['Sept.', 'sep', 'September'],
    ['mar', 'March'],
  ])('matches %s with its other forms', (first, ...others) => {
    expect(keys(first)).toHaveLength(1);
    for (const other of others) expect(keys(other)).toEqual(keys(first));
  });

  it.each([
    ['10', '100'],
    ['1.5', '15'],
    ['US', 'using'],
    ['marred', 'March'],
    ['Q4', '4'],
    ['12345678901234567890', '12345678901234567891'],
  ])('tells %s from %s', (a, b) => {
    expect(keys(a)).not.toEqual(keys(b));
  });

  it('splits scores, lists and units', () => {
    expect(keys('3-1, 4,5 and 25kg')).toEqual(['3', '1', '4', '5', 'and', '25', 'kg']);
  });

  it('reads lemmatised, tokenised text as it reads English', () => {
    const content = (text) => words(text).flatMap((word) => (word.stop ? [] : word.key));
    expect(content("the heron 's 2 loss be in march")).toEqual(content("The Herons' two losses were in March."));
  });

  it('stops function words only', () => {
    expect(words("the of was which isn't their").every((word) => word.stop)).toBe(true);
    expect(words('1 0 b w May US no make way same').some((word) => word.stop)).toBe(false);
  });

  it('treats the names of object properties as words', () => {
    expect(keys('constructor __proto__ constructors')).toEqual(['constructor', 'proto', 'constructor']);
  });

  it('gives ordered slices of any text, with keys', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
        let end = 0;
        for (const word of words(text)) {
          expect(word.start).toBeGreaterThanOrEqual(end);
          expect(text.slice(word.start, word.end)).toBe(word.text);
          expect(word.key).not.toBe('');
          end = word.end;
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it('keys a number by its value, however it is written', () => {
    fc.assert(
      fc.property(fc.nat(), (cents) => {
        const value = cents / 100;
        expect(keys(`${value.toLocaleString('en-US')} ${value.toFixed(3)}`)).toEqual([`${value}`, `${value}`]);
      }),
      { seed: 2 },
    );
  });
});

it('numbers the months by their keys', () => {
  expect(keys('Jan February May Sept Dec Monday').map(monthOf)).toEqual([1, 2, 5, 9, 12, undefined]);
});
