import { expect, test } from 'vitest';
import { backgroundOf } from './subject.js';

const article = (title, text = `${title} is a topic. It has more.`) => ({ title, text, source: 'corpus' });
const background = async (claim, openings, passages = []) =>
  (await backgroundOf(claim, openings, passages, { count: 2 })).map(
    ({ title, source, text }) => `${source} ${title}: ${text}`,
  );

test("starts with the subject's article, or else with WordNet", async () => {
  expect(
    (await background('People visit Tahiti for its long warm summer.', [article('People'), article('Tahiti')]))[0],
  ).toBe('corpus Tahiti: Tahiti is a topic.');
  expect(await background('People visit Tahiti for its long warm summer.', [])).toEqual([
    expect.stringMatching(/^WordNet Tahiti: an island/),
  ]);
  expect(await background('whales sing', [])).toEqual([expect.stringMatching(/^WordNet whale/)]);
});

test.each([
  ['part of a longer name', 'It is by Zorb Quillon.', article('Quillon')],
  ['only its stem', 'It is at the Zorbers.', article('Zorbing')],
  ['a list of meanings', 'It is by Zorb.', article('Zorb', 'Zorb may refer to: a ball.')],
])('an article is not the subject by %s', async (_, claim, opening) => {
  expect((await background(claim, [opening])).join()).not.toMatch(/: \w+ (is a topic\.$|may refer)/);
});

test('leaves out sentences that are about nothing that the claim names', async () => {
  const passages = [article('Brunch', 'Brunch began in 1890.'), article('Watches', 'Zorb sells them.')];
  expect(await background('Zorb began in 1890.', [], passages)).toEqual(['corpus Watches: Zorb sells them.']);
});
