import { count } from '@adduce/command';
import type { ConformanceCase } from '@adduce/engine/conformance';
import { describeTarget, type Target } from '@adduce/engine/target';
import { InputError } from '@adduce/verdict';
import { advise, type Examination, examine, type Place } from './doctor-examine.js';
import { pad } from './terminal.js';

export interface DoctorFlags extends Partial<Place> {
  selfTest?: boolean;
  json?: boolean;
}

export interface DoctorHost {
  version: string;
  loadCases(): Promise<ConformanceCase[]>;
  stdout: NodeJS.WritableStream;
  setExitCode(code: number): void;
}

export async function doctor(flags: DoctorFlags, host: DoctorHost): Promise<void> {
  const found = await examine(flags, host.version);
  const say = (line: string) => void (flags.json || host.stdout.write(`${line}\n`));
  if (!flags.selfTest) say(describe(found));
  const extra = flags.selfTest ? { selfTest: await selfTest(found, host, say) } : { next: advise(found) };
  if (flags.json) host.stdout.write(`${JSON.stringify({ ...found, ...extra })}\n`);
}

function describe(found: Examination): string {
  const { versions, platform, cache, setup, nvidiaGpus, models, targets } = found;
  const sections: Record<string, string[][]> = {
    Versions: Object.entries(versions).map(([name, version]) => [
      name,
      name === 'TensorFlow' && setup !== 'done' ? `${version}, not installed` : version,
    ]),
    Machine: [
      ['platform', platform],
      ['cache', cache],
      ...nvidiaGpus.map((gpu) => [
        'GPU',
        `${gpu.name}, compute capability ${gpu.computeCapability}, driver ${gpu.driver}`,
      ]),
    ],
    'Bundled models': models.map(({ name, missing }) => [
      name,
      missing.length ? `missing ${missing.join(', ')}` : 'present',
    ]),
    'Engines and devices': targets.map((target) => [
      `${target.engine} ${target.device}`,
      target.usable ? `usable, in ${target.precisions.join(' or ')}` : `not usable. ${target.reason}`,
    ]),
    Next: advise(found).map((sentence) => [sentence]),
  };
  const line = ([label, value]: string[]) => `  ${value ? pad(label, 16) + value : label}`;
  return Object.entries(sections)
    .filter(([, rows]) => rows.length)
    .map(([title, rows]) => [title, ...rows.map(line)].join('\n'))
    .join('\n\n');
}

async function selfTest({ targets }: Examination, host: DoctorHost, say: (line: string) => void) {
  const unusable = targets.filter((target) => !target.usable);
  if (unusable.length === targets.length)
    throw new InputError([...new Set(unusable.map(({ reason }) => reason))].join(' '));
  for (const { engine, device, reason } of unusable) say(`Skipped ${engine} ${device}. ${reason}`);

  const cases = await host.loadCases();
  const usable = targets.filter((target) => target.usable);
  const results = [];
  for (const target of usable.flatMap(({ engine, device, precisions }) =>
    precisions.map((precision): Target => ({ engine, device, precision })),
  )) {
    say(describeTarget(target));
    const failures = [];
    for (const { name, check } of cases) {
      try {
        await check(target);
      } catch (error) {
        const { message } = error as Error;
        failures.push({ name, message });
        say(`  FAILED ${name}: ${message}`);
        host.setExitCode(1);
      }
    }
    const passed = cases.length - failures.length;
    say(`  ${passed} of ${count(cases.length, 'check')} passed`);
    results.push({ ...target, passed, failures });
  }
  return results;
}
