import { html } from './html.js';

/** Colour never speaks alone: a verdict also has a sign and a line of its own, and a weight has its number. */
export const STYLE = html`<style>
:root {
  color-scheme: light dark;
  --paper: #fff; --ink: #1c2128; --soft: #535c67; --rule: #ccd2d9; --panel: #f4f6f8; --accent: #1f62b8; --heat: 110 170 245;
  --supported: #116335; --supported-fill: #dff3e5;
  --refuted: #a81c1c; --refuted-fill: #fde3e1;
  --unknown: #735000; --unknown-fill: #fcf0cb;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #14171c; --ink: #e8ebef; --soft: #a6afba; --rule: #3c444f; --panel: #1e232a; --accent: #84b6f7; --heat: 36 92 168;
    --supported: #7fdba0; --supported-fill: #163523;
    --refuted: #ffa099; --refuted-fill: #471e1d;
    --unknown: #edc965; --unknown-fill: #3a3012;
  }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1rem; background: var(--paper); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.25; margin: .6rem 0; }
h2 { font-size: 1.15rem; margin: .5rem 0; }
p { margin: .5rem 0; }
a { color: var(--accent); }
article { margin-top: 1.5rem; padding: 1rem 0 0; border-top: 1px solid var(--rule); }
article:target { outline: 2px solid var(--accent); outline-offset: .4rem; }
figure { margin: 1.25rem 0; }
figcaption { font-weight: 600; margin-bottom: .4rem; }
ol, ul { margin: 0; padding-left: 1.6rem; }
li { margin: .4rem 0; }
.note { color: var(--soft); font-size: .875rem; }
.scroll { overflow-x: auto; }
.supported { --tone: var(--supported); --fill: var(--supported-fill); --line: solid; }
.refuted { --tone: var(--refuted); --fill: var(--refuted-fill); --line: wavy; }
.unknown { --tone: var(--unknown); --fill: var(--unknown-fill); --line: dotted; }
.exempt, .error { --tone: var(--soft); --fill: transparent; --line: dotted; }
.badge { display: inline-block; margin: 0 .5rem .2rem 0; padding: .05rem .6rem; border: 1px solid; border-radius: 1rem; color: var(--tone); background: var(--fill); font-weight: 600; }
.caveat { padding-left: .75rem; border-left: 3px solid var(--soft); }
.text { margin: 1.5rem 0 2.5rem; max-width: 46rem; line-height: 1.9; }
.text h2 { margin-top: 1.25rem; }
.sentence { padding: .15rem .2rem; border-radius: .2rem; color: inherit; background: var(--fill); text-decoration: underline var(--line) var(--tone); text-underline-offset: .25em; }
.sentence b { color: var(--tone); }
.sentence.exempt { color: var(--soft); text-decoration: none; }
table { border-collapse: collapse; font-size: .925rem; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
th, td { max-width: 26rem; padding: .3rem .6rem; border: 1px solid var(--rule); text-align: start; vertical-align: top; }
th { background: var(--panel); }
.axis, .gap { color: var(--soft); font-size: .8rem; font-weight: 400; text-align: center; vertical-align: middle; }
td.evidence { border: 2px solid var(--ink); background: rgb(var(--heat) / var(--weight, 0)); font-weight: 700; }
td small { margin-inline-start: .4rem; font-size: .72rem; font-weight: 400; white-space: nowrap; }
.bar { display: inline-block; width: 5rem; height: .6rem; border: 1px solid var(--accent); background: linear-gradient(to right, var(--accent) calc(var(--weight) * 100%), transparent 0); }
svg { display: block; font-size: 13px; text-anchor: middle; fill: var(--ink); }
svg rect { fill: var(--panel); stroke: var(--soft); }
svg .again { fill: none; stroke-dasharray: 4 3; }
svg path { fill: none; stroke: var(--accent); }
svg polygon { fill: var(--accent); }
svg .note { fill: var(--soft); font-size: 11px; }
</style>`;
