import { expect, it } from 'vitest';
import { detokenise } from './detokenise.js';

it.each([
  ['Fram -LRB- 1892 -- 1912 -RRB- is a ship , too .', 'Fram (1892–1912) is a ship, too.'],
  ["Ada `` Sails '' Lund and `` Fram `` did n't sink .", 'Ada "Sails" Lund and "Fram" didn\'t sink.'],
  ["Oslo 's and the ships ' share -- 50 % -- is $ 5 .", "Oslo's and the ships' share – 50% – is $5."],
])('restores %s', (tokenised, text) => {
  expect(detokenise(tokenised)).toBe(text);
});
