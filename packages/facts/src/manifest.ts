import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileError, writeAtomically } from '@adduce/files';
import { InputError } from '@adduce/verdict';

export const MANIFEST = 'facts.json';
const FORMAT = 'adduce-facts';
const VERSION = 1;

/** The table as it was at one of its versions. */
export interface Snapshot {
  tableVersion: number;
  encoder?: string;
  /** The length of its vectors. */
  width?: number;
}

export interface Manifest {
  /** What readers see. It is absent until the first build ends. */
  published?: Snapshot;
  /** The batches that an unfinished build has committed on top of it, in order. */
  draft: (Snapshot & { hash: string })[];
}

export function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  return writeAtomically(join(folder, MANIFEST), JSON.stringify({ format: FORMAT, version: VERSION, ...manifest }));
}

export async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST);
  const json = await readFile(path, 'utf8').catch((cause) => {
    if (cause.code !== 'ENOENT' && cause.code !== 'ENOTDIR') throw fileError(path, cause);
  });
  if (json === undefined) return undefined;
  const stored = await Promise.resolve(json)
    .then(JSON.parse)
    .catch(() => undefined);
  if (stored?.format === FORMAT && stored.version !== VERSION) {
    throw new InputError(
      `The index in "${folder}" has format version ${stored.version}, and this release reads version ${VERSION}.`,
    );
  }
  if (stored?.format !== FORMAT || !Array.isArray(stored.draft)) {
    throw new InputError(`"${path}" is not the manifest of an adduce index.`);
  }
  return { published: stored.published, draft: stored.draft };
}

export async function readPublished(folder: string): Promise<Snapshot> {
  const manifest = await readManifest(folder);
  if (!manifest) throw new InputError(`There is no index in "${folder}".`);
  if (!manifest.published) throw new InputError(`The index in "${folder}" is unfinished; build it again to resume.`);
  return manifest.published;
}

/** Whether a build of the folder has ever ended. */
export async function isPublished(folder: string): Promise<boolean> {
  return Boolean((await readManifest(folder))?.published);
}

/** The name of the encoder that an index was built with, if any. It does not load LanceDB. */
export async function indexEncoder(folder: string): Promise<string | undefined> {
  return (await readPublished(folder)).encoder;
}

export function checkEncoder(folder: string, built: string | undefined, given: string | undefined): void {
  if (built === given) return;
  const describe = (name?: string) => (name === undefined ? 'no encoder' : `the encoder "${name}"`);
  throw new InputError(`The index in "${folder}" was built with ${describe(built)}, and was given ${describe(given)}.`);
}
