import { expect, it } from 'vitest';
import { createTable, flattenTable, spanOfTokens } from './index.js';

it('finds the spans of tokens with leading spaces, and none for separators or special tokens', () => {
  const flat = flattenTable(createTable([{ Port: 'Dunlin Bay' }]), { style: 'labelled' });
  const tokens = ['', 'Port', ' is', ' Dun', 'lin', ' Bay', '.'];
  const offsets = tokens.map((_, i) => [i, i + 1].map((n) => tokens.slice(0, n).join('').length));
  expect(tokens.join('')).toBe(flat.text);
  const roles = spanOfTokens([...offsets, [0, 0]], flat).map((span) => span?.role ?? '-');
  expect(roles.join(' ')).toBe('- header - cell cell cell - -');
});
