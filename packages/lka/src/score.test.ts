import { VERDICTS } from '@adduce/verdict';
import { expect, test } from 'vitest';
import { expectAllClose } from '../../../tests/numeric.js';
import { scoreLka } from './score.js';

const LOGITS = { supported: [2, 1, 0], refuted: [0, 2, 1], unknown: [0, 1, 2] };
const answer = (label, predicted, set) => ({ features: { label, set }, outputs: { logits: LOGITS[predicted] } });

const threeWay = (set) => [
  answer('supported', 'supported', set),
  answer('supported', 'supported', set),
  answer('supported', 'refuted', set),
  answer('refuted', 'refuted', set),
  answer('unknown', 'refuted', set),
];
const pair = { name: 'pair', labels: ['supported', 'refuted'] };
const twoWay = [answer('refuted', 'unknown', pair), answer('supported', 'supported', pair)];

test('accuracy and macro F1 are as worked by hand', () => {
  expectAllClose(scoreLka(threeWay(), VERDICTS), {
    accuracy: 3 / 5,
    macroF1: (4 / 5 + 1 / 2 + 0) / 3,
    wronglySupported: 0,
    // Every answer has the confidence e² / (e² + e + 1).
    calibrationError: Math.E ** 2 / (Math.E ** 2 + Math.E + 1) - 3 / 5,
    unknownShare: 0,
  });
});

test('a doubted claim is scored as verify gives it, and the calculator by its prior alone', () => {
  const prior = { supported: 0, refuted: -1, unknown: -1 };
  const [plain, doubted] = [false, true].map((isDoubted) => ({
    features: { label: 'unknown', isDoubted, calculation: { prior } },
    outputs: { logits: LOGITS.supported },
  }));
  expect(scoreLka([plain, doubted], VERDICTS)).toMatchObject({
    accuracy: 0.5,
    wronglySupported: 0.5,
    calculatorAccuracy: 0,
  });
});

test('a set with two labels takes the likelier of those, and counts what would be unknown', () => {
  expect(scoreLka(twoWay, VERDICTS)).toMatchObject({ accuracy: 1, macroF1: 1, unknownShare: 0.5 });
});

test('several sets count equally, whatever their sizes', () => {
  const scores = scoreLka([...twoWay, ...threeWay({ name: 'triple', labels: VERDICTS })], VERDICTS);
  expect(scores).toMatchObject({ accuracy: 0.8, 'pair.accuracy': 1, 'triple.accuracy': 0.6, unknownShare: 0.25 });
});

test('keypoint F1 is over real tokens', () => {
  const predictions = [
    [
      [1, 1, 0],
      [0.9, 0.2, 0.1, 0.99],
    ],
    [
      [0, 1, 0, 1],
      [0.6, 0.7, 0.4, 0.8],
    ],
  ].map(([labels, keypoints]) => ({
    features: { label: 'supported', keypoints: labels },
    outputs: { logits: LOGITS.supported, keypoints },
  }));
  // Three hits, one miss and one false alarm.
  expect(scoreLka(predictions, VERDICTS).keypointF1).toBe(6 / 8);
});

test('a label that is neither present nor predicted does not lower macro F1', () => {
  expect(scoreLka([answer('supported', 'supported'), answer('refuted', 'refuted')], VERDICTS).macroF1).toBe(1);
});
