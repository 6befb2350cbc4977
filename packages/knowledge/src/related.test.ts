import { expect, test } from 'vitest';
import { buildKnowledge, relatedConcepts } from './index.js';

test('related concepts are those of one relation, in either direction', async () => {
  const knowledge = await buildKnowledge([
    { from: 'pay', relation: 'RelatedTo', to: 'wage' },
    { from: 'salary', relation: 'RelatedTo', to: 'pay' },
    { from: 'pay', relation: 'IsA', to: 'payment' },
  ]);
  expect(relatedConcepts(knowledge, 'Pay', 'RelatedTo')).toEqual(['salary', 'wage']);
  expect(relatedConcepts(knowledge, 'constructor', 'RelatedTo')).toEqual([]);
});
