import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rename, rm, symlink } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { InputError } from '@adduce/verdict';
import { surveyGpus } from '../gpu.js';
import { buildAddon, checkAddon } from './addon.js';
import { fetchPinned, type Source, titleOf } from './fetch.js';
import { cacheDirectory, layout, platformFault } from './layout.js';
import { PINS, type Pin, type Pins } from './pins.js';
import type { OnProgress } from './progress.js';
import { explain, type Run, requireTools, runProgram } from './tools.js';
import { unzip } from './unzip.js';

export interface SetupOptions {
  /** Whether to add NVIDIA's libraries. By default they are added where there is an NVIDIA GPU. */
  cuda?: boolean;
  /** A folder that holds the pinned files, for a machine with no network. */
  from?: string;
  cache?: string;
  onProgress?: OnProgress;
  run?: Run;
  pins?: Pins;
  machine?: { platform: string; arch: string };
}

export interface Installed {
  directory: string;
  /** Whether NVIDIA's libraries are there, from this call or an earlier one. */
  cuda: boolean;
  /** False if everything was there already. */
  changed: boolean;
}

const TENSORFLOW_FILES =
  /^tensorflow\/(libtensorflow_(cc|framework)\.so\.2|THIRD_PARTY_NOTICES\.txt|include\/(tensorflow\/c\/|xla\/tsl\/c\/|absl\/(base|log|meta|strings)\/|.*\/ctstring).*\.h)$/;
const NVIDIA_FILES = /^nvidia\/(?!.*(\.alt\.|cusolverMg)).*(\.so[.\d]*|\/bin\/ptxas|\/libdevice\.10\.bc)$/;

/**
 * Installs libtensorflow, its addon and, if wanted, NVIDIA's libraries in the cache. Callers take turns, and each part is
 * made in a scratch folder and renamed into place, so this may be repeated, run twice at once or killed.
 */
export async function setUp(options: SetupOptions = {}): Promise<Installed> {
  const { cache = cacheDirectory(), onProgress = () => {}, run = runProgram } = options;
  const fault = platformFault(options.machine);
  if (fault) throw new InputError(fault);
  await requireTools(['flock'], run);

  const paths = layout(resolve(cache));
  try {
    await mkdir(paths.root, { recursive: true });
    // The lock belongs to this open file, so the kernel frees it however the process ends.
    const lock = await open(join(paths.root, 'lock'), 'a');
    try {
      await run('flock', ['--nonblock', '3'], { fd: lock.fd }).catch(() => {
        onProgress({ step: 'Waiting for another setup to finish' });
        return run('flock', ['3'], { fd: lock.fd }).catch(explain(`${paths.root} can't be locked`));
      });
      return await installMissing(paths, { pins: PINS, ...options, run, onProgress });
    } finally {
      await lock.close();
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new InputError(`TensorFlow can't be set up in ${cache} (${(error as Error).message}).`);
  }
}

async function installMissing(
  paths: ReturnType<typeof layout>,
  { cuda, from, pins, run, onProgress }: SetupOptions & Required<Pick<SetupOptions, 'pins' | 'run' | 'onProgress'>>,
): Promise<Installed> {
  const [work, downloads] = [join(paths.root, 'work'), join(paths.root, 'downloads')];
  const remove = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 5 });
  await remove(work);

  const loads = () =>
    checkAddon(paths.tensorflow, run).then(
      () => true,
      () => false,
    );
  const needsTensorFlow = !(existsSync(paths.addon) && (await loads()));
  const needsNvidia = !existsSync(paths.nvidia) && (cuda ?? (await surveyGpus(run)).gpus.length > 0);
  const needed = [...(needsTensorFlow ? [pins.tensorflow, pins.addon] : []), ...(needsNvidia ? pins.nvidia : [])];

  if (from) {
    const missing = needed.map(({ file }) => file).filter((file) => !existsSync(join(from, file)));
    if (missing.length) throw new InputError(`${from} lacks ${missing.join(', ')}.`);
  } else if (needed.length) await requireTools(needsTensorFlow ? ['pip', 'npm'] : ['pip'], run);
  if (needsTensorFlow) await requireTools(['g++', 'tar'], run);

  await mkdir(work);
  try {
    // A new name each time: a compiler that outlived a killed setup may still write to the old one.
    const scratch = await mkdtemp(join(work, 'setup-'));
    const source = { from: from && resolve(from), downloads, scratch, run, onProgress };
    if (needsTensorFlow) {
      const made = await makeTensorFlow(pins, source);
      if (existsSync(paths.tensorflow)) await rename(paths.tensorflow, join(scratch, 'damaged'));
      await rename(made, paths.tensorflow);
    }
    if (needsNvidia) await rename(await makeNvidia(pins, source), paths.nvidia);
    await remove(downloads);
  } finally {
    await remove(work);
  }
  return { directory: paths.root, cuda: existsSync(paths.nvidia), changed: needed.length > 0 };
}

async function makeTensorFlow(pins: Pins, source: Source): Promise<string> {
  const folder = join(source.scratch, 'tensorflow');
  const tarball = await fetchPinned(pins.addon, source);
  await unpack(pins.tensorflow, TENSORFLOW_FILES, source);
  source.onProgress({ step: 'Building the addon' });
  await buildAddon(tarball, folder, source.scratch, source.run);
  await checkAddon(folder, source.run);
  return folder;
}

async function makeNvidia(pins: Pins, source: Source): Promise<string> {
  for (const pin of pins.nvidia) await unpack(pin, NVIDIA_FILES, source);
  const folder = join(source.scratch, 'nvidia');
  // libtensorflow may load NVRTC, but its search path has no entry for that wheel.
  for (const name of await readdir(join(folder, 'cuda_nvrtc/lib'))) {
    await symlink(`../../cuda_nvrtc/lib/${name}`, join(folder, 'cuda_runtime/lib', name));
  }
  return folder;
}

async function unpack(pin: Pin, wanted: RegExp, source: Source): Promise<void> {
  const step = `Unpacking ${titleOf(pin)}`;
  const wheel = await fetchPinned(pin, source);
  await unzip(wheel, wanted, source.scratch, (bytes, total) => source.onProgress({ step, bytes, total }));
}
