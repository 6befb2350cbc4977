import { Lexer, type MarkedToken, Parser, type Token, type Tokens } from 'marked';
import { htmlBlocks } from './html.js';
import type { Block } from './outline.js';

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:)(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*(?=\n|$)/;
/** marked slows with the square of a paragraph's marks, and of the depth. */
const [MAX_MARKS, MAX_DEPTH] = [1000, 50];

export function markdownBlocks(source: string): Block[] {
  return htmlBlocks(markdownHtml(source));
}

/** The HTML that Markdown stands for, with each block written on the line that it has in the source. */
export function markdownHtml(source: string): string {
  const text = source.replace(/\r\n?/g, '\n');
  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  const title = /^title:[ \t]*(["']?)(.*)\1$/m.exec(frontMatter)?.[2] ?? '';
  let html = '';
  let written = 0;
  /** What a task's box says, until its text is written. */
  let status = '';

  function write(part: string, line = written): void {
    const padded = '\n'.repeat(Math.max(0, line - written)) + part;
    html += padded;
    written += breaksIn(padded);
  }

  function writeAll(tokens: Token[], first: number): void {
    let line = first;
    for (const token of tokens) {
      writeBlock(token as MarkedToken, line);
      line += breaksIn(token.raw);
    }
  }

  function writeBlock(token: MarkedToken, line: number): void {
    switch (token.type) {
      case 'heading':
        write(`<h${token.depth}>${inline(token.tokens)}</h${token.depth}>`, line);
        break;
      case 'paragraph':
      case 'text':
        write(`<p>${status}${inline(token.tokens ?? [token])}</p>`, line);
        status = '';
        break;
      case 'code':
        write(`<p>${escaped(token.text)}</p>`, line + (token.codeBlockStyle === 'indented' ? 0 : 1));
        break;
      case 'html':
        write(token.text.trimEnd(), line);
        break;
      case 'blockquote':
        writeAll(token.tokens, line);
        break;
      case 'list':
        write('<ul>');
        writeAll(token.items, line);
        write('</ul>');
        break;
      case 'list_item':
        write('<li>');
        status = token.task ? `${token.checked ? 'Done' : 'Not done'}: ` : '';
        writeAll(token.tokens, line);
        status = '';
        break;
      case 'table':
        write(`<table><thead>${row(token.header)}</thead>`, line);
        for (const [index, cells] of token.rows.entries()) write(row(cells), line + 2 + index);
        write('</table>');
        break;
    }
  }

  write(`<title>${escaped(title)}</title>`);
  writeAll(lex(text.slice(frontMatter.length)), breaksIn(frontMatter));
  return html;
}

function lex(text: string): Token[] {
  const lexer = new Lexer();
  const [blockTokens, inlineTokens] = [lexer.blockTokens.bind(lexer), lexer.inlineTokens.bind(lexer)];
  let depth = 0;
  lexer.blockTokens = ((...args: Parameters<typeof blockTokens>) => {
    if (++depth > MAX_DEPTH) throw new Error(`it is nested over ${MAX_DEPTH} deep`);
    const tokens = blockTokens(...args);
    depth--;
    return tokens;
  }) as typeof blockTokens;
  lexer.inlineTokens = (source, tokens) => {
    const marks = source.match(/[*~`]+|\[|(?<![\p{L}\d_])_+/gu)?.length ?? 0;
    if (marks > MAX_MARKS) throw new Error(`a paragraph has over ${MAX_MARKS} marks of links or emphasis`);
    return inlineTokens(source, tokens);
  };
  return lexer.lex(text);
}

function inline(tokens: Token[]): string {
  const parser = new Parser();
  // By default a hard break loses the line break that it stands for.
  parser.renderer.br = () => '\n';
  // A single tilde means "about" more often than it strikes text out.
  const strike = parser.renderer.del.bind(parser.renderer);
  parser.renderer.del = (token) =>
    token.raw.startsWith('~~') ? strike(token) : `~${parser.parseInline(token.tokens)}~`;
  return parser.parseInline(tokens);
}

function row(cells: Tokens.TableCell[]): string {
  return `<tr>${cells.map((cell) => `<td>${inline(cell.tokens)}</td>`).join('')}</tr>`;
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function breaksIn(text: string): number {
  return text.split('\n').length - 1;
}
