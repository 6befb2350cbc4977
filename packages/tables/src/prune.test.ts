import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createTable, estimatePieces, flattenTable, pruneTable, TABLE_KINDS } from './index.js';

const read = (claim, table, budget, style = 'labelled') =>
  flattenTable(table, { selection: pruneTable(claim, table, { budget, style }), style }).text;
const prune = (claim, table, budget) => pruneTable(claim, table, { budget, style: 'labelled' });

const ports = createTable([
  ['Port', 'Coast', 'Opened', 'Berths', 'Tonnage', 'Operator'],
  ['Aldmouth', 'North', '3 May 1921', 14, '52,000', 'Harbour Trust'],
  ['Brinewick', 'South', '9 June 1888', 6, '8,400', 'Keel and Sons'],
  ['Carrow', 'North', '1 March 1967', 22, '91,500', 'Harbour Trust'],
  ['Dunlin Bay', 'West', '17 August 1954', 9, '12,750', 'Tidewater'],
  ['Eelstow', 'East', '30 January 2003', 31, '77,000', 'Tidewater'],
  ['Fenhithe', 'North', '12 April 1932', 4, '3,100', 'Keel and Sons'],
  ['Gullhaven', 'South', '25 July 1979', 11, '40,200', 'Marlin Group'],
  ['Hawser Point', 'West', '8 October 1910', 17, '66,900', 'Marlin Group'],
]);

const painter = createTable({
  caption: 'Ilse Varnok',
  header: ['Property', 'Value'],
  rows: [
    ['Full name', 'Ilse Marguerite Varnok'],
    ['Movement', 'Coastal realism, late symbolism'],
    ['Pupils', `${Array.from({ length: 60 }, (_, i) => `Pupil${i}`).join(', ')}, Oren Tasker, Wenna Holt`],
    ['Born', '4 February 1902'],
    ['Spouse', 'Tomas Edrich'],
    ['Illustrator of', 'The Salt Almanac'],
  ],
});

