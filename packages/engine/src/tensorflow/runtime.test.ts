import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { isAvailable } from '../fixtures/targets.js';
import { registeredKernels } from './fixtures/kernel-registry.js';
import { loadRuntime } from './runtime.js';
import { layout } from './setup/layout.js';
import { engineVersions } from './setup/versions.js';

afterEach(() => vi.unstubAllEnvs());

test('says what to do where it is not set up', async () => {
  vi.resetModules();
  vi.stubEnv('ADDUCE_CACHE', fileURLToPath(new URL('no-cache', import.meta.url)));
  const fresh = await import('./runtime.js');
  expect(fresh.isSetUp()).toBe(false);
  await expect(fresh.loadRuntime('gpu')).rejects.toThrow(/run `adduce setup`|needs Linux/);
});

describe.runIf(await isAvailable({ engine: 'tensorflow', device: 'cpu', precision: 'float32' }))('once set up', () => {
  test('it is the pinned version', async () => {
    expect(await loadRuntime('cpu')).toMatchObject({ device: 'cpu', version: engineVersions().TensorFlow });
  });

  test('a GPU is used if there is one, and otherwise asking for it is an error', async () => {
    const { binding, device } = await loadRuntime();
    expect(device).toBe(binding.isUsingGpuDevice() ? 'gpu' : 'cpu');
    if (device === 'cpu') await expect(loadRuntime('gpu')).rejects.toThrow(/^TensorFlow can't use a GPU: .+\.$/);
  });

  test('a tensor never aliases its array, however that is aligned', async () => {
    const { binding } = await loadRuntime('cpu');
    const memory = new Float32Array(1024);
    for (let offset = 0; offset < 16; offset++) {
      const id = binding.createTensor([2], binding.TF_FLOAT, memory.fill(1).subarray(offset, offset + 2));
      memory.fill(2);
      expect([...binding.tensorDataSync(id)]).toEqual([1, 1]);
      binding.deleteTensor(id);
    }
  });

  test('it loads in silence', () => {
    const env = { TF_CPP_MIN_LOG_LEVEL: '3' };
    const result = spawnSync(process.execPath, ['--require', layout().addon, '-e', ''], { env, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 0, stderr: '' });
  });

  test('its kernel registry can be read', () => {
    const kernel = {
      op: 'Reshape',
      deviceType: 'GPU',
      constraints: { T: [1], Tshape: [3] },
      hostMemoryArgs: ['shape'],
    };
    expect(registeredKernels()).toContainEqual({ ...kernel, label: '' });
  });
});
