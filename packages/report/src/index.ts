export { type Outcome, renderClaims } from './claims.js';
export type { PageOptions } from './page.js';
export { renderResult } from './result.js';
export { renderText, type Sentence, type TextOptions } from './text.js';
