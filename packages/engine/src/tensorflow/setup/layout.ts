import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Raise the revision whenever a pin or the addon's build changes, so that an older install is not taken for this one. */
const INSTALL = 'tensorflow-2.22.1-r1';

export const ADDON = 'tfjs_binding.node';

export function cacheDirectory(env = process.env): string {
  return resolve(env.ADDUCE_CACHE || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'adduce'));
}

/**
 * `tensorflow` and `nvidia` sit side by side, as in Python's site-packages: that is where libtensorflow looks for
 * NVIDIA's libraries, and XLA for ptxas and libdevice. Each appears whole, by a rename, or not at all.
 */
export function layout(cache = cacheDirectory()) {
  const root = join(cache, INSTALL);
  const tensorflow = join(root, 'tensorflow');
  return { root, tensorflow, nvidia: join(root, 'nvidia'), addon: join(tensorflow, ADDON) };
}

/** Why TensorFlow's wheel can't be used on this kind of machine, if it can't. */
export function platformFault({ platform, arch }: { platform: string; arch: string } = process): string | undefined {
  if (platform === 'linux' && arch === 'x64') return undefined;
  return `The TensorFlow engine needs Linux on x86-64, and this is ${platform} on ${arch}: use --engine onnx, which needs no setup.`;
}
