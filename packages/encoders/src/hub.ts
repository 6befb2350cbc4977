import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomically } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';

export interface HubOptions {
  /** The default is Hugging Face's own cache, which `HF_HOME` moves. */
  cacheDir?: string;
  fetch?: typeof fetch;
  onDownload?(name: string, file: string, bytes: number): void;
}

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/**
 * The path of one file of a model, which is a folder or a hub name such as `owner/model`; undefined if the model has
 * no such file. Downloads are cached, and honour `HF_ENDPOINT`, `HF_TOKEN`, `HF_HOME` and `HF_HUB_OFFLINE`.
 */
export async function modelFile(model: string, file: string, options: HubOptions = {}): Promise<string | undefined> {
  if (existsSync(model)) return existsSync(join(model, file)) ? join(model, file) : undefined;
  if (!HUB_NAME.test(model))
    throw new InputError(`There is no folder ${model}, and it is not a hub name such as owner/model.`);
  try {
    return await hubFile(model, file, options);
  } catch (cause) {
    const status = (cause as { statusCode?: number }).statusCode;
    const why = status ? `it answered ${status}` : (cause as Error).message;
    throw new InputError(`There is no folder ${model}, and the hub did not give its ${file} (${why}).`, { cause });
  }
}

async function hubFile(name: string, file: string, options: HubOptions): Promise<string | undefined> {
  const hub = await import('@huggingface/hub');
  const { HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE = '' } = process.env;
  const folder = join(options.cacheDir ?? hub.getHFHubCachePath(), hub.getRepoFolderName({ name, type: 'model' }));
  function connection() {
    if (/^(1|true|yes|on)$/i.test(HF_HUB_OFFLINE)) throw new Error('HF_HUB_OFFLINE is set');
    return { hubUrl: HF_ENDPOINT?.replace(/\/$/, ''), accessToken: HF_TOKEN || undefined, fetch: options.fetch };
  }

  // All files come from the first revision seen, so that they belong together.
  const reference = join(folder, 'refs', 'main');
  if (!existsSync(reference)) {
    const { sha } = await hub.modelInfo({ name, additionalFields: ['sha'], ...connection() });
    await store(reference, sha);
  }
  const revision = (await readFile(reference, 'utf8')).trim();
  if (!/^[0-9a-f]{40}$/.test(revision)) throw new Error(`${reference} does not name a commit`);
  const path = join(folder, 'snapshots', revision, file);
  const absent = join(folder, '.no_exist', revision, file);
  if (existsSync(path)) return path;
  if (existsSync(absent)) return undefined;

  // The client's own `downloadFileToCacheDir` prints to stdout, and asks the hub again on every call.
  const blob = await hub.downloadFile({ repo: name, path: file, revision, xet: false, ...connection() });
  if (blob) options.onDownload?.(name, file, blob.size);
  await store(blob ? path : absent, blob ? (blob.stream() as unknown as AsyncIterable<Uint8Array>) : '');
  return blob ? path : undefined;
}

async function store(path: string, content: string | AsyncIterable<Uint8Array>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, content);
}
