import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { inspectCommand } from './inspect-command.js';

async function run(context, name, content, ...args) {
  const path = join(emptyFolder(context), name);
  writeFileSync(path, content);
  const stdout = new PassThrough({ encoding: 'utf8' });
  await inspectCommand({ stdout, stderr: new PassThrough() }).parseAsync([path, ...args], { from: 'user' });
  return stdout.read();
}

it('shows the header, types, units, totals and series', async (context) => {
  const csv = 'Harbour dues\n\nDay,Fees (£k),Share,Open\n13/04/2024,1.5,12%,yes\n02/05/2024,2,n/a,no\nTotal,3.5,,\n';
  expect(await run(context, 'dues.csv', csv)).toMatchInlineSnapshot(`
    "Kind: relational
    Caption: Harbour dues
    Header: Day | Fees (£k) | Share | Open
    Data: A4:D6, 3 rows by 4 columns

    Read as 2 records, one a row:
      Column  Name       Type    Unit  Scale   Empty  Values
      A       Day        date                         2024-04-13 to 2024-05-02
      B       Fees (£k)  number  £     ×1,000         1,500 to 2,000
      C       Share      number  %             1      12
      D       Open       flag
      Totals: Total (row 6)
      Sections: none
      Series: by Day, 13/04/2024 to 02/05/2024
    "
  `);
});

it('gives sections and both views as JSON', async (context) => {
  const csv = '$ in thousands,2023,2024\nIncome,,\nFees,10,12\nRent,5,6\nTotal income,15,18\nCosts,,\nWages,7,8\n';
  const { kind, range, views } = JSON.parse(await run(context, 'accounts.csv', csv, '--json'));
  expect([kind, range]).toEqual(['matrix', 'A2:C7']);
  expect(views).toMatchObject([
    { turned: false, records: 3, totals: [{ place: '5', label: 'Total income' }], sections: ['Income', 'Costs'] },
    { turned: true, sections: ['Income', 'Costs'], series: { time: 'the header', first: '2023', last: '2024' } },
  ]);
  expect(views[1].fields[0]).toEqual({
    place: '3',
    name: 'Fees',
    type: 'number',
    unit: '$',
    scale: 1000,
    empty: 0,
    min: 10_000,
    max: 12_000,
  });
});

it('takes a sheet and a kind', async (context) => {
  const text = '# A\n\n|x|y|\n|-|-|\n|1|2|\n\n# B\n\n|Name|Kestrel|\n|-|-|\n|Flag|Malta|\n';
  const shown = await run(context, 'two.md', text, '--sheet', 'B', '--kind', 'entity');
  expect(shown).toContain('Kind: entity\nCaption: B\nHeader: none\nData: A1:B2, 2 rows by 2 columns');
});

it('keeps control codes from the terminal', async (context) => {
  const codes = '\u001b[2J\u009b\u202e';
  const csv = `Title${codes}\n\nPort${codes},Ships,Crew\nOslo,1,2\nTotal ${codes},1,2\n`;
  const json = await run(context, 'codes.csv', csv, '--json');
  const lists = JSON.stringify({ [codes]: [{ a: 1 }], b: [{ a: 2 }] });
  const { message } = await run(context, 'codes.json', lists).catch((error) => error);
  for (const text of [await run(context, 'codes.csv', csv), json, message]) {
    expect(text).not.toMatch(/(?!\n)[\p{Cc}\p{Bidi_Control}]/u);
  }
  expect(JSON.parse(json).header[0]).toBe(`Port${codes}`);
});
