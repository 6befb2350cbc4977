import { existsSync } from 'node:fs';
import { cacheDirectory, engineVersions, type Gpu, isSetUp, platformFault, surveyGpus } from '@adduce/engine/setup';
import { chooseTarget, DEVICES, ENGINES, type Target } from '@adduce/engine/target';
import { modelFiles } from '@adduce/models';

export type Place = Pick<Target, 'engine' | 'device'>;

/** `precisions` are those that the device does in hardware. */
export type Finding = Place & ({ usable: true; precisions: Target['precision'][] } | { usable: false; reason: string });

export interface Examination {
  versions: Record<string, string>;
  platform: string;
  cache: string;
  /** Whether `adduce setup` has been run, could be, or can't be on this kind of machine. */
  setup: 'done' | 'needed' | 'unsupported';
  nvidiaGpus: Gpu[];
  models: { name: string; missing: string[] }[];
  targets: Finding[];
}

/** Any fault at all is a finding: a broken engine is what the doctor is called for. */
async function probe(place: Place): Promise<Finding> {
  try {
    // Choosing a target does not load ONNX Runtime.
    if (place.engine === 'onnx') await import('@adduce/engine/run');
    const { precision } = await chooseTarget(place, 'training');
    const int8 = place.engine === 'onnx' && place.device === 'cpu' ? (['int8'] as const) : [];
    return { ...place, usable: true, precisions: [...new Set(['float32' as const, precision, ...int8])] };
  } catch (error) {
    return { ...place, usable: false, reason: (error as Error).message };
  }
}

export async function examine(only: Partial<Place>, version: string): Promise<Examination> {
  const targets = [];
  for (const engine of only.engine ? [only.engine] : ENGINES) {
    for (const device of only.device ? [only.device] : DEVICES) targets.push(await probe({ engine, device }));
  }
  return {
    versions: { adduce: version, Node: process.versions.node, ...engineVersions() },
    platform: `${process.platform} ${process.arch}`,
    cache: cacheDirectory(),
    setup: platformFault() ? 'unsupported' : isSetUp() ? 'done' : 'needed',
    nvidiaGpus: (await surveyGpus()).gpus,
    models: Object.entries(modelFiles).map(([name, files]) => ({
      name,
      missing: Object.values(files).filter((file) => !existsSync(file)),
    })),
    targets,
  };
}

/** What the user should do next, most pressing first. */
export function advise({ setup, nvidiaGpus, models, targets }: Examination): string[] {
  const isUsable = (engine: string, device: string) =>
    targets.find((target) => target.engine === engine && target.device === device)?.usable;
  const hasNvidia = nvidiaGpus.length > 0;
  const advice: [boolean, string][] = [
    [models.some(({ missing }) => missing.length > 0), 'Install adduce again, to restore the bundled model.'],
    [setup === 'needed', `Run \`adduce setup\` to train on TensorFlow${hasNvidia ? ' and the GPU' : ''}.`],
    [setup === 'done' && isUsable('tensorflow', 'cpu') === false, 'Run `adduce setup` to repair TensorFlow.'],
    [
      setup === 'done' && hasNvidia && isUsable('tensorflow', 'gpu') === false,
      'Fix what keeps TensorFlow off the NVIDIA GPU: until then, it trains on the CPU.',
    ],
    [
      !!isUsable('onnx', 'gpu') && isUsable('tensorflow', 'gpu') === false,
      'To use the GPU without CUDA, pass `--engine onnx --device gpu`.',
    ],
    [targets.some(({ usable }) => usable), 'Run `adduce doctor --self-test` to check the results on these devices.'],
  ];
  return advice.filter(([applies]) => applies).map(([, sentence]) => sentence);
}
