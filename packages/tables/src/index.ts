export { cellAddress } from './address.js';
export { createTable, type TableInput, type TableParts } from './create.js';
export { type FlatStyle, type FlatTable, type FlattenOptions, flattenTable, type Span } from './flatten.js';
export { mergeHeaders } from './headers.js';
export { detectKind } from './kind.js';
export type { Cut, Selection } from './selection.js';
export { rangeOfTokens, spanOfTokens } from './span-of-tokens.js';
export { TABLE_KINDS, type Table, type TableKind } from './table.js';
