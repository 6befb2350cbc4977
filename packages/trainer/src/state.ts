import { type Arrays, mapValues, scalarArray } from '@adduce/nn';

/** The trainable parameters and AdamW's two moments, each by the parameter's name. */
export type State<Group = Arrays> = Record<'value' | 'first' | 'second', Group>;

export function initialState(value: Arrays): State {
  const zeros = () =>
    mapValues(value, (array) => ({ ...scalarArray(0), shape: array.shape, data: new Float32Array(array.data.length) }));
  return { value, first: zeros(), second: zeros() };
}

/** Graphs and files hold flat names, so a group's name becomes a prefix: `first/head.weight`. */
export function joinGroups<T>(groups: Record<string, Record<string, T>>): Record<string, T> {
  const entries = Object.entries(groups).flatMap(([group, members]) =>
    Object.entries(members).map(([name, member]) => [`${group}/${name}`, member]),
  );
  return Object.fromEntries(entries);
}

export function groupOf<T>(joined: Record<string, T>, group: string): Record<string, T> {
  const members = Object.entries(joined).filter(([name]) => name.startsWith(`${group}/`));
  return Object.fromEntries(members.map(([name, member]) => [name.slice(group.length + 1), member]));
}

export function stateOf<T>(joined: Record<string, T>): State<Record<string, T>> {
  return { value: groupOf(joined, 'value'), first: groupOf(joined, 'first'), second: groupOf(joined, 'second') };
}
