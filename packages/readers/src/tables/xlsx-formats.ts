import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from 'numfmt';
import { numberText } from './values.js';
import { walkXml } from './xml.js';

export type Show = (value: number) => string;

const DAYS_TO_1904 = 1462;
const SHORT_DATES = [14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58];

/** The formats that a workbook names by number alone (ECMA-376, 18.8.30). A currency that it doesn't name is left off. */
const BUILT_IN = new Map<number, string>([
  [1, '0'],
  [2, '0.00'],
  [3, '#,##0'],
  [4, '#,##0.00'],
  [9, '0%'],
  [10, '0.00%'],
  [15, 'd-mmm-yy'],
  [16, 'd-mmm'],
  [17, 'mmm-yy'],
  [18, 'h:mm AM/PM'],
  [19, 'h:mm:ss AM/PM'],
  [20, 'h:mm'],
  [21, 'h:mm:ss'],
  [22, 'm/d/yy h:mm'],
  [45, 'mm:ss'],
  [46, '[h]:mm:ss'],
  [47, 'mm:ss.0'],
  ...SHORT_DATES.map((id) => [id, 'm/d/yy'] as const),
  ...[5, 6, 37, 38, 41, 42].map((id) => [id, '#,##0;(#,##0)'] as const),
  ...[7, 8, 39, 40, 43, 44].map((id) => [id, '#,##0.00;(#,##0.00)'] as const),
]);

/** How each of a workbook's cell styles shows a number. */
export function cellFormats(styles: string, is1904: boolean): (style: number) => Show {
  const patterns = new Map(BUILT_IN);
  const ids: number[] = [];
  let list = '';
  walkXml(styles, {
    open(tag, attribute) {
      // Named styles and conditional formats have lists of the same tags.
      if (/^(?:numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(tag)) list = tag;
      else if (tag === 'xf' && list === 'cellXfs') ids.push(Number(attribute('numFmtId')));
      else if (tag === 'numFmt' && list === 'numFmts')
        patterns.set(Number(attribute('numFmtId')), attribute('formatCode') ?? '');
    },
  });
  const shows: Show[] = [];
  return (style) => (shows[style] ??= showAs(patterns.get(ids[style]) ?? '', is1904));
}

function showAs(written: string, is1904: boolean): Show {
  // A locale would bring its own month names and decimal commas.
  const pattern = written.replace(/\[\$([^\]-]*)(?:-[^\]]*)?\]/g, (_, currency) => (currency ? `"${currency}"` : ''));
  if (/^(?:general|@|)$/i.test(pattern) || !isValidFormat(pattern)) return numberText;
  const { type, isDate } = getFormatInfo(pattern);
  if (type === 'scientific' || type === 'fraction') return numberText;
  if (isDate) return showDate(pattern, is1904);
  return (value) => {
    const text = format(pattern, value)
      .trim()
      .replace(/^(-?\p{Sc}) +/u, '$1');
    // Accounts show zero as a dash, and some formats show a loss by its colour alone.
    if (!/[\p{L}\d]/u.test(text)) return numberText(value);
    return value < 0 && /[1-9]/.test(text) && format(pattern, value).trim() === format(pattern, -value).trim()
      ? `-${text}`
      : text;
  };
}

/** A date in digits is written year first, since the file knows which of 03/04 is the month and a reader would not. */
function showDate(pattern: string, is1904: boolean): Show {
  const { year, month, day, hours, seconds } = getFormatDateInfo(pattern);
  const time = hours ? ` hh:mm${seconds ? ':ss' : ''}` : '';
  const isInDigits = month && (day || year) && !/mmm/i.test(pattern);
  const shown = isInDigits ? `yyyy-mm${day ? '-dd' : ''}${time}` : pattern;
  const offset = is1904 && (year || month || day) ? DAYS_TO_1904 : 0;
  return (value) => format(shown, value + offset);
}
