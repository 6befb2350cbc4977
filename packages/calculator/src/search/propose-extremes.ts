import type { Field } from '@adduce/tables';
import { EMPTY_CELL } from '../language/amounts.js';
import { type Condition, where } from '../language/conditions.js';
import { grouped } from '../language/measures.js';
import { quantifies } from '../language/statements.js';
import { bucket, choice } from './clause.js';
import { extremesFor } from './directions.js';
import type { MeasureChoice } from './measures.js';
import type { Parts } from './proposals.js';
import { conditionOf, rowsOf } from './selections.js';

const SAMPLED = 1000;
const repeats = ({ texts }: Field) => new Set(texts.slice(0, SAMPLED)).size < Math.min(SAMPLED, texts.length);

export function proposeExtremes({ clause, selections, measures, propose }: Parts): void {
  const fields = measures.filter(({ kind }) => kind === 'field');
  // A superlative of something worked out needs a word for the working, or a name for each field.
  const isMeant = ({ links, kind, measure }: MeasureChoice) =>
    kind.startsWith('step')
      ? clause.cues.length > 1 || clause.hints.change
      : clause.cues.length > 1 ||
        (clause.hints.per && kind === 'over') ||
        measure.fields[0].type === 'date' ||
        links.every(({ score }) => score > 0.2);
  const extremes = extremesFor(clause, [
    ...fields,
    ...measures.filter((each) => each.kind !== 'field' && isMeant(each)).slice(0, 14),
  ]);
  for (const selection of extremes.length ? selections : []) {
    const { filters } = selection;
    // "The oldest shop sold the least."
    const plain = selection.rows.records.length > 1 ? extremes.filter(({ kind }) => kind === 'field') : [];
    for (const first of plain)
      for (const second of plain.filter(
        ({ cue, measure }) => (cue?.at ?? 0) > (first.cue?.at ?? 0) && measure !== first.measure,
      )) {
        const { records } = selection.rows;
        propose('top is top', 'field', [selection, first, second], () =>
          quantifies('some', where(records, first.among(records)), second.among(records)),
        );
      }
    const broad = filters.filter(({ size }) => size > 1);
    const scopes = [
      [],
      broad,
      ...(broad.length === filters.length ? broad.map((one) => broad.filter((other) => other !== one)) : []),
    ];
    for (const scope of new Map(scopes.map((each) => [each.map(({ own }) => own).join(), each])).values()) {
      const said = filters.filter((filter) => !scope.includes(filter));
      if (!said.length || said.every(({ size }) => size >= clause.view.data.length)) continue;
      const shape = choice(
        0,
        0,
        `top among ${scope.map(({ kind }) => kind)} said ${bucket(Math.min(...said.map(({ size }) => size)), 1, 2)}`,
        `top said ${said[0].kind} ${filters.indexOf(said[0])} of ${filters.length}`,
        `top said after ${clause.claim.tokens[said[0].at - 1]?.lower}`,
        ...scope.map(({ at }) => `top scope after ${clause.claim.tokens[at - 1]?.lower}`),
      );
      const among = rowsOf(clause, scope);
      const state = (records: number[], top: Condition, lacks?: string) =>
        quantifies(
          'some',
          { ...where(records, top), name: top.name + (among.name && ` among ${among.name}`), lacks },
          conditionOf(said),
        );
      for (const top of extremes) {
        propose('top', top.kind, [selection, top, shape], () =>
          state(
            among.records,
            top.among(among.records),
            among.lacks ?? said.find(({ size, lacks }) => lacks && !size)?.lacks,
          ),
        );
        if (said.length > 1 || said[0].kind !== 'value' || said[0].size < 1 || top.kind !== 'field') continue;
        const { field } = said[0];
        if (!repeats(field)) continue;
        for (const measure of top.links[0] === fields[0].links[0] ? [top.measure, undefined] : [top.measure]) {
          propose(
            'top group',
            measure ? 'field' : 'rows',
            [
              selection,
              measure ? top : choice(0.4, 0, ...top.tags.filter((tag) => tag.startsWith('top '))),
              shape,
              choice(
                0.3,
                0,
                `group of ${bucket(said[0].size, 2)} ${bucket(clause.fields.find((link) => link.field === field)?.score ?? 0, 0.5)}`,
              ),
            ],
            () => {
              const totals = grouped(field, among.records, measure, clause.hints.average);
              const isWhole = totals.firsts.every((record) => !Number.isNaN(totals.at(record)));
              return state(totals.firsts, top.among(totals.firsts, totals), isWhole ? undefined : EMPTY_CELL);
            },
          );
        }
      }
    }
  }
}
