import type { Table } from '@adduce/tables';
import type { CellEvidence, DerivedEvidence, FactEvidence, Result } from '@adduce/verdict';
import { clip, count, figure, share } from './format.js';
import { graph } from './graph.js';
import { heatMap } from './heat-map.js';
import { type Content, html, type Markup } from './html.js';

/** The longest table that is drawn whole: for a result alone, and for one among many. */
export const WHOLE_ROWS = { alone: 50, listed: 12 };

/** What a reader must know before trusting the verdict. */
export function caveats({ reason, unchecked, overruled, basis }: Result): Content {
  return [
    reason,
    unchecked && `Not checked: “${unchecked}”.`,
    overruled && 'The model overruled the calculation that is shown.',
    basis === 'commonsense' && "This rests on the model's memory, as well as on any evidence shown.",
  ].map((text) => text && html`<p class="caveat">${text}</p>`);
}

/** All of a result's evidence. Without their table, cells are listed. */
export function grounds(result: Result, table: Table | undefined, wholeRows: number): Content {
  const { evidence, evidenceCut } = result;
  const edges = evidence.filter((item) => item.type === 'edge');
  return [
    list('Calculated', evidence.filter((item) => item.type === 'derived').map(derived)),
    table
      ? heatMap(table, result, wholeRows)
      : list('Cells, weightiest first', evidence.filter((item) => item.type === 'cell').map(cell)),
    list('Facts, weightiest first', evidence.filter((item) => item.type === 'fact').map(fact)),
    edges.length > 0 && graph(edges),
    !!evidenceCut && html`<p class="note">Left off: ${count(evidenceCut, 'weaker piece')} of evidence.</p>`,
  ];
}

function list(caption: string, items: Markup[]): Content {
  return items.length > 0 && html`<figure><figcaption>${caption}</figcaption><ol>${items}</ol></figure>`;
}

function derived({ text, computed, claimed, cells, cellsCut = 0 }: DerivedEvidence): Markup {
  return html`<li><bdi>${text}</bdi><div class="note">computed <b><bdi>${figure(computed)}</bdi></b> ·
claimed <b><bdi>${figure(claimed)}</bdi></b> ·
from ${count(cells.length + cellsCut, 'cell')}${cellsCut > 0 && `, of which ${cells.length} are marked`}</div></li>`;
}

function cell({ address, text, weight }: CellEvidence): Markup {
  return html`<li><bdi>${clip(text, 300)}</bdi>${weighed(weight, address)}</li>`;
}

function fact({ text, title, source, weight }: FactEvidence): Markup {
  return html`<li>${title && html`<b><bdi>${title}</bdi>:</b> `}<bdi>${text}</bdi>${weighed(weight, source)}</li>`;
}

function weighed(weight: number, source: string): Markup {
  return html`<div class="note"><span class="bar" style="--weight:${share(weight)}"></span> ${share(weight)} · <bdi>${source}</bdi></div>`;
}
