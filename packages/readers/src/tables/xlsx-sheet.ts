import { InputError } from '@adduce/verdict';
import { raisedMark } from '../documents/wrapping.js';
import { checkCellCount, type Row } from '../rows.js';
import type { Merge } from './merges.js';
import type { Sheet } from './sheet.js';
import { valueText } from './values.js';
import type { Show } from './xlsx-formats.js';
import { walkXml, type XmlVisitor } from './xml.js';

export function sharedStrings(xml: string): string[] {
  const strings: string[] = [];
  const value = valueReader();
  walkXml(xml, {
    ...value,
    close: (tag) => (tag === 'si' ? strings.push(value.take()) : value.close(tag)),
  });
  return strings;
}

/** A worksheet's cells and merges. `formats` shows a number, by its cell's style. */
export function readCells(xml: string, strings: string[], formats: (style: number) => Show): Sheet {
  const rows = new Map<number, Required<Row>>();
  const merges: Merge[] = [];
  const value = valueReader();
  let [number, column, height, width] = [0, -1, 0, 0];
  let cell = { address: '', type: 'n', style: 0, hasFormula: false };

  function textOf(raw: string): string {
    if (raw === '') return '';
    if (cell.type === 's') return strings[Number(raw)] ?? '';
    if (cell.type === 'b') return /^(?:1|true)$/.test(raw) ? 'TRUE' : 'FALSE';
    if (cell.type === 'd') return valueText(new Date(/T[\d:.]+$/.test(raw) ? `${raw}Z` : raw)) || raw;
    return cell.type === 'n' && Number.isFinite(Number(raw)) ? formats(cell.style)(Number(raw)) : raw;
  }

  function add(raw: string): void {
    if (raw === '' && cell.hasFormula && cell.type === 'n') {
      throw new InputError(
        `The formula in ${cell.address || `row ${number}`} has no saved value; open the workbook in a spreadsheet and save it.`,
      );
    }
    const text = textOf(raw);
    if (!text.trim()) return;
    [height, width] = [Math.max(height, number), Math.max(width, column + 1)];
    checkCellCount(height * width);
    const row = rows.get(number) ?? { number, cells: [], isNumber: [] };
    rows.set(number, row);
    row.cells[column] = text;
    row.isNumber[column] = cell.type === 'n';
  }

  walkXml(xml, {
    open(tag, attribute) {
      // Rows and cells that give no place follow the one before.
      if (tag === 'row') [number, column] = [Number(attribute('r')) || number + 1, -1];
      else if (tag === 'c') {
        const address = attribute('r') ?? '';
        column = address ? placeOf(address).column : column + 1;
        cell = { address, type: attribute('t') ?? 'n', style: Number(attribute('s') ?? 0), hasFormula: false };
      } else if (tag === 'f') cell.hasFormula = true;
      else if (tag === 'mergeCell') {
        const [from, to = from] = (attribute('ref') ?? '').split(':').map(placeOf);
        merges.push({ top: from.number, bottom: to.number, left: from.column, right: to.column });
      } else value.open(tag, attribute);
    },
    text: value.text,
    close: (tag) => (tag === 'c' ? add(value.take()) : value.close(tag)),
  });
  return { rows: [...rows.values()].sort((a, b) => a.number - b.number), merges };
}

function placeOf(address: string): { number: number; column: number } {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d+)$/i.exec(address) ?? [];
  if (!letters) throw new Error(`"${address}" is not a cell's address`);
  const column = [...letters.toUpperCase()].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1;
  return { number: Number(digits), column };
}

/** Gathers a value, or the runs of a rich text without its phonetic guides, until it is taken. */
function valueReader(): Required<XmlVisitor> & { take(): string } {
  let gathered = '';
  let [isInside, isGuide, isRaised] = [false, false, false];
  return {
    open(tag, attribute) {
      if (tag === 'v' || tag === 't') isInside = !isGuide;
      else if (tag === 'rPh') isGuide = true;
      else if (tag === 'vertAlign') isRaised = attribute('val') === 'superscript';
    },
    text(text) {
      if (isInside) gathered += (isRaised ? raisedMark(gathered, text) : '') + text;
    },
    close(tag) {
      isInside = false;
      isGuide &&= tag !== 'rPh';
      isRaised &&= tag !== 'r';
    },
    take() {
      const text = gathered.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
      gathered = '';
      return text;
    },
  };
}
