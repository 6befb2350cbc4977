export const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; --line: #8886; --faint: #555;
  --supported: #146c2e; --refuted: #b3261e; --unknown: #7a5900; --cited: #ffe9a8; }
@media (prefers-color-scheme: dark) {
  :root { --faint: #aaa; --supported: #7bd88f; --refuted: #ff8a80; --unknown: #e6c35c; --cited: #54450f; }
}
[hidden] { display: none !important; }
main { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1, h2 { margin: 0; }
h3 { margin-bottom: 0; font-size: 1rem; }
label { display: grid; gap: 0.25rem; }
input, select, button { font: inherit; padding: 0.4rem 0.6rem; box-sizing: border-box; min-width: 0; min-height: 2.5rem; }
button { padding-inline: 1.5rem; }
#drop { justify-items: center; text-align: center; padding: 1.5rem; border: 2px dashed var(--line); border-radius: 0.5rem; }
#drop.over { border-color: currentColor; }
#file { max-width: 100%; }
#result { margin-top: 2rem; }
.fields { display: flex; flex-wrap: wrap; gap: 1rem; align-items: end; margin-top: 1rem; }
.wide { flex: 1 1 16rem; }
.note { color: var(--faint); font-size: 0.9rem; }
.supported { color: var(--supported); }
.refuted, .error { color: var(--refuted); }
.unknown { color: var(--unknown); }
.scroll { overflow-x: auto; overflow-wrap: normal; }
table { border-collapse: collapse; }
th, td { border: 1px solid var(--line); padding: 0.25rem 0.75rem; text-align: start; }
caption { text-align: start; }
.cited { background: var(--cited); font-weight: bold; outline: 2px solid; outline-offset: -2px; }
`;
