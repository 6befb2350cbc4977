import type { EdgeEvidence } from '@adduce/verdict';
import { clip, count, share } from './format.js';
import { layOut, type Placed } from './graph-layout.js';
import { html, type Markup } from './html.js';

const MOST_EDGES = 40;
const [BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW] = [140, 28, 270, 46];

/** The edges as inline SVG, thicker where they weigh more. */
export function graph(all: EdgeEvidence[]): Markup {
  const edges = all.slice(0, MOST_EDGES);
  const nodes = layOut(edges);
  const heaviest = Math.max(...edges.map(({ weight }) => weight));
  const width = Math.max(...nodes.map(({ column }) => column)) * COLUMN + BOX_WIDTH + 2;
  const height = (Math.max(...nodes.map(({ row }) => row)) + 1) * ROW;
  const notes = [
    'Each edge has its relation above it and its weight below.',
    nodes.some(({ again }) => again) && 'A dashed box repeats a concept.',
    all.length > edges.length && `Not shown: ${count(all.length - edges.length, 'edge')}.`,
  ];
  return html`<figure><figcaption>Knowledge graph</figcaption>
<div class="scroll"><svg width="${width}" height="${height}" role="img" aria-label="${edges.map(inWords).join('; ')}">
${nodes.map((node) => [drawEdge(node, heaviest), drawNode(node)])}
</svg></div>
<p class="note">${notes.filter(Boolean).join(' ')}</p>
</figure>`;
}

const inWords = ({ from, relation, to }: EdgeEvidence) => `${from} ${relation} ${to}`;

/** The middle of a box's left side. */
const anchor = ({ row, column }: Placed) => ({ x: column * COLUMN + 1, y: (row + 0.5) * ROW });

/** SVG text doesn't wrap, and East Asian characters are twice as wide. */
const fit = (text: string, length: number) => clip(text, /[\u2e80-\uffff]/.test(text) ? length / 2 : length);

function drawNode(node: Placed): Markup {
  const { x, y } = anchor(node);
  return html`<g><title>${node.label}</title>
<rect class="${node.again && 'again'}" x="${x}" y="${y - BOX_HEIGHT / 2}" width="${BOX_WIDTH}" height="${BOX_HEIGHT}" rx="6"/>
<text x="${x + BOX_WIDTH / 2}" y="${y + 4}">${fit(node.label, 18)}</text></g>`;
}

function drawEdge(node: Placed, heaviest: number): Markup | undefined {
  if (!node.link) return undefined;
  const { edge, parent } = node.link;
  const [start, end] = [anchor(parent), anchor(node)];
  const fork = start.x + BOX_WIDTH + 12;
  const middle = (fork + end.x) / 2;
  const outward = edge.from === parent.label;
  const [tip, base] = outward ? [end.x, end.x - 10] : [fork + 3, fork + 13];
  const thickness = 1 + 2 * Number(share(edge.weight / heaviest));
  return html`<g><title>${inWords(edge)}</title>
<path d="M${start.x + BOX_WIDTH} ${start.y}H${fork}V${end.y}H${outward ? base : end.x}" stroke-width="${thickness.toFixed(1)}"/>
<polygon points="${tip},${end.y} ${base},${end.y - 6} ${base},${end.y + 6}"/>
<text x="${middle}" y="${end.y - 8}">${fit(edge.relation, 16)}</text>
<text class="note" x="${middle}" y="${end.y + 15}">${share(edge.weight)}</text></g>`;
}
