import { type Table, viewsOf } from '@adduce/tables';
import { type Period, periods } from '@adduce/text';
import { keysOf } from './terms.js';

export interface NamedTable {
  table: Table;
  /** What results call it, such as its file. */
  name?: string;
  /** Where it starts, if it is part of the text. Of two tables that match alike, the nearer wins. */
  line?: number;
}

/** What is needed to tell whether a table bears on a sentence, and what the sentence leaves unsaid. */
export interface TableProfile extends NamedTable {
  name: string;
  /** The keys of its caption, headers and cells of text, each with how much it counts. */
  weights: Map<string, number>;
  /** The keys of its name, without any folder or extension. */
  nameKeys: Set<string>;
  /** The names of its rows, each as its keys joined by spaces, and all of those keys. */
  rowNames: Set<string>;
  rowKeys: Set<string>;
  /** The periods that it gives values for. */
  series: Period[];
  /** Those in its caption or its name. */
  stated: Period[];
}

/** A cell of more words than this is a note, whose words match by chance more often than a label's. */
const LONGEST_LABEL = 6;

export function profileOf(named: NamedTable & { name: string }): TableProfile {
  const { table, name } = named;
  const views = viewsOf(table);
  const fields = views.flatMap((view) => view.fields);
  const labels = fields.filter(({ type }) => type === 'text');
  const weights = new Map<string, number>();
  const texts = [table.caption ?? '', ...table.header, ...fields.map((field) => field.name)];
  for (const key of texts.flatMap(keysOf)) weights.set(key, 1);
  for (const text of new Set(labels.flatMap((field) => field.texts))) {
    const keys = keysOf(text);
    for (const key of keys) weights.set(key, keys.length <= LONGEST_LABEL ? 1 : (weights.get(key) ?? 0.5));
  }

  const names = views[0].turned ? [] : [...new Set(labels[0]?.texts)].map(keysOf);
  const series = [
    ...views.flatMap(({ time, panel }) => (time ?? panel?.time)?.periods ?? []),
    ...fields.map(({ period }) => period),
  ].filter((period) => period !== undefined);
  const fileName = name.replace(/^.*[\\/]|\.[a-z]\w*(?::\d+)?/gi, '').replaceAll('_', ' ');
  return {
    ...named,
    weights,
    nameKeys: new Set(keysOf(fileName)),
    rowNames: new Set(names.flatMap((keys) => keys.join(' ') || [])),
    rowKeys: new Set(names.flat()),
    series: [...new Map(series.map((each) => [`${each.year} ${each.months} ${each.days}`, each])).values()],
    stated: periods(`${table.caption ?? ''}; ${fileName}`),
  };
}
