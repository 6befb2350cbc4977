import { clip } from './format.js';
import { type Content, html } from './html.js';
import { STYLE } from './style.js';

export interface PageOptions {
  title?: string;
  /** How many results have their evidence drawn. */
  limit?: number;
}

/** Keeps a page to a size that a browser opens at once. */
export const MOST_DRAWN = 200;

/** The policy is a second guard, behind escaping, against scripts and requests. */
export function page(title: string, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${clip(title, 100)} · adduce</title>
${STYLE}
</head>
<body><main>
${body}
</main></body>
</html>
`.source;
}
