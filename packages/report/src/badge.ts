import { type Result, VERDICTS } from '@adduce/verdict';
import { percent } from './format.js';
import { html, type Markup } from './html.js';

export const SIGNS = { supported: '✓', refuted: '✗', unknown: '?', exempt: '–', error: '!' };

export type Status = keyof typeof SIGNS;

export function badge(status: Status, label: string = status): Markup {
  return html`<span class="badge ${status}"><span aria-hidden="true">${SIGNS[status]}</span> ${label}</span>`;
}

/** The verdict with its confidence, and the other two probabilities. */
export function verdictLine({ verdict, confidence, probabilities }: Result): Markup {
  const others = VERDICTS.flatMap((other) => (other === verdict ? [] : `${other} ${percent(probabilities[other])}`));
  return html`${badge(verdict)} <span class="note">confidence ${percent(confidence)} (${others.join(', ')})</span>`;
}

/** A badge for each status that occurs, with how often. */
export function tally(counts: Partial<Record<Status, number>>, labels: Partial<Record<Status, string>>): Markup {
  const badges = (Object.keys(SIGNS) as Status[]).map((status) => {
    const amount = counts[status];
    return amount ? badge(status, `${amount.toLocaleString('en')} ${labels[status] ?? status}`) : undefined;
  });
  return html`<p class="tally">${badges}</p>`;
}
