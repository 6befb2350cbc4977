import { ROUTES } from './routes.js';

/** Runs in the browser. Every string goes in by `append`, which makes text of it and never markup. */
export const SCRIPT = String.raw`
const $ = (id) => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat().filter(Boolean));
  return element;
}

const show = (...parts) => $('result').replaceChildren(...parts.flat().filter(Boolean));

function onFile() {
  $('as').value = /\.txt$/i.test($('file').files[0]?.name ?? '') ? 'document' : 'table';
  $('sheet').value = '';
  show();
  $('claim').focus();
}

async function evidenceOf(file) {
  if ($('as').value === 'document') {
    const text = await file.text();
    if (/[\0\ufffd]/.test(text)) throw new Error('A document must be plain UTF-8 text.');
    return { documents: [{ source: file.name, text }] };
  }
  const content = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(',')[1] ?? '');
    reader.onerror = () => reject(new Error('The file has changed or gone; choose it again.'));
    reader.readAsDataURL(file);
  });
  const sheet = $('sheet').value.trim() || undefined;
  return { table: { name: file.name, content, encoding: 'base64', sheet }, excerpt: true };
}

async function verify() {
  const token = $('token').value.trim();
  const response = await fetch('.${ROUTES.one.path}', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: 'Bearer ' + token }) },
    body: JSON.stringify({ claim: $('claim').value, ...(await evidenceOf($('file').files[0])) }),
  });
  if (response.status === 401) $('token-field').hidden = false;
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function drawEvidence(item) {
  if (item.type === 'edge') return make('li', 'note', item.from + ' —' + item.relation + '→ ' + item.to);
  const place = item.address ?? item.source;
  return make('li', '', item.text, place && make('span', 'note', ' (' + place + ')'));
}

function drawTable({ caption, columns, rows, rowCount, columnCount }, evidence) {
  const cited = new Set(evidence.flatMap((item) => item.cells ?? item).map(({ row, column }) => row + ',' + column));
  const drawRow = ({ row, cells }) =>
    make('tr', '', make('th', 'note', cells[0].address.replace(/\D+/, '')),
      cells.map(({ text }, at) => make('td', cited.has(row + ',' + columns[at].column) && 'cited', text)));
  const letters = (at) => make('div', 'note', rows[0].cells[at].address.replace(/\d+/, ''));
  const head = make('tr', '', make('td'), columns.map(({ header }, at) => make('th', '', letters(at), header)));
  const isCut = rows.length < rowCount || columns.length < columnCount;
  return [
    make('div', 'scroll', make('table', '', caption && make('caption', '', caption), head, rows.map(drawRow))),
    isCut && make('p', 'note', 'Shown: ' + rows.length + ' of ' + rowCount + ' rows, and ' + columns.length + ' of ' + columnCount + ' columns.'),
  ];
}

function drawResult({ verdict, confidence, claim, reason, unchecked, overruled, pruned, evidence, evidenceCut, excerpt }) {
  const notes = [
    reason,
    unchecked && 'Not checked: "' + unchecked + '".',
    overruled && 'The model overruled the calculation that is shown.',
    pruned && 'The model read only part of this table, chosen by the claim.',
  ];
  return [
    make('h2', verdict, verdict + ' ', make('span', 'note', 'confidence ' + Math.floor(confidence * 100 + 1e-9) + '%')),
    make('p', '', claim),
    ...notes.map((note) => note && make('p', 'note', note)),
    ...(excerpt ? drawTable(excerpt, evidence) : []),
    evidence.length && make('h3', '', 'Evidence, weightiest first'),
    make('ol', '', evidence.map(drawEvidence)),
    evidenceCut && make('p', 'note', 'And ' + evidenceCut + ' more.'),
  ];
}

$('file').addEventListener('change', onFile);
// On the whole page, since a file that misses the box would otherwise replace it.
for (const type of ['dragover', 'dragleave', 'drop']) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    $('drop').classList.toggle('over', type === 'dragover');
    if (type !== 'drop') return;
    $('file').files = event.dataTransfer.files;
    onFile();
  });
}
$('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  $('verify').disabled = true;
  show(make('p', 'note', 'Checking…'));
  show(await verify().then(drawResult).catch((error) => make('p', 'error', error.message)));
  $('verify').disabled = false;
});
`;
