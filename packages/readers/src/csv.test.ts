import { cellAddress } from '@adduce/tables';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseCsv } from './csv.js';

const header = ['Port', 'Ships', 'Cargo'];
const rows = [
  ['Oslo', '12', '1.5'],
  ['Riga, East', '7', 'n/a'],
];
const clean = 'Port,Ships,Cargo\nOslo,12,1.5\n"Riga, East",7,n/a\n';

describe('a file as people save it', () => {
  it.each([
    ['clean', clean],
    ['a byte-order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
    ['bare CR', clean.replaceAll('\n', '\r')],
    ['mixed line ends', 'Port,Ships,Cargo\r\nOslo,12,1.5\n"Riga, East",7,n/a'],
    ['tabs', 'Port\tShips\tCargo\nOslo\t12\t1.5\nRiga, East\t7\tn/a'],
    ['pipes and a rule', '| Port | Ships | Cargo |\n|---|---|---|\n| Oslo | 12 | 1.5 |\n| Riga, East | 7 | n/a |'],
    ['semicolons and decimal commas', 'Port;Ships;Cargo\nOslo;12;1,5\nRiga, East;7;n/a'],
    ['a sep= line', 'sep=~\nPort~Ships~Cargo\nOslo~12~1.5\nRiga, East~7~n/a'],
    ['spaces around quotes', 'Port, Ships, Cargo\nOslo, "12" , 1.5\n "Riga, East" , 7, n/a'],
    ['empty rows and outer columns', ',,,,\n,Port,Ships,Cargo,\n\n,Oslo,12,1.5,\n,,,,\n,"Riga, East",7,n/a,\n,,,,'],
    ['a repeated header', 'Port,Ships,Cargo\nOslo,12,1.5\nPort,Ships,Cargo\n"Riga, East",7,n/a'],
    ['a code fence', `\`\`\`csv\n${clean}\`\`\``],
  ])('%s', (_, text) => {
    const table = parseCsv(text);
    expect([table.header, table.rows, table.caption]).toEqual([header, rows, undefined]);
  });

  it.each([
    ['Harbour report\n', '', 'Harbour report'],
    ['Harbour report,,\nin tonnes,,\n,,\n', '', 'Harbour report in tonnes'],
    ['Harbour report, May 2024\n', '', 'Harbour report, May 2024'],
    ['Period:,May\n', '', 'Period:, May'],
    ['', 'Source: port office, 2024\n', 'Source: port office, 2024'],
    ['', 'Generated on 3 May 2024\nEnd of report\n', 'Generated on 3 May 2024 End of report'],
    ['Harbours\n', '\nProvisional\n* estimated\n', 'Harbours Provisional * estimated'],
  ])('keeps %j and %j as the caption', (above, below, caption) => {
    expect(parseCsv(above + clean + below)).toMatchObject({ header, rows, caption });
  });

  it('lets a given caption replace the title, but not the notes', () => {
    expect(parseCsv(`Title\n${clean}Note: in tonnes`, { caption: 'Ports' }).caption).toBe('Ports Note: in tonnes');
  });

  it("gives a spreadsheet's addresses", () => {
    const table = parseCsv('sep=,\nTitle\n\n,Port,,Ships\n,"Oslo\nWest",,12\n\n,Riga,,7');
    expect([cellAddress(table, 0, 0), cellAddress(table, 1, 2)]).toEqual(['B4', 'D6']);
  });

  it('pads short rows, and keeps sections, marked labels and a last row with no value', () => {
    expect(parseCsv('Item,Q1,Q2\nCosts\nRent,1\n(a) Wages,5,\nOther,,').rows).toEqual([
      ['Costs', '', ''],
      ['Rent', '1', ''],
      ['(a) Wages', '5', ''],
      ['Other', '', ''],
    ]);
  });

  it.each([
    'Region,Sales,Sales\nNorth,closed,closed\nSouth,1,2',
    'Name,Team,,Goals\nAnn,Reds,captain,none\nBob,Blues,3,4',
    'Name,Score,Time\n,absent,absent\nBob,12,13',
    'Task,State,Owner\nAudit,open,Al\nEnd of year report,done,',
    'Task,State,Owner,Due\nAudit,open,Al,May\nPrepared 2024 budget,done,Bob,',
    'Metric,Q1,Q2\nCalls,1,2\nGenerated leads (2024),,',
    'Task,State,Owner\nBook the big hall,open,Al\nCall the new supplier.,,',
  ])('keeps every data row of %j', (text) => {
    expect(parseCsv(text).rows.map(String)).toEqual(text.split('\n').slice(1));
  });

  it('merges group headings and units into the header', () => {
    const grouped = parseCsv('Port,2023,,2024,\n,In,Out,In,Out\nOslo,1,2,3,4');
    expect(grouped.header).toEqual(['Port', '2023 In', '2023 Out', '2024 In', '2024 Out']);
    expect(parseCsv('Port,Cargo,Depth\n,t,(m)\nOslo,5,9').header).toEqual(['Port', 'Cargo (t)', 'Depth (m)']);
  });

  it('keeps quotes that are part of the text', () => {
    expect(parseCsv('Part,Maker\n5" pipe,"Big" Joe\n"""a, b"" c",x').rows).toEqual([
      ['5" pipe', '"Big" Joe'],
      ['"a, b" c', 'x'],
    ]);
  });

  it('is not misled by another separator inside cells', () => {
    expect(parseCsv('Name,Tags\nAda,x;y;z\nBo,p;q;r').header).toEqual(['Name', 'Tags']);
    expect(parseCsv('Name;Price, EUR\nTea;1,5\nJam;2,25').header).toEqual(['Name', 'Price, EUR']);
  });

  it('reads back any table that was quoted properly', () => {
    const cell = fc.stringMatching(/^[x-z][x-z ,;|"é日]{0,8}[x-z]$/);
    const grid = fc
      .integer({ min: 3, max: 6 })
      .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1 }));
    fc.assert(
      fc.property(grid, fc.constantFrom(',', ';', '\t', '|'), fc.constantFrom('\n', '\r\n'), (data, delimiter, end) => {
        const quote = (text) => (/[,;|"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
        const lines = [data[0].map((_, column) => `h${column}`), ...data].map((row) => row.map(quote).join(delimiter));
        expect(parseCsv(lines.join(end)).rows).toEqual(data.map((row) => row.map((text) => text.replace(/ +/g, ' '))));
      }),
      { seed: 1 },
    );
  });
});

describe('two columns', () => {
  it.each([
    ['Name,Kestrel\nBuilt,1998\nFlag,Malta\nLength,88 m', {}],
    ['Crew,14\nCabins,9', {}],
    ['Name:,Kestrel\nFlag:,Malta', {}],
    ['Name,Kestrel\nFlag,Malta', { kind: 'entity' }],
  ])('keeps the first property of %j', (text, options) => {
    const table = parseCsv(text, options);
    expect(table).toMatchObject({
      kind: 'entity',
      header: ['', ''],
      rows: text.split('\n').map((line) => line.split(',')),
    });
    expect(cellAddress(table, 0, 1)).toBe('B1');
  });

  it.each([
    ['Property,Value\nName,Kestrel\nCrew,14', ['Property', 'Value']],
    ['Port,Ships\nOslo,12\nRiga,n/a', ['Port', 'Ships']],
    ['Port,2024\nOslo,12\nRiga,7', ['Port', '2024']],
    [',Ships\nOslo,12\nRiga,7', ['', 'Ships']],
    ['Harbours, 2024\n\nPort,Ships\nOslo,12\nRiga,7', ['Port', 'Ships']],
    ['Country,10-year yield\nPeru,6.5\nMali,8', ['Country', '10-year yield']],
    ['Player,3PT%\nAda,41\nBo,38', ['Player', '3PT%']],
    ['Owner,Model\nAda,Civic\nBo,F-150\nCy,Golf', ['Owner', 'Model']],
    ['Country,Capital\nPeru,Lima\nMali,Bamako', ['Country', 'Capital']],
  ])('finds the header of %j', (text, names) => {
    expect(parseCsv(text).header).toEqual(names);
  });
});

it.each([
  ['', 'The table is empty.'],
  [' \n,,\n', 'The table is empty.'],
  ['Port,Ships,Cargo\n', 'a header but no data rows'],
  ['Port,Ships\nOslo,1\n"Riga,2\nCork,3', 'Row 3 opens a quote'],
  ['Port,Ships\n"Oslo,1\nRiga,"2,000"\nCork,3', 'Row 2 opens a quote'],
  ['Port,Ships,Cargo\nOslo,1,200,5\nRiga,2,3', 'Row 2 has more cells than the 3'],
  ['Name\nAda\nBo, Jr\nCy\nDi', 'Row 3 has more cells than the 1'],
  ['Port,Ships,Cargo\nOslo,1,2\n\nStaff\nTeam,Size,Pay\nDock,3,4', 'Row 5 seems to start a second table'],
  [`${'a,'.repeat(2000)}a\n${'1\n'.repeat(1000)}`, 'over the limit of 2,000,000 cells'],
])('refuses bad text %#', (text, message) => {
  expect(() => parseCsv(text)).toThrow(
    expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) }),
  );
});

it('refuses to read three columns as an entity', () => {
  expect(() => parseCsv(clean, { kind: 'entity' })).toThrow('has two columns');
});
