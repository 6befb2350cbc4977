import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { defineNouns } from './index.js';
import { wordNetFolder } from './wordnet.js';

test("defines a text's nouns, without their examples, and leaves other words alone", async () => {
  expect(await defineNouns('Quickly, xqzv rang near the liberty bell.')).toContainEqual({
    title: 'Liberty Bell',
    text: expect.stringMatching(/^the bell of Independence Hall; .*Independence\.$/),
    source: 'WordNet',
  });
  expect((await defineNouns('dogs'))[0].text).toMatch(/^a member of the genus Canis[^"]*$/);
  expect(await defineNouns('quickly xqzv __proto__')).toEqual([]);
});

test('finds nouns from all over the index', async () => {
  const nouns = readFileSync(join(wordNetFolder(), 'index.noun'), 'utf8').match(/^[a-z]{8,}[^s ](?= n )/gm);
  for (const noun of [...nouns.filter((_, index) => index % 499 === 0), nouns.at(-1)])
    if (!/(?:ing|ed|er|est)$/.test(noun)) expect(await defineNouns(noun), noun).toHaveLength(1);
});
