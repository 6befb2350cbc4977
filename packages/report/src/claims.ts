import type { Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import { badge, type Status, tally, verdictLine } from './badge.js';
import { count } from './format.js';
import { caveats, grounds, WHOLE_ROWS } from './grounds.js';
import { html, type Markup } from './html.js';
import { MOST_DRAWN, type PageOptions, page } from './page.js';

/** A result with its table, if it has one; or why a claim could not be checked. */
export type Outcome = { result: Result; table?: Table } | { id?: string | number; error: string };

/** A page that counts all outcomes and draws the first `limit`. It keeps no table, so the stream may be of any length. */
export async function renderClaims(
  outcomes: Iterable<Outcome> | AsyncIterable<Outcome>,
  { title = 'Claims', limit = MOST_DRAWN }: PageOptions = {},
): Promise<string> {
  const counts: Partial<Record<Status, number>> = {};
  const drawn: Markup[] = [];
  let total = 0;
  for await (const outcome of outcomes) {
    const status = 'error' in outcome ? 'error' : outcome.result.verdict;
    counts[status] = (counts[status] ?? 0) + 1;
    if (++total <= limit) drawn.push(draw(outcome));
  }
  const cap = total > limit && ` Only the first ${limit.toLocaleString('en')} are drawn; the counts are of all.`;
  return page(
    title,
    html`<h1 dir="auto">${title}</h1>
${tally(counts, { error: 'not checked' })}
<p>${count(total, 'claim')}.${cap}</p>
${drawn}`,
  );
}

function draw(outcome: Outcome): Markup {
  const { id } = 'error' in outcome ? outcome : outcome.result;
  const label = id !== undefined && html` <span class="note">id <bdi>${id}</bdi></span>`;
  if ('error' in outcome)
    return html`<article><p>${badge('error', 'not checked')}${label}</p><p class="caveat">${outcome.error}</p></article>`;
  const { result, table } = outcome;
  return html`<article><p>${verdictLine(result)}${label && [' ·', label]}</p>
<h2 dir="auto">${result.claim}</h2>
${caveats(result)}${grounds(result, table, WHOLE_ROWS.listed)}</article>`;
}
