import pickle, { type BufferReader } from 'pickleparser';
import { STORAGE_TYPES, type Storage, type StorageType, type View } from './storage.js';

export interface StateDict {
  views: [string, View][];
  /** Every storage that the pickle names, by key. */
  storages: Map<string, Storage>;
}

/** Reads what `torch.save` pickles, with stand-ins for PyTorch's functions that only describe each tensor. */
export function unpickleStateDict(reader: BufferReader): StateDict {
  const storages = new Map<string, Storage>();
  const tensors = new Set<unknown>();
  function rebuildTensor(storage: Storage, offset: number, shape: number[], strides: number[]): View {
    const view = { storage, offset, shape, strides };
    tensors.add(view);
    return view;
  }
  const globals = new Map<string, unknown>([
    ['collections.OrderedDict', (entries?: [unknown, unknown][]) => new Map(entries)],
    ['torch._utils._rebuild_tensor', rebuildTensor],
    ['torch._utils._rebuild_tensor_v2', rebuildTensor],
    ['torch._utils._rebuild_parameter', (view: View) => view],
    // Copies, because a pickle can set any field of what it holds.
    ...[...STORAGE_TYPES].map(([name, type]): [string, StorageType] => [`torch.${name}`, { ...type }]),
  ]);

  function resolveStorage(id: unknown): Storage {
    const [, type, key, , length, part] = id as [string, StorageType, string, string, number, unknown];
    if (part) throw new Error('it was saved before PyTorch 0.4');
    if (!storages.has(key)) storages.set(key, { key, type, length });
    return storages.get(key) as Storage;
  }

  const state = unpickle(reader, globals, { resolve: resolveStorage });
  // Some published files keep their settings beside the tensors.
  const views = state instanceof Map ? [...state].filter(([, value]) => tensors.has(value)) : [];
  if (views.length === 0) throw new Error('it is not a dictionary of tensors');
  return { views, storages };
}

/** The next pickle. It can call only the globals that it is given, so without any it is plain data. */
export function unpickle(
  reader: BufferReader,
  globals = new Map<string, unknown>(),
  persistentResolver = { resolve: (id: unknown) => id },
): unknown {
  function resolve(module: string, name: string) {
    const path = `${module}.${name}`;
    if (!globals.has(path)) throw new Error(`it asks for ${JSON.stringify(path)}, and only plain tensors are loaded`);
    return globals.get(path) as () => unknown;
  }
  return new pickle.Parser({ nameResolver: { resolve }, persistentResolver, unpicklingTypeOfDictionary: 'Map' }).read(
    reader,
  );
}
