import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { InputError } from '@adduce/verdict';
import { afterAll, describe, expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { setUp } from './install.js';
import { layout } from './layout.js';
import { runProgram } from './tools.js';

const root = fs.mkdtempSync(join(tmpdir(), 'adduce setup, '));
afterAll(() => fs.rmSync(root, { recursive: true }));
const index = fs.mkdtempSync(join(root, 'index-'));

function publish(file, bytes) {
  fs.writeFileSync(join(index, file), bytes);
  return { file, bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') };
}

async function wheel(file, names) {
  const zip = new ZipFile();
  for (const name of names) zip.addBuffer(Buffer.from(`contents of ${name}`), name);
  zip.end();
  return publish(file, await buffer(zip.outputStream));
}

fs.mkdirSync(join(root, 'package/binding'), { recursive: true });
fs.writeFileSync(join(root, 'package/binding/tfjs_backend.cc'), 'source');
const pins = {
  tensorflow: await wheel('tensorflow-9.1-cp312-cp312-manylinux_2_27_x86_64.whl', [
    'tensorflow/libtensorflow_cc.so.2',
    'tensorflow/include/tensorflow/c/c_api.h',
    'tensorflow/include/Eigen/Core.h',
    'tensorflow/python/_pywrap.so',
  ]),
  addon: { ...publish('addon-1.0.tgz', execFileSync('tar', ['-cz', 'package'], { cwd: root })), spec: 'addon@1.0' },
  nvidia: [
    await wheel('nvidia_parts-12.9-py3-none-manylinux2014_x86_64.manylinux_2_17_x86_64.whl', [
      'nvidia/cuda_runtime/lib/libcudart.so.12',
      'nvidia/cuda_runtime/lib/libcudart_static.a',
      'nvidia/cuda_nvrtc/lib/libnvrtc.so.12',
      'nvidia/cuda_nvrtc/lib/libnvrtc.alt.so.12',
      'nvidia/cuda_nvcc/bin/ptxas',
      'nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc',
    ]),
  ],
};

/** An empty cache on a machine whose downloaders, compiler and GPU are stand-ins. `tar` and `flock` are real. */
function machine() {
  const cache = fs.mkdtempSync(join(root, 'cache-'));
  const downloaded = [];
  const steps = new Set();
  const after = (args, flag) => args[args.indexOf(flag) + 1];
  function download(prefix, folder) {
    const file = fs.readdirSync(index).find((name) => name.startsWith(prefix));
    downloaded.push(prefix);
    fs.copyFileSync(join(index, file), join(folder, file));
  }
  const programs = {
    python3: (args) => download(after(args, 'download').replace('==', '-'), after(args, '--dest')),
    npm: (args) => download(args[1].replace('@', '-'), after(args, '--pack-destination')),
    'g++': (args, { cwd }) => fs.copyFileSync(join(cwd, 'tfjs_backend.cc'), after(args, '-o')),
    [process.execPath]: (args) => expect(fs.readFileSync(args.at(-1), 'utf8')).toBe('source'),
    'nvidia-smi': () => '',
  };
  function install(options = {}, replaced = {}) {
    async function run(program, args, settings) {
      if (replaced[program]) return replaced[program](args, settings);
      if (!programs[program]) return runProgram(program, args, settings);
      return args.includes('--version') ? '' : programs[program](args, settings);
    }
    return setUp({ cache, pins, run, onProgress: ({ step }) => steps.add(step), ...options });
  }
  return { ...layout(cache), install, downloaded, steps, programs };
}

const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(join(folder, name)).isFile())
    .sort();
const fail = () => Promise.reject(new Error('it broke'));
const failAtWork = (args) => (args.includes('--version') ? '' : fail());

test('another kind of machine is told what to use', async () => {
  await expect(machine().install({ machine: { platform: 'darwin', arch: 'arm64' } })).rejects.toThrow(
    /needs Linux on x86-64, and this is darwin on arm64: use --engine onnx/,
  );
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('setUp', () => {
  test('keeps only what is needed, and does nothing the second time', async () => {
    const { install, root, downloaded, steps } = machine();
    expect(await install()).toEqual({ directory: root, cuda: false, changed: true });
    expect(filesIn(root)).toEqual([
      'lock',
      'tensorflow/include/tensorflow/c/c_api.h',
      'tensorflow/libquiet.so',
      'tensorflow/libtensorflow_cc.so.2',
      'tensorflow/tfjs_binding.node',
    ]);
    expect([...steps]).toEqual(expect.arrayContaining(['Downloading tensorflow 9.1', 'Unpacking tensorflow 9.1']));
    expect(await install({}, { python3: fail, 'g++': fail })).toMatchObject({ changed: false });
    expect(downloaded).toEqual(['addon-1.0', 'tensorflow-9.1']);
  });

  test("adds NVIDIA's libraries where there is a GPU, unless told not to", async () => {
    const { install, nvidia, downloaded } = machine();
    const gpu = { 'nvidia-smi': () => '550.54.15, 8.9, NVIDIA L4\n' };
    expect(await install({ cuda: false }, gpu)).toMatchObject({ cuda: false });
    expect(await install({}, gpu)).toMatchObject({ cuda: true, changed: true });
    expect(downloaded).toEqual(['addon-1.0', 'tensorflow-9.1', 'nvidia_parts-12.9']);
    expect(filesIn(nvidia)).toEqual([
      'cuda_nvcc/bin/ptxas',
      'cuda_nvcc/nvvm/libdevice/libdevice.10.bc',
      'cuda_nvrtc/lib/libnvrtc.so.12',
      'cuda_runtime/lib/libcudart.so.12',
      'cuda_runtime/lib/libnvrtc.so.12',
    ]);
    expect(fs.statSync(join(nvidia, 'cuda_nvcc/bin/ptxas')).mode & 0o100).toBe(0o100);
  });

  test('a folder of files needs neither pip nor npm, and is left as it was', async () => {
    const installed = await machine().install({ from: index, cuda: true }, { python3: fail, npm: fail });
    expect(installed).toMatchObject({ cuda: true });
    expect(filesIn(index)).toHaveLength(3);
  });

  test('a folder is refused for a missing or altered file', async () => {
    const { install, tensorflow } = machine();
    const from = fs.mkdtempSync(join(root, 'from-'));
    await expect(install({ from })).rejects.toThrow(`${from} lacks ${pins.tensorflow.file}, addon-1.0.tgz.`);
    fs.cpSync(index, from, { recursive: true });
    fs.appendFileSync(join(from, pins.tensorflow.file), 'x');
    await expect(install({ from })).rejects.toThrow(`${pins.tensorflow.file} does not have the pinned SHA-256 hash`);
    expect(fs.existsSync(tensorflow)).toBe(false);
  });

  test('a download with the wrong hash is thrown away', async () => {
    const { install, root } = machine();
    const altered = { ...pins, addon: { ...pins.addon, sha256: '0'.repeat(64) } };
    await expect(install({ pins: altered })).rejects.toThrow('The download of addon-1.0.tgz does not have the pinned');
    expect(filesIn(root)).toEqual(['lock']);
  });

  test.each([
    ['python3', 'needs pip'],
    ['g++', 'needs g++'],
  ])('a missing %s is named before any download', async (program, message) => {
    const { install, downloaded } = machine();
    const error = await install({}, { [program]: fail }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(message);
    expect(downloaded).toEqual([]);
  });

  test.each([
    ['python3', 'pip could not download tensorflow 9.1: it broke.'],
    ['g++', "g++ could not build TensorFlow's addon: it broke."],
    [process.execPath, "TensorFlow can't be loaded on this machine: it broke."],
  ])('a failure of %s installs nothing, and the next try keeps the downloads', async (program, message) => {
    const { install, tensorflow, downloaded } = machine();
    await expect(install({}, { [program]: failAtWork })).rejects.toThrow(message);
    expect(fs.existsSync(tensorflow)).toBe(false);
    expect(await install()).toMatchObject({ changed: true });
    expect(downloaded).toEqual(['addon-1.0', 'tensorflow-9.1']);
  });

  test('clears up after a setup that was killed, and replaces a damaged install', async () => {
    const { install, root, addon } = machine();
    await install();
    const whole = filesIn(root);
    fs.mkdirSync(join(root, 'work/setup-old'), { recursive: true });
    fs.mkdirSync(join(root, 'downloads'));
    for (const path of ['work/setup-old/part', 'downloads/addon-1.0.tgz']) fs.writeFileSync(join(root, path), 'half');
    fs.writeFileSync(addon, 'damaged');
    expect(await install()).toMatchObject({ changed: true });
    expect(filesIn(root)).toEqual(whole);
    expect(fs.readFileSync(addon, 'utf8')).toBe('source');
  });

  test('two at once do the work once', async () => {
    const { install, downloaded, steps, programs } = machine();
    async function compileOnceOtherWaits(args, settings) {
      await expect.poll(() => steps, { timeout: 60_000 }).toContain('Waiting for another setup to finish');
      return args.includes('--version') ? '' : programs['g++'](args, settings);
    }
    const both = await Promise.all([1, 2].map(() => install({}, { 'g++': compileOnceOtherWaits })));
    expect(both.map(({ changed }) => changed).sort()).toEqual([false, true]);
    expect(downloaded).toHaveLength(2);
  });

  test("a cache that can't be written is named", async () => {
    const cache = join(index, pins.addon.file);
    await expect(machine().install({ cache })).rejects.toThrow(`TensorFlow can't be set up in ${cache} (ENOTDIR`);
  });
});
