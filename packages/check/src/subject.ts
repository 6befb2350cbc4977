import { words } from '@adduce/text';
import type { TableProfile } from './table-profile.js';
import { keysOf, termsOf, withoutPeriods } from './terms.js';

const VERB =
  / (?:(?:also|now|then|still|again|[a-z]{3,}ly) )?(?:is|are|was|were|has|have|had|did|rose|fell|grew|shrank|sold|made|took|won|lost|led|came|went|stood|spent|paid|held|hit|ran|got|gets?|saw|beat|cost|employs?|remains?|sells?|stands?|holds?|leads?|makes?|[a-z]{2,}ed)\b/;
const OPENER = /^(?:(?:in|on|by|during|for|at|since) [^,]{1,30}|however|meanwhile|overall|by contrast), /i;
const NO_SUBJECT = /^(?:we|I|you|he|she|it|its|they|their|there|this|that|these|those)\b|^(?:an?|the|our)$|[,;:]/i;
const PRONOUN = /^(?:(it|they)|its|their) /i;
/** In "It is clear that…" and "It takes a day to…", "it" stands for nothing. */
const EMPTY_IT =
  /^it (?:(?:is|was) (?:\w+ )?(?!up|down|close|equal)[a-z]+ (?:that|to [a-z])|seems|appears|follows|takes|took)/i;
const BARE_VERB =
  /^(?:Rose|Fell|Grew|Increased|Decreased|Declined|Dropped|Opened|Employs|Has|Had) (?=(?:by|to|from|in) |\p{Sc}?\d)/u;
const OF_ALL_ROWS = /\b(?:all|every|each|total|overall|together|combined|average|company|group|we|our|other|there)\b/i;
const LONGEST_SUBJECT = 6;

/** Lowers a first word that is surely no name, for use after an opening phrase. */
export function asClause(text: string): string {
  return words(text)[0]?.stop && /^\p{Lu}\P{Lu}/u.test(text) ? text[0].toLowerCase() + text.slice(1) : text;
}

/** The few words before a sentence's first verb, if they name something. */
export function subjectOf(sentence: string): string | undefined {
  const clause = sentence.replace(OPENER, '');
  const subject = undated(clause.slice(0, VERB.exec(clause)?.index ?? 0));
  return subject && !NO_SUBJECT.test(subject) && subject.split(' ').length <= LONGEST_SUBJECT ? subject : undefined;
}

/** "Revenue in 2023" is about revenue. */
export function undated(label: string): string {
  return withoutPeriods(label)
    .replace(/\b(?:in|for|of) {2,}|^\d+(?:\.\d+)*\.? /g, '')
    .replace(/\(\s*\)|\s+/g, ' ')
    .replace(/^[\s,:–—-]+|[\s,:–—-]+$/g, '');
}

/** Puts a subject in place of an opening pronoun, or before an opening verb. */
export function withSubject(sentence: string, subject: string | undefined): string {
  if (!subject) return sentence;
  const opener = OPENER.exec(sentence)?.[0] ?? '';
  const clause = sentence.slice(opener.length);
  const name = opener ? asClause(subject) : subject[0].toUpperCase() + subject.slice(1);
  if (BARE_VERB.test(clause)) return `${opener}${name} ${clause[0].toLowerCase()}${clause.slice(1)}`;
  const [pronoun, isSubject] = PRONOUN.exec(clause) ?? [];
  if (!pronoun || EMPTY_IT.test(clause) || (/^it/i.test(pronoun) && / and /.test(subject))) return sentence;
  return `${opener}${name}${isSubject ? '' : "'s"} ${clause.slice(pronoun.length)}`;
}

/** Under a heading that names a row, a figure that names no row is that row's. */
export function withRow(sentence: string, headings: string[], { rowNames, rowKeys }: TableProfile): string {
  const row = headings.map(undated).find((heading) => rowNames.has(keysOf(heading).join(' ')));
  if (!row || OF_ALL_ROWS.test(sentence) || keysOf(sentence).some((key) => rowKeys.has(key))) return sentence;
  const { hasFigure, hasName } = termsOf(sentence);
  const isOfOne = hasFigure || /\b(?:rose|fell|grew|\w+ed)\b/.test(sentence);
  return isOfOne && !hasName ? `For ${row}, ${asClause(sentence)}` : sentence;
}
