/// <reference path="./untyped.d.ts" />
import porter from 'natural/lib/natural/stemmers/porter_stemmer.js';
import lemmatize from 'wink-lemmatizer';
import { monthName } from './months.js';
import { COMPOUND_NUMBER, NUMERAL, numeralKey, spelledKey } from './numbers.js';
import { STOP_WORDS } from './stop-words.js';

export interface Word {
  text: string;
  /** UTF-16 offsets into the text. */
  start: number;
  end: number;
  /** Equal for words that match. A number's key is its value in digits, without its sign. */
  key: string;
  /** Whether it is a function word. */
  stop: boolean;
}

type Reading = Pick<Word, 'key' | 'stop'>;

const WORD_END = String.raw`(?![\p{L}\p{N}])`;
const WORD = new RegExp(
  [
    `(?:${NUMERAL})(?:(?:st|nd|rd|th|['’]?s)${WORD_END})?`,
    COMPOUND_NUMBER + WORD_END,
    // A possessive that a tokeniser has split from its noun.
    `['’]s${WORD_END}`,
    String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’]\p{L}[\p{L}\p{M}]*)*`,
  ].join('|'),
  'giu',
);

/** Letters that Unicode does not decompose into a base and an accent. */
const PLAIN: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ð: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', '’': "'" };
const LONGEST_STEMMED = 40;
const CACHE_SIZE = 100_000;
const cache = new Map<string, Reading>();

/** Splits a text into words and numbers, leaving out punctuation. */
export function words(text: string): Word[] {
  const found: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const { key, stop } = readCached(match[0]);
    found.push({ text: match[0], start: match.index, end: WORD.lastIndex, key, stop });
  }
  return found;
}

function readCached(word: string): Reading {
  // Plain integers are their own keys, and a column of them would flush the cache.
  if (/^[1-9]\d*$/.test(word)) return { key: word, stop: false };
  let reading = cache.get(word);
  if (!reading) {
    if (cache.size >= CACHE_SIZE) cache.clear();
    reading = read(word);
    cache.set(word, reading);
  }
  return reading;
}

function read(word: string): Reading {
  // In rankings, "T5" is a tie for fifth place.
  if (/^(?:[\d.]|t\d\d?$)/i.test(word)) return { key: numeralKey(word), stop: false };
  const folded = fold(word);
  if (folded === "'s") return { key: folded, stop: true };
  const base = folded.replace(/'(?:s|re|ve|ll|d)$/, '');
  return { key: spelledKey(base) ?? monthName(base) ?? stem(base), stop: STOP_WORDS.has(base) };
}

/** The dictionary forms that a word may have: itself, folded, and its lemmas as a noun, a verb and an adjective. */
export function lemmasOf(word: string): string[] {
  const folded = fold(word);
  const base = folded.replace(/'s$/, '');
  return [...new Set([folded, base, lemmatize.noun(base), lemmatize.verb(base), lemmatize.adjective(base)])];
}

/** In lower case, and without accents. */
export function fold(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[øłđðıßæœ’]/g, (letter) => PLAIN[letter]);
}

function stem(word: string): string {
  if (word.length < 3 || word.length > LONGEST_STEMMED || /[^a-z']/.test(word)) return word;
  // A lemma can itself be a form ("founded", "found", "find"), and lemmatised text must get the same keys.
  const lemma = lemmaOf(lemmaOf(word)).replaceAll("'", '');
  const stemmed = porter.stem(lemma);
  // Stems that are too short, or a month's abbreviation, would match other words: "use" and "US", "marred" and "March".
  if (stemmed.length < 3) return lemma;
  return monthName(stemmed) && stemmed !== monthName(lemma) ? word : stemmed;
}

function lemmaOf(word: string): string {
  const verb = lemmatize.verb(word);
  return verb === word && !word.endsWith('ss') ? lemmatize.noun(word) : verb;
}
