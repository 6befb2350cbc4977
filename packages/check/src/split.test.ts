import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitText } from './index.js';

const lines = (text, options) => splitText(text, options).map(({ line, text }) => `${line} ${text}`);
const waived = (text) => splitText(text).flatMap((sentence) => (sentence.waived ? sentence.text : []));

test('gives the prose of a report, with its lines and no markup', () => {
  const text = `---
title: Report
---
Report
======

Sales **rose** by [5%](a_(b).html "A
title"). They reached _£1.2m_[^1] &amp; ~~fell~~ held at
42. ![A chart.](a.png)

Port | Ships
---- | -----
Oslo | 12

- One \`a_b*c*\` item
  that wraps. <!-- Not
  this. --> Two.
  \`\`\`
  Code. <!--
  \`\`\`
> Quoted: 2*3*4 < 25.

    Indented code.

<table><tr><td>A cell.
</td></tr></table>

[^1]: A <b>note</b>.
[a]: a.html
`;
  expect(lines(text)).toEqual([
    '7 Sales rose by 5% .',
    '8 They reached £1.2m & held at 42.',
    '15 One a_b*c* item that wraps.',
    '17 Two.',
    '21 Quoted: 2*3*4 < 25.',
    '28 A note.',
  ]);
});

test('an indented paragraph is code only in Markdown', () => {
  expect(lines('One.\n\n    Two.')).toEqual(['1 One.']);
  expect(lines('One.\n\n    Two.', { format: 'text' })).toEqual(['1 One.', '3 Two.']);
});

test('a sentence has the headings above it, and an item has its lead-in', () => {
  const found = splitText('# A\n## B\n## *C* ##\n**Q1 2024**\n\nIn May:\n- One\n\nTwo.');
  expect(found.map(({ headings }) => headings.join())).toEqual(['Q1 2024,C,A', 'In May,Q1 2024,C,A', 'Q1 2024,C,A']);
});

test.each([
  ['One. Two. <!-- adduce: ignore --> Three.', ['Two.']],
  ['One.<!--adduce:ignore--> Two.', ['One.']],
  ['One.\n<!-- adduce: ignore (from the CRM) -->\nTwo. Three.', ['Two.']],
  ['<!-- adduce: ignore -->\n\nOne. Two.', ['One.']],
  ['- One\n<!-- adduce: ignore -->\n- Two\n- Three', ['Two']],
  ['<!-- adduce: ignore -->\n# Heading\nOne.', []],
  ['Write `<!-- adduce: ignore -->` there.', []],
])('%j waives %j', (text, expected) => {
  expect(waived(text)).toEqual(expected);
});

test('refuses a comment that is misspelt or never closed', () => {
  expect(() => splitText('One.\nTwo. <!-- adduce: ignroe -->')).toThrow('The comment on line 2 is not understood');
  expect(() => splitText('One.\n\n<!-- Two.')).toThrow('The comment on line 3 is never closed.');
});

test('every sentence is found once, on the line where it starts', () => {
  const block = fc.constantFrom(
    ...['@ rose.', '@ rose\nagain. @ fell.', '- @ rose.\n- **@** fell\n  again.', '> @ rose.\n> @ fell.'],
    ...['@ [rose](a\n"b") again. <!-- x\n\ny --> @ fell.', '# No', 'No\n--', '```\nNo.\n\n```', '| No |\n|-|\n| No. |'],
    ...['<!--\nNo.\n-->', '<table>\n<td>No.</td>\n</table>', '<!-- adduce: ignore -->', ''],
  );
  const property = fc.property(fc.array(block), fc.constantFrom('\n', '\r\n', '\r'), (blocks, ending) => {
    const rows = blocks.join('\n\n').split('\n');
    const text = rows.map((row, at) => row.replaceAll('@', `L${at + 1}`)).join(ending);
    const found = splitText(text);
    expect(found.map(({ text }) => text.split(' ')[0])).toEqual(text.match(/L\d+/g) ?? []);
    for (const { text, line } of found) expect(text.split(' ')[0]).toBe(`L${line}`);
  });
  fc.assert(property, { seed: 1 });
});
