import { termsOf } from './terms.js';

/** The kinds of sentence that evidence can't settle. */
export type Aside = 'opinion' | 'plan' | 'question' | 'signpost';

// Cues in lower case leave names alone: Will, Great Britain.
const PLAN =
  /\b(?:will|won['’]t|shall|should|ought to|would|might)\b|['’]ll\b|\b(?:plan(?:s|ning)?|aim(?:s|ing)?|intends?|hop(?:es?|ing)|wants?|(?:is|are) (?:\w+ly )?(?:going|expected|forecast|projected|set|due|likely|scheduled)) to\b|\b(?:[Ww]e|I|[Mm]anagement)(?: \w+ly| also| now| still)? (?:expects?|anticipates?|forecast|project|hope|plan|propose|recommend|need to)\b|\b(?:[Oo]ur|[Tt]he) (?:goal|aim|plan|ambition)(?: for [\w ]{1,20})? is to\b|\b[Oo]ur (?:goal|aim|ambition|target)(?: for [\w ]{1,20})? is\b|\b[Nn]ext (?:year|quarter|month|week)\b|\b(?:may|could) (?:be|rise|fall|grow|reach|open|close|need)\b/;
const BELIEF =
  /\b(?:we|I)(?: \w+ly| also| still)? (?:believe|think|feel|suspect|doubt)\b|\bin (?:our|my) (?:view|opinion)\b/i;
const PRAISE =
  /\b(?:good|great|excellent|wonderful|fantastic|remarkable|impressive|strong|solid|exciting|encouraging|disappointing|difficult|challenging|tough|proud|pleased|delighted|grateful|confident|optimistic|[Tt]hanks?)\b/;
const SIGNPOST =
  /^(?:see\b|sources?:|(?:table|figure|chart) \d+[.:]|(?:(?:the|this) (?:following )?(?:table|figure|chart|report|section|note)(?: below| above)?|(?:table|figure|chart) \d+) (?:shows|lists|gives|covers|describes|summari[sz]es|sets out)\b(?! that))|:$/i;
const FRAME =
  /^(?:we are|we['’]re|I am) (?:pleased|proud|delighted|happy|sorry) (?:to (?:say|report|announce) )?that /i;
const JOINT =
  /(; |,? (?:and|but|so) (?=(?:we|I|will|should|is expected|plans)\b)|, (?:and|but|so|which|while|although) |, (?=an? )| [—–] )/;

function asideOf(text: string): Aside | undefined {
  if (PLAN.test(text)) return 'plan';
  if (BELIEF.test(text)) return 'opinion';
  const kind = SIGNPOST.test(text) ? 'signpost' : PRAISE.test(text) ? 'opinion' : undefined;
  if (!kind) return undefined;
  const { hasFigure, compares } = termsOf(text);
  return hasFigure || (compares && kind === 'opinion') ? undefined : kind;
}

/**
 * What a sentence claims, or the kind of aside that it is. A fact must not escape by sharing its sentence with a plan, so
 * "Sales rose 5%, and we expect more." claims "Sales rose 5%."
 */
export function claimOf(sentence: string): { claim: string } | { aside: Aside } {
  if (/\?["'”’)]*$/.test(sentence)) return { aside: 'question' };
  const text = sentence.replace(FRAME, '');
  const aside = asideOf(text);
  // Clauses are at even places, and the joints between them at odd ones.
  const parts = text.split(JOINT);
  const asides = parts.map((part, at) => at % 2 === 0 && Boolean(asideOf(part)));
  if (!aside) return { claim: text };

  const isFact = (part: string, at: number) =>
    at % 2 === 0 && !asides[at] && (at === 0 || /\b(?:was|were|had|has|have|rose|fell|grew|sold)\b/.test(part));
  const first = parts.findIndex(isFact);
  if (first < 0 || !asides.includes(true)) return { aside };
  const next = asides.indexOf(true, first);
  const claim = parts.slice(first, next < 0 ? undefined : next - 1).join('');
  const { hasFigure, compares } = termsOf(claim);
  return hasFigure || compares ? { claim: claim.replace(/\.?$/, '.') } : { aside };
}
