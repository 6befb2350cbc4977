// Times the graph and the corpus index at full size. Arguments: `graph`, or `corpus` and how many times to repeat it.
import { execFileSync } from 'node:child_process';
import { createWriteStream, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { createGzip } from 'node:zlib';
import { loadTextDataset } from '@adduce/datasets';
import { buildIndex, openIndex } from '@adduce/facts';
import { buildKnowledge, loadKnowledge, readGraphFile, retrieveSubgraph, saveKnowledge } from '@adduce/knowledge';
import { createGenerator } from '@adduce/nn/arrays';
import { readDocuments } from '@adduce/readers/documents';

const [LINES, ENGLISH_EVERY, CONCEPTS] = [34_000_000, 10, 900_000];
const RELATIONS = ['RelatedTo', 'RelatedTo', 'Synonym', 'IsA', 'PartOf', 'AtLocation', 'UsedFor', 'Antonym'];
const QUERIES = 1000;

const next = createGenerator(0);
/** Letters only, and no English word. */
const nameOf = (concept: number) =>
  `q${[...concept.toString(16)].map((digit) => 'bcfghjklmnpqtvwx'[Number.parseInt(digit, 16)]).join('')}o`;
/** Low numbers are hubs: the first has some 50,000 edges, where ConceptNet's largest have about 10,000. */
const anyConcept = () => Math.floor(CONCEPTS * next() ** 2.8);

function* assertions(): Generator<string> {
  for (let line = 0; line < LINES; ) {
    let chunk = '';
    for (const end = line + 1000; line < end; line++) {
      const language = line % ENGLISH_EVERY ? 'fr' : 'en';
      const [from, to] = [anyConcept(), anyConcept()].map((concept) => `/c/${language}/${nameOf(concept)}`);
      const relation = `/r/${RELATIONS[Math.floor(next() * RELATIONS.length)]}`;
      const sources = '[{"contributor": "/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}]';
      const details = `{"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": ${sources}, "weight": 1.0}`;
      chunk += `/a/[${relation}/,${from}/,${to}/]\t${relation}\t${from}\t${to}\t${details}\n`;
    }
    yield chunk;
  }
}

async function timed<T>(what: string, work: () => Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  const peak = process.resourceUsage().maxRSS / 1000;
  console.log(`${what}: ${((performance.now() - start) / 1000).toFixed(2)} s, with a peak of ${peak.toFixed(0)} MB`);
  return result;
}

async function timeEach(what: string, queries: string[], ask: (query: string) => unknown): Promise<void> {
  const times: number[] = [];
  for (const query of queries) {
    const start = performance.now();
    await ask(query);
    times.push(performance.now() - start);
  }
  const at = (share: number) => times.sort((a, b) => a - b)[Math.floor(share * (times.length - 1))].toFixed(2);
  console.log(`${what}: ${at(0.5)} ms at the median, ${at(0.99)} ms at the 99th percentile`);
}

/** A stage has a process of its own, so that its peak memory is its own. */
const stage = (...args: string[]) =>
  execFileSync(process.execPath, ['--import', 'tsx', fileURLToPath(import.meta.url), ...args], { stdio: 'inherit' });

async function inFolder(work: (folder: string) => Promise<unknown>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'adduce-bench-'));
  await work(folder).finally(() => rmSync(folder, { recursive: true }));
}

const STAGES: Record<string, (argument: string) => Promise<unknown>> = {
  graph: () =>
    inFolder(async (folder) => {
      await pipeline(assertions, createGzip({ level: 1 }), createWriteStream(join(folder, 'assertions.csv.gz')));
      for (const name of ['import', 'open']) stage(name, folder);
    }),

  import: (folder) =>
    timed('Import', async () =>
      saveKnowledge(await buildKnowledge(readGraphFile(join(folder, 'assertions.csv.gz'))), join(folder, 'graph.bin')),
    ),

  async open(folder) {
    const knowledge = await timed('Open', () => loadKnowledge(join(folder, 'graph.bin')));
    console.log(`${knowledge.nameStarts.length - 1} concepts, ${knowledge.neighbours.length / 2} edges`);
    const claims = (concept: () => number) =>
      Array.from({ length: QUERIES }, () => Array.from({ length: 6 }, () => nameOf(concept())).join(' and '));
    const ask = (claim: string) => retrieveSubgraph(knowledge, claim);
    await timeEach('Subgraph of six concepts', claims(anyConcept), ask);
    await timeEach(
      'Subgraph of six of the 20 largest hubs',
      claims(() => Math.floor(20 * next())),
      ask,
    );
  },

  corpus: (times = '1') =>
    inFolder(async (folder) => {
      const data = process.env.ADDUCE_DATA ?? '.';
      const files = readdirSync(join(data, 'facts')).flatMap((name) =>
        name.startsWith('psgs') ? join(data, 'facts', name) : [],
      );
      async function* passages() {
        for (let copy = 0; copy < Number(times); copy++)
          for await (const passage of readDocuments(files)) yield { ...passage, source: `${copy}/${passage.source}` };
      }
      const { size } = await timed('Index', () => buildIndex(folder, passages()));
      const index = await openIndex(folder);
      const { examples } = await loadTextDataset('creak', { data: join(data, 'creak'), split: 'dev', limit: QUERIES });
      const claims = examples.map(({ claim }) => claim);
      await timed('Search', () =>
        timeEach(`Lexical query of ${size} passages`, claims, (claim) => index.search(claim)),
      );
    }),
};

const [name, argument] = process.argv.slice(2);
if (!Object.hasOwn(STAGES, name)) throw new Error('Give "graph", or "corpus" and how many times to repeat it.');
await STAGES[name](argument);
