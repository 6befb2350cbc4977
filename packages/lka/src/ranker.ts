export { type Ranking, rank } from './ranker/rank.js';
export { wordSimilarity } from './ranker/similarity.js';
export { type RankerExample, rankerExample, rankerTask, twinExamples } from './ranker/task.js';
