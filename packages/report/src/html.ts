/** Markup that `html` made, and so the only thing that it doesn't escape. */
class Markup {
  constructor(readonly source: string) {}
}

export type { Markup };

export type Content = Markup | string | number | false | undefined | null | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Control codes other than white space, and the overrides that would show 12 as 21. */
const UNSHOWN = /[^\P{Cc}\t\n\r]|[\u202d\u202e]/gu;

/** Escapes each value for text or a quoted attribute. Lists are joined; `false`, `null` and `undefined` are left out. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.reduce((source, string, at) => source + sourceOf(values[at - 1]) + string));
}

function sourceOf(value: Content): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(sourceOf).join('');
  if (value === false || value === undefined || value === null) return '';
  return String(value)
    .replace(/[&<>"']/g, (character) => ENTITIES[character])
    .replace(UNSHOWN, '\ufffd');
}
