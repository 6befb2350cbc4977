import { type Run, runProgram } from './setup/tools.js';

export interface Gpu {
  name: string;
  driver: string;
  computeCapability: number;
}

/** The machine's NVIDIA GPUs, whether or not this process may use them; or why none could be listed. */
export interface GpuSurvey {
  gpus: Gpu[];
  fault?: string;
}

/** The first driver that runs CUDA 12. */
const OLDEST_DRIVER = 525;

export async function surveyGpus(run: Run = runProgram): Promise<GpuSurvey> {
  try {
    const table = await run('nvidia-smi', ['--query-gpu=driver_version,compute_cap,name', '--format=csv,noheader']);
    const gpus = [...table.matchAll(/^([\d.]+), ([^,]+), (.+)$/gm)].map(([, driver, capability, name]) => ({
      name,
      driver,
      computeCapability: Number(capability),
    }));
    return gpus.length ? { gpus } : { gpus, fault: 'nvidia-smi lists no GPU' };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const fault =
      code === 'ENOENT' ? 'there is no NVIDIA driver (nvidia-smi is not installed)' : `nvidia-smi failed (${message})`;
    return { gpus: [], fault };
  }
}

/** CUDA numbers the GPUs in an order of its own, so all of them must qualify. */
export const allHaveBfloat16 = (gpus: Gpu[]) => gpus.length > 0 && gpus.every((gpu) => gpu.computeCapability >= 8);

/** The cause, given that TensorFlow has found no GPU. */
export function whyNoGpu({ gpus, fault }: GpuSurvey, hasLibraries: boolean, visibleDevices?: string): string {
  if (fault) return fault;
  const [{ name, driver }] = gpus;
  if (Number.parseInt(driver, 10) < OLDEST_DRIVER) {
    return `NVIDIA's driver is version ${driver}, and CUDA 12 needs ${OLDEST_DRIVER} or later`;
  }
  const first = visibleDevices?.split(',')[0].trim();
  const setting = `CUDA_VISIBLE_DEVICES=${JSON.stringify(visibleDevices)}`;
  const mayName = (id: string) => (/^\d+$/.test(id) ? Number(id) < gpus.length : /^(GPU|MIG)-/.test(id));
  if (first !== undefined && !mayName(first)) return `${setting} hides the ${name}`;
  if (!hasLibraries) return "NVIDIA's libraries are missing, so run `adduce setup --cuda`";
  const under = first === undefined ? '' : ` with ${setting}`;
  return `it could not start CUDA on the ${name}${under}, and TF_CPP_MIN_LOG_LEVEL=0 will show why`;
}
