import { expect, it } from 'vitest';
import { mergeHeaders } from './headers.js';

it('joins levels, once for a cell that is merged downwards', () => {
  const levels = [
    ['Port', 'Tonnage', 'Tonnage', '', 'Notes'],
    ['Port', 'In', ' Out ', 'Cranes'],
  ];
  expect(mergeHeaders(levels)).toEqual(['Port', 'Tonnage In', 'Tonnage Out', 'Cranes', 'Notes']);
  expect(mergeHeaders([])).toEqual([]);
});
