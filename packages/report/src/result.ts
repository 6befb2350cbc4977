import type { Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import { verdictLine } from './badge.js';
import { caveats, grounds, WHOLE_ROWS } from './grounds.js';
import { html } from './html.js';
import { page } from './page.js';

/** A page for one result. `table` is the one that the claim was verified against, if any. */
export function renderResult(result: Result, table?: Table): string {
  return page(
    result.claim,
    html`<p>${verdictLine(result)}</p>
<h1 dir="auto">${result.claim}</h1>
${caveats(result)}${grounds(result, table, WHOLE_ROWS.alone)}`,
  );
}
