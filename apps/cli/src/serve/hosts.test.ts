import { expect, it } from 'vitest';
import { isLoopback, isOwnHost } from './hosts.js';

it('knows loopback from the rest', () => {
  expect(['127.0.0.1', '127.8.0.2', '::1', 'LocalHost'].filter((host) => !isLoopback(host))).toEqual([]);
  expect(['0.0.0.0', '::', '', '0', '192.0.2.1', '127.0.0.1.example'].filter(isLoopback)).toEqual([]);
});

it.each([
  ['[::1]', '127.0.0.1', true],
  ['192.0.2.1', '127.0.0.1', false],
  ['192.0.2.1', '0.0.0.0', true],
  ['other.example', '0.0.0.0', false],
  ['box.example', 'Box.example', true],
])('given a request for %s while bound to %s, answers: %s', (name, bound, expected) => {
  expect(isOwnHost(name, bound)).toBe(expected);
});
