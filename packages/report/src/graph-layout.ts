import type { EdgeEvidence } from '@adduce/verdict';

export interface Placed {
  label: string;
  row: number;
  column: number;
  /** A concept that has a box already, and is repeated to close a cycle. */
  again: boolean;
  /** The edge that joins it to a box in the column before. */
  link?: { edge: EdgeEvidence; parent: Placed };
}

/** Lays a graph out as trees that grow rightwards. Each edge has a stretch of a row to itself, so no labels collide. */
export function layOut(edges: EdgeEvidence[]): Placed[] {
  const left = new Set(edges);
  const touching = (label: string) => [...left].filter(({ from, to }) => from === label || to === label);
  const placed: Placed[] = [];
  let nextRow = 0;
  function assignRows(node: Placed) {
    node.row = nextRow;
    const children = placed.filter(({ link }) => link?.parent === node);
    if (children.length) children.forEach(assignRows);
    else nextRow++;
  }
  while (left.size) {
    // Going breadth first from the busiest concept keeps a tree narrow.
    const [hub] = [...left]
      .flatMap(({ from, to }) => [from, to])
      .sort((a, b) => touching(b).length - touching(a).length);
    const tree: Placed[] = [{ label: hub, row: 0, column: 0, again: false }];
    for (const parent of tree) {
      for (const edge of touching(parent.label)) {
        left.delete(edge);
        const label = edge.from === parent.label ? edge.to : edge.from;
        const again = tree.some((node) => node.label === label);
        tree.push({ label, row: 0, column: parent.column + 1, again, link: { edge, parent } });
      }
    }
    placed.push(...tree);
    assignRows(tree[0]);
  }
  return placed;
}
