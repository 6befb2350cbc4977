import { readdir, readFile } from 'node:fs/promises';
import { versionsOf } from '@adduce/datasets';
import { shuffled } from '@adduce/nn/arrays';
import { parseCsv } from '@adduce/readers';
import type { Table } from '@adduce/tables';

export interface WrittenTable {
  table: Table;
  /** A true claim, and a false one that differs from it in a word or a number. */
  twins: [string, string][];
  unsettled: string[];
}

const FOLDER = new URL('../data/', import.meta.url);

/** The tables in data/, whose README gives their format. */
export async function readWritten(): Promise<WrittenTable[]> {
  const files = (await readdir(FOLDER)).filter((name) => name.endsWith('.txt')).sort();
  const texts = await Promise.all(files.map((name) => readFile(new URL(name, FOLDER), 'utf8')));
  return texts.flatMap(parseWritten);
}

/** The tables that a recipe trains on, and the rest. */
export async function splitWritten({ seed, writtenShare }: { seed: number; writtenShare: number }) {
  const tables = shuffled(await readWritten(), seed);
  const count = Math.round(writtenShare * tables.length);
  return { trained: tables.slice(0, count), heldOut: tables.slice(count) };
}

export function parseWritten(text: string): WrittenTable[] {
  return text
    .split(/^# .*\r?\n/m)
    .slice(1)
    .map((block) => {
      const lines = block.split(/\r?\n/);
      function claims(mark: string, count: number): string[][] {
        return lines
          .filter((line) => line.startsWith(mark))
          .map((line) => {
            const versions = versionsOf(line.slice(mark.length));
            if (versions.length !== count)
              throw new Error(`@adduce/lka-trainer: this written claim is malformed: ${line}`);
            return versions;
          });
      }
      const table = parseCsv(lines.filter((line) => !/^[=?] /.test(line)).join('\n'));
      return { table, twins: claims('= ', 2) as [string, string][], unsettled: claims('? ', 1).flat() };
    });
}
