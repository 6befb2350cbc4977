import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openingOf, pickFacts } from './pick.js';

const passage = (text, more = {}) => ({ text, source: 'notes', line: 10, ...more });
const texts = (...args) => pickFacts(...args).map(({ text }) => text);

test('ranks by rare words, and gives each sentence its own line', () => {
  const notes = passage('Staff may park here.\nStaff get a\nbicycle. Staff eat free.');
  const [first, second] = pickFacts('Staff are given bicycles.', [notes], { count: 2 });
  expect(first).toEqual({ text: 'Staff get a bicycle.', source: 'notes', line: 11 });
  expect(second).toEqual({ text: 'Staff eat free.', source: 'notes', line: 12 });
});

test('a title counts for each of its sentences', () => {
  const releases = ['2.1', '2.2'].map((version) => passage('Added export.', { title: `Version ${version}` }));
  expect(pickFacts('Version 2.2 added export.', releases).map(({ title }) => title)).toEqual([
    'Version 2.2',
    'Version 2.1',
  ]);
});

test('a sentence that refers back brings the one before it', () => {
  const notes = passage('Tea is free. The gym is upstairs. It shuts at nine.');
  expect(texts('It is shut by nine.', [notes], { count: 1 })).toEqual(['The gym is upstairs. It shuts at nine.']);
});

test('a proposal is read with its outcome, and never without it', () => {
  const notes = passage('Tea is free. Ann moved to shut the gym. The board declined.');
  expect(texts('The gym will shut.', [notes])).toEqual([
    'Ann moved to shut the gym. The board declined.',
    'Tea is free.',
  ]);
});

test('the best sentence is joined by one that has the rest of the claim', () => {
  const notes = passage('Rent is due monthly. Pets are banned. Parking costs extra.');
  expect(texts('Rent is due monthly and parking is extra.', [notes], { count: 1 })).toEqual([
    'Rent is due monthly. … Parking costs extra.',
  ]);
});

test('sees a passage that has changed since it was last read', () => {
  const notes = passage('Tea is free.');
  pickFacts('tea', [notes]);
  expect(texts('tea', [Object.assign(notes, { text: 'Tea is dear.' })])).toEqual(['Tea is dear.']);
});

test('every word of a sentence of any length can be found, in a fact within the limit', () => {
  const property = fc.property(
    fc.integer({ min: 1, max: 200 }),
    fc.nat(),
    fc.integer({ min: 2, max: 30 }),
    (size, at, mostWords) => {
      const numbers = Array.from({ length: size }, (_, index) => String(1000 + index));
      const [fact] = texts(numbers[at % size], [passage(numbers.join(' '))], { count: 1, mostWords });
      expect(fact.split(' ')).toContain(numbers[at % size]);
      expect(fact.split(' ').length).toBeLessThanOrEqual(mostWords);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('an opening is the first sentence, and a blank passage has none', () => {
  expect(openingOf(passage('Oslo is a city. It is cold.'))).toEqual([passage('Oslo is a city.')]);
  expect([openingOf(passage(' ')), pickFacts('Oslo', [passage('')])]).toEqual([[], []]);
});
