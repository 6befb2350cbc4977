import { InputError } from '@adduce/verdict';
import { expect, it, vi } from 'vitest';
import { doctorCommand } from './doctor-command.js';
import { advise } from './doctor-examine.js';

// A machine with no GPU, whose CPU has bfloat16.
vi.mock('@adduce/engine/target', async (original) => ({
  ...(await original()),
  async chooseTarget({ engine, device }) {
    if (device === 'gpu') throw new InputError(`No GPU for ${engine}.`);
    return { engine, device, precision: engine === 'onnx' ? 'float32' : 'bfloat16' };
  },
}));

const cases = [
  { name: 'adds', check: async () => {} },
  {
    name: 'multiplies',
    async check({ precision }) {
      if (precision === 'bfloat16') throw new Error('2 is not 3.');
    },
  },
];

async function doctor(...args) {
  const result = { output: '', exitCode: 0 };
  await doctorCommand({
    version: '7.7.7',
    loadCases: async () => cases,
    stdout: { write: (text) => Object.assign(result, { output: result.output + text }) },
    setExitCode: (exitCode) => Object.assign(result, { exitCode }),
  }).parseAsync(args, { from: 'user' });
  return result;
}

it('shows versions, and each device with its precisions or its fault', async () => {
  const { output, exitCode } = await doctor();
  expect(exitCode).toBe(0);
  expect(output).toMatch(/adduce +7\.7\.7\n +Node +\d+.*ONNX Runtime +1\./s);
  expect(output).toMatch(/tensorflow cpu +usable, in float32 or bfloat16\n +tensorflow gpu +not usable. No GPU for/);
});

it('gives the same as JSON', async () => {
  expect(JSON.parse((await doctor('--json', '--engine', 'onnx')).output).targets).toEqual([
    { engine: 'onnx', device: 'cpu', usable: true, precisions: ['float32', 'int8'] },
    { engine: 'onnx', device: 'gpu', usable: false, reason: 'No GPU for onnx.' },
  ]);
});

it('a self-test names each failure and what it skipped, and exits 1', async () => {
  const { output, exitCode } = await doctor('--self-test');
  expect(exitCode).toBe(1);
  expect(output).toContain('Skipped onnx gpu. No GPU for onnx.');
  expect(output).toContain('on the CPU, in bfloat16\n  FAILED multiplies: 2 is not 3.\n  1 of 2 checks passed');
});

it('a self-test keeps to the engine named', async () => {
  const { output, exitCode } = await doctor('--self-test', '--engine', 'onnx', '--json');
  expect(exitCode).toBe(0);
  expect(JSON.parse(output).selfTest).toMatchObject([
    { engine: 'onnx', precision: 'float32', passed: 2, failures: [] },
    { engine: 'onnx', precision: 'int8', passed: 2, failures: [] },
  ]);
});

it('a self-test with nothing to run on does not pass', async () => {
  await expect(doctor('--self-test', '--engine', 'onnx', '--device', 'gpu')).rejects.toThrow('No GPU for onnx.');
});

const finding = (engine, device, usable) => ({ engine, device, usable });
it.each([
  [{ setup: 'unsupported' }, []],
  [{ setup: 'needed', nvidiaGpus: [{}] }, ['`adduce setup` to train on TensorFlow and the GPU']],
  [{ targets: [finding('tensorflow', 'cpu', false)] }, ['repair']],
  [{ models: [{ missing: ['config.json'] }] }, ['Install adduce again']],
  [{ targets: [finding('onnx', 'gpu', true), finding('tensorflow', 'gpu', false)] }, ['--engine onnx', '--self-test']],
])('advises: %j', (found, expected) => {
  expect(advise({ setup: 'done', nvidiaGpus: [], models: [], targets: [], ...found })).toEqual(
    expected.map((text) => expect.stringContaining(text)),
  );
});
