import { cellAddress, type Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import { excerpt } from './excerpt.js';
import { clip, count, share } from './format.js';
import { html, type Markup } from './html.js';

const MOST_ROWS = 50;
const MOST_COLUMNS = 20;
const LONGEST_CELL = 300;

/** The table as a spreadsheet shows it, shaded by weight. One of over `wholeRows` rows shows those with evidence. */
export function heatMap(table: Table, { evidence, pruned }: Result, wholeRows: number): Markup {
  const weighed = evidence.filter((item) => item.type === 'cell');
  const operands = evidence.flatMap((item) => (item.type === 'derived' ? item.cells : []));
  const weights = new Map(weighed.map(({ row, column, weight }) => [`${row},${column}`, share(weight)]));
  const calculated = new Set(operands.map(({ row, column }) => `${row},${column}`));
  const cells = [...weighed, ...operands];
  const [height, width] = [table.rows.length, table.header.length];
  const wantedRows = cells.map(({ row }) => row);
  // The first column usually names the row.
  const wantedColumns = [0, ...cells.map(({ column }) => column)];
  const rows = excerpt(height, wantedRows, pruned?.rows ?? [], wholeRows, MOST_ROWS);
  const columns = excerpt(width, wantedColumns, pruned?.columns ?? [], MOST_COLUMNS, MOST_COLUMNS);

  function drawCell(row: number, column: number) {
    const text = clip(table.rows[row][column], LONGEST_CELL);
    const weight = weights.get(`${row},${column}`);
    const mark = [weight, calculated.has(`${row},${column}`) && '†'].filter(Boolean).join(' ');
    return mark
      ? html`<td class="evidence" style="--weight:${weight ?? 0}"><bdi>${text}</bdi> <small>[${mark}]</small></td>`
      : html`<td dir="auto">${text}</td>`;
  }
  const gap = (size: number) =>
    size > 0 && html`<tr><td class="gap" colspan="${columns.length + 1}">⋮ ${count(size, 'row')}</td></tr>`;
  const body = rows.map(
    (row, at) => html`${gap(row - (rows[at - 1] ?? -1) - 1)}
<tr><th class="axis" scope="row">${cellAddress(table, row, 0).replace(/\D/g, '')}</th>${columns.map((column) => drawCell(row, column))}</tr>`,
  );
  const letters = columns.map(
    (column) => html`<th class="axis">${cellAddress(table, 0, column).replace(/\d/g, '')}</th>`,
  );
  const headers = columns.map(
    (column) => html`<th scope="col" dir="auto">${clip(table.header[column], LONGEST_CELL)}</th>`,
  );
  const notes = [
    weights.size > 0 && 'Boxed cells are evidence, shaded by their [weight].',
    calculated.size > 0 && '† Used in a calculation.',
    notShown(height - rows.length, width - columns.length),
    pruned &&
      `The model read only part of this table: ${pruned.rows.length} of ${count(height, 'row')} ` +
        `and ${pruned.columns.length} of ${count(width, 'column')}, chosen by the claim.`,
  ];
  return html`<figure>
${table.caption && html`<figcaption dir="auto">${clip(table.caption, LONGEST_CELL)}</figcaption>`}
<div class="scroll"><table>
<thead><tr><th></th>${letters}</tr>${table.header.some(Boolean) && html`<tr><th></th>${headers}</tr>`}</thead>
<tbody>${body}${gap(height - (rows.at(-1) ?? -1) - 1)}</tbody>
</table></div>
<p class="note">${notes.filter(Boolean).join(' ')}</p>
</figure>`;
}

function notShown(rows: number, columns: number): string {
  const parts = [rows > 0 && count(rows, 'row'), columns > 0 && count(columns, 'column')].filter(Boolean);
  return parts.length ? `Not shown: ${parts.join(' and ')}.` : '';
}
