import { InputError } from '@adduce/verdict';
import type { ReadOptions } from '../table.js';

const [MOST_LISTED, LONGEST_NAME] = [30, 60];

/**
 * The sheet or table that `wanted` names: by its whole name, its number, or a part of its name. With nothing wanted, it
 * is the only one that `isLikely`.
 */
export function choose<T extends { name: string }>(
  all: T[],
  wanted: ReadOptions['sheet'],
  noun: 'sheet' | 'table',
  isLikely: (each: T) => boolean = () => true,
): T {
  const list = (some: T[]) => {
    const names = some.slice(0, MOST_LISTED).map((each) => {
      const name = each.name.length > LONGEST_NAME ? `${each.name.slice(0, LONGEST_NAME)}…` : each.name;
      return `${all.indexOf(each) + 1}${name && ` "${name}"`}`;
    });
    return names.join(', ') + (some.length > MOST_LISTED ? ', …' : '');
  };
  const found = wanted === undefined ? all.filter(isLikely) : matches(all, keyOf(String(wanted)));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const which = wanted === undefined ? '' : ` that match "${wanted}"`;
    throw new InputError(`There are ${found.length} ${noun}s${which}; choose one with --sheet: ${list(found)}.`);
  }
  if (wanted === undefined || all.length === 0) throw new InputError(`There is no ${noun} with data.`);
  throw new InputError(`There is no ${noun} "${wanted}"; choose from ${list(all)}.`);
}

function matches<T extends { name: string }>(all: T[], key: string): T[] {
  const named = all.filter(({ name }) => keyOf(name) === key);
  if (named.length > 0) return named;
  // A number that is past the last place may be a year in a caption.
  if (/^\d{1,3}$/.test(key)) return all.filter((_, index) => index + 1 === Number(key));
  return all.filter(({ name }) => keyOf(name).includes(key));
}

function keyOf(name: string): string {
  return name.normalize().replace(/\s+/g, ' ').trim().toLowerCase();
}
