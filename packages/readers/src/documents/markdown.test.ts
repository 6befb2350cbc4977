import { expect, test } from 'vitest';
import { read } from '../../fixtures.js';

test('every block has its line and title, and no markup', async (context) => {
  const text = `# Guide

## Hours

The **harbour** opens at [six][a] &amp; closes\\
at ~~noon~~ dusk. <!-- Or does it? -->

[a]: hours.html

Bring:

- a jacket
- papers:
  1. a \`permit\`

> It holds ~5 or~6
> boats.

| Port | Ships |
| ---- | ----- |
| Oslo | 12    |

\`\`\`
a < b
\`\`\`

## Fees
`;
  expect(await read(context, 'a.md', text)).toEqual([
    [5, 'Guide: Hours', 'The harbour opens at six & closes\nat dusk.'],
    [10, 'Guide: Hours', 'Bring:'],
    [12, 'Guide: Hours: Bring', 'a jacket'],
    [13, 'Guide: Hours: Bring', 'papers:'],
    [14, 'Guide: Hours: Bring: papers', 'a permit'],
    [16, 'Guide: Hours', 'It holds ~5 or~6\nboats.'],
    [21, 'Guide: Hours', 'Port: Oslo; Ships: 12'],
    [24, 'Guide: Hours', 'a < b'],
    [27, 'Guide', 'Fees'],
  ]);
});

test('front matter gives the title, and one of several top headings does not', async (context) => {
  expect(await read(context, 'a.md', '---\ntitle: "Guide"\n---\n# Hours\nSix.')).toEqual([[5, 'Guide: Hours', 'Six.']]);
  expect(await read(context, 'a.md', '# A\nOne.\n# B\nTwo.')).toEqual([
    [2, 'A', 'One.'],
    [4, 'B', 'Two.'],
  ]);
});

test('refuses what would stall the parser', async (context) => {
  await expect(read(context, 'a.md', '> '.repeat(20_000))).rejects.toThrow('nested over 50 deep');
  await expect(read(context, 'a.md', '*a _b '.repeat(10_000))).rejects.toThrow('over 1000 marks');
});

test('a title has every heading above its passage', async (context) => {
  const text = '## Staff\n### Leave\nSome.\n## Temps\n### Pay\n### Leave\nNone.';
  expect(await read(context, 'a.md', text)).toEqual([
    [3, 'Staff: Leave', 'Some.'],
    [5, 'Temps', 'Pay'],
    [7, 'Temps: Leave', 'None.'],
  ]);
});

test('a task says whether it is done', async (context) => {
  const passages = await read(context, 'a.md', '- [ ] Sign it\n- [x] Send it\n- File it');
  expect(passages.map((passage) => passage.at(-1))).toEqual(['Not done: Sign it', 'Done: Send it', 'File it']);
});
