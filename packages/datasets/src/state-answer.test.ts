import { expect, it } from 'vitest';
import { stateAnswer } from './state-answer.js';

it.each([
  [
    'What was the change in rent from 2018 to 2019?',
    -12.6,
    'million',
    'The change in rent from 2018 to 2019 was -12.6 million.',
  ],
  ['What is the  increase/ (decrease) in rent ? ', 1250, '', 'The change in rent is 1,250.'],
  ['How much were the total tolls? (in millions)', 8, '', 'The total tolls were 8 million.'],
  ['What is the mean toll (in thousands)?', 8, 'thousand', 'The mean toll is 8 thousand.'],
  ['On May 1, 2019, what was the margin?', 4.25, 'percent', 'On May 1, 2019, the margin was 4.25%.'],
  ['By how much did rent fall in 2019?', 3, 'million', 'Rent fell by 3 million in 2019.'],
  ['How much did the toll increase by from 2017 to 2019?', 3, '', 'The toll increased by 3 from 2017 to 2019.'],
  ['How much did rent change in 2019 by?', 3, '', 'Rent changed by 3 in 2019.'],
  ['What percentage of rent was paid late?', 9, 'percent', 'The percentage of rent that was paid late was 9%.'],
  [
    'What proportion of costs does rent form in 2019?',
    0.2,
    '',
    'The proportion of costs made up by rent in 2019 is 0.2.',
  ],
  ['How many more ships came to Oslo than to Riga?', 5, '', '5 more ships came to Oslo than to Riga.'],
  ['How long is the lease?', 7, '', 'The answer to "How long is the lease?" is 7.'],
])('states %s', (question, answer, scale, claim) => {
  expect(stateAnswer(question, answer, scale)).toBe(claim);
});
