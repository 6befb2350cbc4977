import { loadDecker, saveDecker } from '@adduce/decker/training';
import { checkRunFolder } from '@adduce/trainer';

export async function quantiseDecker({ model, out }: { model: string; out: string }): Promise<void> {
  await checkRunFolder(out);
  await saveDecker(await loadDecker(model), out, { quantised: true });
  process.stdout.write(`The quantised model is in ${out}.\n`);
}
