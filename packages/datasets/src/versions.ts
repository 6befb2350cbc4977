const CHOICE = /\{([^{}]*)\}/g;

/** The texts that a line with choices stands for: `a {b|c} d` gives `a b d` and `a c d`. A malformed line gives none. */
export function versionsOf(line: string): string[] {
  const [count = 1, ...others] = [...line.matchAll(CHOICE)].map(([, group]) => group.split('|').length);
  if (others.some((other) => other !== count) || /[{|}]/.test(line.replace(CHOICE, ''))) return [];
  return Array.from({ length: count }, (_, version) =>
    line
      .replace(CHOICE, (_, group) => group.split('|')[version])
      .replace(/ +(?=[ ,.])/g, '')
      .trim(),
  );
}
