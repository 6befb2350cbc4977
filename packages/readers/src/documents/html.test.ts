import { expect, test } from 'vitest';
import { read } from '../../fixtures.js';

test('keeps only the text, and each sentence on its line', async (context) => {
  const html = `<title>Guide</title><style>p {}</style>
<h1>Guide</h1><h2>Hours</h2>
<p>
It <b>opens</b> at <a
  href="six.html"
  class="time">six</a> &amp; closes<!-- soon -->.
It holds 10<sup>3</sup> boats.<script>track()</script>
<div>Bring:<ul><li>a map</ul>Or not.<br><br>Gulls fly.</div>
<dl><dt>Depth<dd>9 m</dl>`;
  expect(await read(context, 'a.html', html)).toEqual([
    [4, 'Guide: Hours', 'It opens at\nsix\n& closes.\nIt holds 10^3 boats.'],
    [8, 'Guide: Hours', 'Bring:'],
    [8, 'Guide: Hours: Bring', 'a map'],
    [8, 'Guide: Hours', 'Or not.'],
    [8, 'Guide: Hours', 'Gulls fly.'],
    [9, 'Guide: Hours', 'Depth:'],
    [9, 'Guide: Hours: Depth', '9 m'],
  ]);
});

test('a row names its cells, across spans', async (context) => {
  const html = `<table><caption>Traffic</caption>
<tr><th rowspan=2>Port<th colspan=2>Ships
<tr><th>May<th>June
<tr><td rowspan=2>Oslo<td>12<td>9
<tr><td><td>4</table>`;
  expect(await read(context, 'a.html', html)).toEqual([
    [4, 'Traffic', 'Port: Oslo; Ships May: 12; Ships June: 9'],
    [5, 'Traffic', 'Port: Oslo; Ships June: 4'],
  ]);
});

test.for([
  ['<tr><th>Flag<td>Malta<tr><th>Crew<td>9', ['Flag: Malta', 'Crew: 9']],
  ['<tr><td>Flag<td>Malta<tr><td>Port<td>Oslo', ['Flag: Malta', 'Port: Oslo']],
  ['<tr><td>Port<td>Ships<tr><td>Oslo<td>12', ['Port: Oslo; Ships: 12']],
  ['<tr><td><p>One.<p>Two.<td>Three.', ['One.', 'Two.', 'Three.']],
])('reads the table %j', async ([rows, texts], context) => {
  expect((await read(context, 'a.htm', `<table>${rows}</table>`)).map((passage) => passage[2])).toEqual(texts);
});

test('reads deep nesting, and refuses deeper', async (context) => {
  expect(await read(context, 'a.html', `${'<div>'.repeat(490)}Deep.`)).toEqual([[1, undefined, 'Deep.']]);
  await expect(read(context, 'a.html', '<div>'.repeat(100_000))).rejects.toThrow('nested over 500 deep');
});
