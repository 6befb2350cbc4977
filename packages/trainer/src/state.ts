import { type Arrays, mapValues } from '@adduce/nn';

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

export function zerosLike(arrays: Arrays): Arrays {
  return mapValues(arrays, ({ shape, data }) => ({ dtype: 'float32', shape, data: new Float32Array(data.length) }));
}

/** What a checkpoint holds: each trainable parameter's `value`, and AdamW's `first` and `second` moments. */
export function initialState(value: Arrays): Arrays {
  const zeros = zerosLike(value);
  return joinGroups({ value, first: zeros, second: zeros });
}
