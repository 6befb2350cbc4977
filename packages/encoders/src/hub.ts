import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomically } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';

export interface HubOptions {
  /** The default is Hugging Face's own cache, which `HF_HOME` moves. */
  cacheDir?: string;
  fetch?: typeof fetch;
  /** Called as a download starts. `bytes` is 0 if the server does not say. */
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
    const hubUrl = (HF_ENDPOINT || hub.HUB_URL).replace(/\/$/, '');
    return { hubUrl, accessToken: HF_TOKEN || undefined, fetch: options.fetch ?? globalThis.fetch };
  }

  // All files come from the first revision seen, so that they belong together.
  const reference = join(folder, 'refs', 'main');
  if (!existsSync(reference)) {
    const { sha } = await hub.modelInfo({ name, revision: 'main', additionalFields: ['sha'], ...connection() });
    await store(reference, sha);
  }
  const revision = (await readFile(reference, 'utf8')).trim();
  if (!/^[0-9a-f]{40}$/.test(revision)) throw new Error(`${reference} does not name a commit`);
  const path = join(folder, 'snapshots', revision, file);
  const absent = join(folder, '.no_exist', revision, file);
  if (existsSync(path)) return path;
  if (existsSync(absent)) return undefined;

  // The client's own downloads print to stdout, or need headers that mirrors leave out.
  const { hubUrl, accessToken, fetch } = connection();
  const headers = accessToken ? { authorization: `Bearer ${accessToken}` } : undefined;
  const response = await fetch(`${hubUrl}/${name}/resolve/${revision}/${file}`, { headers });
  if (response.ok && response.body) {
    options.onDownload?.(name, file, Number(response.headers.get('content-length')));
    await store(path, response.body);
    return path;
  }
  await response.body?.cancel();
  if (response.status !== 404) throw new Error(`it answered ${response.status}`);
  // Only the hub's own word is remembered: a mirror may lack today what it has tomorrow.
  if (response.headers.get('x-error-code') === 'EntryNotFound') await store(absent, '');
  return undefined;
}

async function store(path: string, content: string | AsyncIterable<Uint8Array>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, content);
}
