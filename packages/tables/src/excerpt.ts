import { words } from '@adduce/text';

/** An unbroken run of characters, such as a hash, counts as a word for each stretch of this length. */
const CHARACTERS_PER_WORD = 24;

/** Cuts a text to `limit` words: those whose key is in `focus`, then their neighbours and the opening. */
export function excerpt(text: string, limit: number, focus: readonly string[] = []): string {
  if (limit < 1) return '';
  if (text.length <= 2 * limit) return text;
  return keepWords(text, limit, focus)
    .slice(0, limit * CHARACTERS_PER_WORD)
    .replace(/[\ud800-\udbff]$/, '')
    .trimEnd();
}

function keepWords(text: string, limit: number, focus: readonly string[]): string {
  const all = words(text);
  if (all.length <= limit) return text;
  const hits = focus.map((key) => all.findIndex((word) => word.key === key && !word.stop)).filter((at) => at >= 0);
  const kept = new Set<number>();
  for (let reach = 0; kept.size < limit; reach++) {
    const near = hits.flatMap((at) => [at + reach, at - reach]);
    for (const at of [...near, reach - 1]) if (all[at] && kept.size < limit) kept.add(at);
  }
  const runs: string[] = [];
  for (const first of [...kept].sort((a, b) => a - b)) {
    if (kept.has(first - 1)) continue;
    let last = first;
    while (kept.has(last + 1)) last++;
    // A sign, a currency or a per cent sign belongs to its number.
    const before = /(?<![\p{L}\p{N}])[-−(\p{Sc}]*$/u.exec(
      text.slice(Math.max(0, all[first].start - 3), all[first].start),
    );
    const after = /^[%)]*/.exec(text.slice(all[last].end, all[last].end + 2));
    runs.push((before?.[0] ?? '') + text.slice(all[first].start, all[last].end) + (after?.[0] ?? ''));
  }
  return runs.join(' … ');
}
