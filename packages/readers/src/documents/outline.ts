import type { Passage } from '@adduce/verdict';

/** A stretch of a document, before it is given a title. */
export interface Block extends Pick<Passage, 'text' | 'line' | 'page'> {
  /** Makes it a heading: 0 for the document's title, and more for each lower rank. */
  level?: number;
  /** How many lists it is in. */
  depth?: number;
  /** The caption of the table that it is a row of. */
  caption?: string;
}

/** Keeps a long heading or lead-in from swamping the passages under it. */
export const MAX_TITLE_PART = 200;

/** Makes passages of blocks, titled by the document, the headings above and any list's lead-in. */
export async function* titled(blocks: AsyncIterable<Block> | Iterable<Block>, source: string): AsyncGenerator<Passage> {
  let title: string | undefined;
  /** Outermost first. */
  let headings: Block[] = [];
  /** Headings that no passage has carried yet, outermost first. */
  let unused: Block[] = [];
  /** By depth. */
  const leadIns: (string | undefined)[] = [];

  function passage({ text, line, page }: Block, parts: (string | undefined)[]): Passage {
    const names = new Set(parts.map((part) => part?.replace(/\s+/g, ' ').replace(/ ?:$/, '').slice(0, MAX_TITLE_PART)));
    const joined = [...names].filter(Boolean).join(': ');
    return { text, ...(joined && { title: joined }), source, ...(line && { line }), ...(page && { page }) };
  }

  for await (const block of blocks) {
    if (block.level === undefined) {
      const { text, depth = 0, caption } = block;
      leadIns.length = depth;
      yield passage(block, [title, ...headings.map((heading) => heading.text), ...leadIns, caption]);
      leadIns.push(leadInOf(text));
      unused = [];
      continue;
    }
    yield* close(block.level);
    if (block.level === 0) title = block.text;
    else headings.push(block);
    if (block.level === 0 || block.text !== title) unused.push(block);
    leadIns.length = 0;
  }
  yield* close(0);

  /** Ends the sections of this level and lower. A heading with nothing under it would reach no title, so it is a passage. */
  function* close(level: number): Generator<Passage> {
    const last = unused.at(-1);
    if (last && Number(last.level) >= level) {
      yield passage(last, last.level ? [title, ...headings.slice(0, -1).map(({ text }) => text)] : []);
      unused = [];
    }
    headings = headings.filter((heading) => Number(heading.level) < level);
  }
}

/** The last sentence of a text that ends in a colon. */
function leadInOf(text: string): string | undefined {
  if (!text.endsWith(':')) return undefined;
  return text
    .slice(-MAX_TITLE_PART)
    .split(/(?<=\p{Ll}{3}[.!?])\s+(?=\p{Lu})/u)
    .at(-1);
}

/** Makes a title of an opening heading that outranks all the others, unless the document names one. */
export function withTitle(blocks: Block[]): Block[] {
  const [first, ...others] = blocks.filter((block) => block.level !== undefined);
  const isTitle = first && first === blocks[0] && others.every((other) => Number(other.level) > Number(first.level));
  return isTitle ? [{ ...first, level: 0 }, ...blocks.slice(1)] : blocks;
}
