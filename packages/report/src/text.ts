import type { Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import { badge, SIGNS, type Status, tally, verdictLine } from './badge.js';
import { clip, count } from './format.js';
import { caveats, grounds, WHOLE_ROWS } from './grounds.js';
import { type Content, html, type Markup } from './html.js';
import { MOST_DRAWN, type PageOptions, page } from './page.js';

/** A result of `checkText`. With the `headings` and `paragraph` of `splitText`, the page keeps the text's shape. */
export interface Sentence extends Result {
  line: number;
  reading?: string;
  source?: string;
  exempt?: string;
  /** Innermost first. */
  headings?: readonly string[];
  paragraph?: number;
}

export interface TextOptions extends PageOptions {
  /** As given to `checkText`. */
  tables?: readonly (Table | { table: Table; name?: string })[];
}

/** Which sentences keep their evidence when there are over `limit`. */
const URGENCY: Status[] = ['refuted', 'unknown', 'supported'];

const statusOf = ({ exempt, verdict }: Sentence): Status => (exempt ? 'exempt' : verdict);
const labelOf = (status: Status) => (status === 'unknown' ? 'unchecked' : status);

/** A page with the text, marked by verdict. Each sentence links to its grounds below. */
export function renderText(
  sentences: readonly Sentence[],
  { title = 'Checked text', limit = MOST_DRAWN, tables = [] }: TextOptions = {},
): string {
  const named = new Map<string | undefined, Table>(
    tables.map((each, at) => [
      ('table' in each && each.name) || `table ${at + 1}`,
      'table' in each ? each.table : each,
    ]),
  );
  const having = (status: Status) => sentences.filter((sentence) => statusOf(sentence) === status);
  const counts = Object.fromEntries([...URGENCY, 'exempt' as const].map((status) => [status, having(status).length]));
  const grounded = URGENCY.flatMap(having).filter(({ evidence }) => evidence.length);
  const undrawn = new Set(grounded.slice(limit));
  const cap =
    undrawn.size > 0 &&
    ` Evidence is drawn for ${limit.toLocaleString('en')} of the ${grounded.length.toLocaleString('en')} that have it, refuted ones first.`;
  const cards = sentences.map((sentence, at) => {
    const table = sentence.basis === 'table' && sentence.evidence.length ? named.get(sentence.source) : undefined;
    const evidence = undrawn.has(sentence)
      ? html`<p class="note">Its evidence is not drawn.</p>`
      : grounds(sentence, table, WHOLE_ROWS.listed);
    return card(sentence, at + 1, evidence);
  });
  return page(
    title,
    html`<h1 dir="auto">${title}</h1>
${tally(counts, { unknown: labelOf('unknown') })}
<p>${count(sentences.length, 'sentence')}, each a link to its grounds.${cap}</p>
<section class="text">${prose(sentences)}</section>
${cards}`,
  );
}

/** The sentences in their paragraphs, under each heading that is new. */
function prose(sentences: readonly Sentence[]): Content {
  const blocks: { headings: string[]; marked: Markup[] }[] = [];
  // The words that lead into a list count as a heading, but are on the page already.
  const written = new Set(sentences.map(({ claim }) => claim));
  let outline: string[] = [];
  for (const [at, sentence] of sentences.entries()) {
    const { headings = [], paragraph, line } = sentence;
    const before = sentences[at - 1];
    if (!before || (paragraph ?? line) !== (before.paragraph ?? before.line)) {
      const own = headings.filter((heading) => !written.has(`${heading}:`)).reverse();
      const changed = own.findIndex((heading, depth) => heading !== outline[depth]);
      blocks.push({ headings: changed < 0 ? [] : own.slice(changed), marked: [] });
      outline = own;
    }
    blocks[blocks.length - 1].marked.push(mark(sentence, at + 1));
  }
  return blocks.map(({ headings, marked }) => [
    headings.map((heading) => html`<h2 dir="auto">${heading}</h2>`),
    html`<p dir="auto">${marked}</p>`,
  ]);
}

function mark(sentence: Sentence, number: number): Markup {
  const status = statusOf(sentence);
  const sign = html`<b role="img" aria-label="${labelOf(status)}">${SIGNS[status]}</b>`;
  return html`<a class="sentence ${status}" id="sentence-${number}" href="#grounds-${number}">${sign}&nbsp;${sentence.claim}</a> `;
}

function card(sentence: Sentence, number: number, evidence: Content): Markup {
  const { claim, verdict, line, reading, source } = sentence;
  const status = statusOf(sentence);
  return html`<article id="grounds-${number}">
<p>${verdict === 'unknown' ? badge(status, labelOf(status)) : verdictLine(sentence)}
<span class="note">${verdict !== 'unknown' && '· '}<a href="#sentence-${number}">line ${line}</a>${source && html` · <bdi>${source}</bdi>`}</span></p>
<h2 dir="auto">${clip(claim, 500)}</h2>
${reading && html`<p>Read as: <bdi>${reading}</bdi></p>`}
${caveats(sentence)}${evidence}</article>`;
}
