import type { Sources } from '@adduce/decker';
import type { Table } from '@adduce/tables';
import { type Host, onDemand } from '../verify.js';
import { batched, type VerifyMany } from './batch.js';
import type { ModelFlags } from './model-options.js';

export interface Models {
  onTables: VerifyMany<Table>;
  onText: VerifyMany<Sources>;
}

/** Loads both now, so that a bad option stops the server from starting, and is not blamed on a request. */
export async function loadModels(flags: ModelFlags, host: Host): Promise<Models> {
  const { engine, device, precision } = flags;
  const lka = await host.loadLka({ engine, device, precision, model: flags.tableModel });
  const decker = await host.loadDecker({ engine, device, precision, model: flags.textModel });
  return {
    onTables: batched(onDemand(async () => lka, {}, host)),
    onText: batched(onDemand(async () => decker, {}, host)),
  };
}
