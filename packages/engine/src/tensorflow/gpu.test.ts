import { expect, test } from 'vitest';
import { allHaveBfloat16, surveyGpus, whyNoGpu } from './gpu.js';
import { runProgram } from './setup/tools.js';

const l4 = { name: 'NVIDIA L4', driver: '550.54.15', computeCapability: 8.9 };
const t4 = { ...l4, name: 'Tesla T4', computeCapability: 7.5 };

test("reads nvidia-smi's table", async () => {
  const table = '550.54.15, 8.9, NVIDIA L4\n550.54.15, 7.5, Tesla T4\n';
  expect(await surveyGpus(async () => table)).toEqual({ gpus: [l4, t4] });
});

test.each([
  ['adduce-no-such-program', [], 'there is no NVIDIA driver'],
  [process.execPath, ['-e', 'console.log("Version mismatch."); process.exitCode = 9'], 'failed (Version mismatch)'],
  [process.execPath, ['-e', ''], 'lists no GPU'],
])('says why it found none: %#', async (program, args, cause) => {
  expect(whyNoGpu(await surveyGpus(() => runProgram(program, args)), true)).toContain(cause);
});

test.each([
  [{ ...l4, driver: '520.61.05' }, true, undefined, 'version 520.61.05, and CUDA 12 needs 525'],
  [l4, true, '', 'CUDA_VISIBLE_DEVICES="" hides the NVIDIA L4'],
  [l4, true, '-1', 'hides'],
  [l4, true, '1,0', 'hides'],
  [l4, false, '0', 'adduce setup --cuda'],
  [l4, true, 'GPU-1f', 'could not start CUDA on the NVIDIA L4 with CUDA_VISIBLE_DEVICES="GPU-1f"'],
  [l4, true, undefined, 'TF_CPP_MIN_LOG_LEVEL=0'],
])('names what keeps TensorFlow off a GPU: %#', (gpu, hasLibraries, visible, cause) => {
  expect(whyNoGpu({ gpus: [gpu] }, hasLibraries, visible)).toContain(cause);
});

test('bfloat16 needs compute capability 8 on every GPU', () => {
  expect([[l4], [l4, t4], []].map(allHaveBfloat16)).toEqual([true, false, false]);
});
