export { type Lesson, type RankerExample, rankerExample, twinExamples } from './ranker/examples.js';
export { type Ranking, rank } from './ranker/rank.js';
export { wordSimilarity } from './ranker/similarity.js';
export { rankerTask } from './ranker/task.js';