describe('a table of records', () => {
  it('is kept whole when it fits, with the relevant row first', () => {
    const { rows, columns, cut } = prune('Eelstow has 31 berths', ports, 480);
    expect(rows[0]).toBe(4);
    expect(rows.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    expect(columns).toEqual([0, 1, 2, 3, 4, 5]);
    expect(cut).toBeUndefined();
  });

  it('keeps both sides of a comparison', () => {
    const { rows, columns } = prune('Gullhaven has more berths than Brinewick', ports, 22);
    expect(rows.toSorted()).toEqual([1, 6]);
    expect(columns).toEqual([0, 3]);
  });

  it('keeps all the rows that a count is over', () => {
    const { rows, columns } = prune('Three ports are on the north coast', ports, 40);
    expect(rows.slice(0, 3).toSorted()).toEqual([0, 2, 5]);
    expect(columns).toContain(1);
  });

  it.each([
    ['Aldmouth has the highest tonnage', 2],
    ['Aldmouth has the fewest berths', 5],
    ['Aldmouth opened first', 1],
    ['Aldmouth opened most recently', 4],
  ])('lists the extreme row, then the named one: %s', (claim, row) => {
    expect(prune(claim, ports, 40).rows.slice(0, 2)).toEqual([row, 0]);
  });

  it('keeps both extremes when both are spoken of', () => {
    expect(prune('The highest tonnage is far above the lowest', ports, 20).rows.slice(0, 2)).toEqual([2, 5]);
  });

  it('lists the rows that pass a threshold first', () => {
    expect(prune('Tonnage is over 60,000 in three cases', ports, 40).rows.slice(0, 3)).toEqual([2, 4, 7]);
  });

  describe.each([30, 3000])('keeps the one row that decides, of %i', (count) => {
    const usual = (row) => [
      `Name${row}`,
      row % 2 ? 'Sales' : 'Legal',
      'active',
      30 + (row % 9),
      `$${500 + (row % 7)}k`,
      90,
    ];
    const staff = Array.from({ length: count }, (_, row) => usual(row));
    Object.assign(staff[21], { 2: 'retired', 3: 67, 4: '$1.2m', 5: 320 });
    Object.assign(staff[24], { 3: 19, 4: '$21k', 5: 12 });
    const table = createTable([['Name', 'Team', 'Status', 'Age', 'Salary', 'Speed'], ...staff]);
    it.each([
      ['Every salary is above 40000.', 24],
      ['Everyone has an age under 60.', 21],
      ['Each age is at least 25.', 24],
      ['All ages are at most 50.', 21],
      ['No age is over 60.', 21],
      ['All staff have status active.', 21],
      ['Everyone in Sales is active.', 21],
      ['Name3 is the oldest.', 21],
      ['Name3 is the youngest.', 24],
      ['Name3 is the fastest.', 21],
      ['Name3 has the slowest speed.', 24],
      ['Name3 has the highest salary.', 21],
      ['Name3 has the best speed.', 21],
      ['Name3 has the best speed.', 24],
    ])('%s', (claim, row) => expect(prune(claim, table, 60).rows).toContain(row));
  });

  it.each([
    ['Carrow is run by Quayside.', 40],
    ['Carrow is run by a charity.', 100],
  ])('keeps the cell that refutes a word which the table lacks: %s', (claim, budget) => {
    expect(read(claim, ports, budget)).toMatch(/^Port is Carrow[^.]*Harbour Trust/);
  });

  it('finds the column of a wrong value by its type', () => {
    expect(read('Carrow dates from 1850', ports, 14)).toBe('Port is Carrow, Opened is 1 March 1967.');
    expect(read('Carrow handled 45,123', ports, 14)).toBe('Port is Carrow, Tonnage is 91,500.');
  });

  it('reads the same however the rows are ordered', () => {
    const claims = ['Tidewater operates Carrow', 'Two ports are on the west coast', 'Eelstow has the most berths'];
    const shuffles = fc.shuffledSubarray(ports.rows, { minLength: ports.rows.length });
    fc.assert(
      fc.property(shuffles, fc.constantFrom(...claims), (rows, claim) => {
        expect(read(claim, { ...ports, rows }, 60)).toBe(read(claim, ports, 60));
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('always brings the row label of a matrix', () => {
    const sales = createTable([
      ['', '2022', '2023', '2024'],
      ['Rope', 5, 6, 7],
      ['Sails', 80, 90, 100],
    ]);
    expect(read('It was 90 in 2023', sales, 7)).toBe('Sails: 2023 is 90.');
  });
});

describe('a long table', () => {
  const rows = Array.from({ length: 27_000 }, (_, i) => [
    `shop${i % 30}`,
    `item${Math.floor(i / 30) % 30}`,
    `clerk${Math.floor(i / 900)}`,
    i === 20_011 ? 99_999 : 100 + (i % 977),
  ]);
  const long = createTable({ header: ['Shop', 'Item', 'Clerk', 'Takings'], rows });

  it('keeps a row that only a conjunction of common words picks out', () => {
    fc.assert(
      fc.property(fc.nat(rows.length - 1), (row) => {
        const [shop, item, clerk] = rows[row];
        expect(prune(`${clerk} sold ${item} at ${shop}`, long, 60).rows[0]).toBe(row);
      }),
      { seed: 2, numRuns: 25 },
    );
  });

  it('keeps the extreme among the rows that the claim picks out', () => {
    const takings = rows.filter(([shop]) => shop === 'shop3').map((row) => row[3]);
    const kept = prune('The lowest takings were at shop3', long, 60).rows.filter((row) => rows[row][0] === 'shop3');
    expect(rows[kept[0]][3]).toBe(Math.min(...takings));
  });

  it('keeps the extreme row', () => {
    expect(prune('shop3 had the highest takings', long, 60).rows[0]).toBe(20_011);
  });
});

describe('an entity table', () => {
  it.each([
    ['Ilse Varnok married Tomas Edrich', 4],
    ['Ilse Varnok never had a husband', 4],
    ['Ilse Varnok was a child in 1910', 3],
    ['Ilse Varnok made illustrations', 5],
  ])("ranks rows without the caption's words: %s", (claim, row) => {
    expect(prune(claim, painter, 30).rows[0]).toBe(row);
  });

  it('cuts a long cell around the words of the claim', () => {
    const text = read('Varnok taught Oren Tasker and Pupil20', painter, 50);
    expect(text).toMatch(/^Ilse Varnok\. Pupils: .*Pupil20.* … .*Oren Tasker/);
    expect(text).not.toContain('Pupil40');
  });
});

describe('the budget', () => {
  const word = fc.constantFrom(
    'oak',
    'Elm',
    'the',
    'most',
    'last',
    'over',
    '7',
    '1,200',
    '1999',
    'May',
    '__proto__',
    '😀',
  );
  const text = fc.oneof(
    fc.array(word, { maxLength: 3 }).map((list) => list.join(' ')),
    fc.array(word, { maxLength: 40, size: 'max' }).map((list) => list.join(', ')),
    fc.string(),
  );
  const tables = fc
    .record({
      header: fc.array(text, { maxLength: 5 }),
      rows: fc.array(fc.array(text, { maxLength: 5 }), { maxLength: 8 }),
      caption: text,
      kind: fc.constantFrom(...TABLE_KINDS),
    })
    .map((parts) => createTable({ ...parts, rows: [...parts.rows, ['pine']] }));

  it('is kept to, unless only one cell of one word is left', () => {
    const styles = fc.constantFrom('grid', 'labelled');
    fc.assert(
      fc.property(text, tables, fc.integer({ min: 1, max: 150 }), styles, (claim, table, budget, style) => {
        const selection = pruneTable(claim, table, { budget, style });
        const flat = flattenTable(table, { selection, style });
        expect(new Set(selection.rows).size).toBe(selection.rows.length);
        expect(selection.columns).toEqual([...new Set(selection.columns)].sort((a, b) => a - b));
        expect(flat.spans.some((span) => span.role === 'cell')).toBe(true);
        if (estimatePieces(flat.text) <= budget + 1e-6) return;
        expect(flat.spans.filter((span) => span.role === 'cell')).toHaveLength(1);
        expect(selection.cut?.cells ?? [1]).toEqual([1]);
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it('leaves one word at 1', () => {
    expect(read('Dunlin is a port', ports, 1)).toBe('Dunlin.');
    expect(read('She taught Tasker', painter, 1)).toBe('Tasker.');
  });

  it("is counted with the caller's cost", () => {
    const options = { budget: 60, style: 'grid', cost: (text) => text.length + 2 };
    const selection = pruneTable('Carrow has 22 berths', ports, options);
    expect(flattenTable(ports, { selection, style: 'grid' }).text.length).toBeLessThanOrEqual(60);
    expect(selection.rows[0]).toBe(2);
  });

  it.each([0, -1, Number.NaN])('may not be %s', (budget) => {
    expect(() => prune('Carrow', ports, budget)).toThrow(/at least 1/);
  });
});
