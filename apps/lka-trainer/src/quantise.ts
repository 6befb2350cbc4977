import { loadLka, saveLka } from '@adduce/lka/training';
import { checkRunFolder } from '@adduce/trainer';

export async function quantiseLka({ model, out }: { model: string; out: string }): Promise<void> {
  await checkRunFolder(out);
  await saveLka(await loadLka(model), out, { quantised: true });
  process.stdout.write(`The quantised model is in ${out}.\n`);
}
