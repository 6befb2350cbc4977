import type { Table } from '@adduce/tables';
import type { Evidence, Result, Verdict } from '@adduce/verdict';
import { renderClaims, renderResult, renderText } from './index.js';

export function resultOf(claim: string, verdict: Verdict, evidence: Evidence[] = [], rest?: Partial<Result>): Result {
  const probabilities = { supported: 0.05, refuted: 0.05, unknown: 0.05, [verdict]: 0.9 };
  return { claim, verdict, confidence: 0.9, probabilities, basis: 'table', evidence, ...rest };
}

export function cellAt(row: number, column: number, weight: number, text = ''): Evidence {
  return { type: 'cell', row, column, address: text, text, weight };
}

/** A page of each kind, with every piece of a user's text passed through `t`. */
export async function samplePages(t = (text: string) => text) {
  const table: Table = {
    kind: 'relational',
    caption: t('Our offices'),
    header: ['Office', 'Country', 'Staff'].map(t),
    rows: ['Lisbon Portugal 42', 'Oslo Norway 18', 'Osaka Japan 31'].map((row) => row.split(' ').map(t)),
  };
  const cells = [0, 1].map((row) => ({ row, column: 2 }));
  const sum: Evidence = { type: 'derived', text: t('42 + 18 = 60'), computed: t('60'), claimed: t('70'), cells };
  const onTable = resultOf(
    t('Lisbon and Oslo have 70 happy staff.'),
    'unknown',
    [sum, cellAt(0, 2, 1, t('42')), cellAt(0, 0, 0.55, t('Lisbon'))],
    { id: t('a'), reason: t('The table does not say.'), unchecked: t('happy'), overruled: true },
  );
  const edges = [
    'whale is-a mammal',
    'whale lives-in sea',
    'fish lives-in sea',
    'whale unlike fish',
    'gill part-of body',
  ];
  const onText = resultOf(
    t('Whales are fish.'),
    'refuted',
    [
      { type: 'fact', title: t('Whale'), text: t('Whales are mammals.'), source: t('sea.md:3'), weight: 0.8 },
      { type: 'fact', text: t('Fish breathe with gills.'), source: t('sea.md:9'), weight: 0.2 },
      ...edges.map((edge, at): Evidence => {
        const [from, relation, to] = edge.split(' ').map(t);
        return { type: 'edge', from, relation, to, weight: 0.3 - at / 20 };
      }),
    ],
    { basis: 'commonsense', evidenceCut: 4 },
  );
  const [title, source] = [t('report.md'), t('offices.csv')];
  const place = { headings: [t('Size'), t('Offices')], paragraph: 1, line: 3 };
  const sentences = [
    { ...resultOf(t('It has 18.'), 'supported', [cellAt(1, 2, 0.9)]), ...place, source, reading: t('Oslo has 18.') },
    { ...onTable, ...place, source },
    { ...onText, ...place, paragraph: 2, line: 5 },
    { ...resultOf(t('We hope to grow.'), 'unknown'), ...place, paragraph: 2, line: 6, exempt: 'plan' },
  ];
  const outcomes = [{ result: onTable, table }, { id: t('b'), error: t('The claim is blank.') }, { result: onTable }];
  return {
    table: renderResult(onTable, table),
    facts: renderResult(onText),
    claims: await renderClaims(outcomes, { title }),
    text: renderText(sentences, { title, tables: [{ name: source, table }] }),
  };
}
