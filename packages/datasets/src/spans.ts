/** A cell and the places that it covers, counted from 0 and with both ends included. */
export interface SpanningCell {
  text: string;
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** Repeats a spanning cell's text in every place that it covers. */
export function fillSpans(cells: SpanningCell[]): string[][] {
  const height = cells.reduce((most, cell) => Math.max(most, cell.bottom + 1), 0);
  const width = cells.reduce((most, cell) => Math.max(most, cell.right + 1), 0);
  const grid = Array.from({ length: height }, () => new Array<string>(width).fill(''));
  for (const { text, top, bottom, left, right } of cells) {
    for (let row = top; row <= bottom; row++) grid[row].fill(text, left, right + 1);
  }
  return grid;
}
