import { type FileHandle, open } from 'node:fs/promises';
import { type Arrays, type NdArray, STORAGE } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import pickle from 'pickleparser';
import yauzl from 'yauzl';
import { arrayOf, type Storage } from './storage.js';
import { type StateDict, unpickle, unpickleStateDict } from './unpickle.js';

/** The tensors of a file, and the bytes of it that hold each storage. */
interface Contents extends StateDict {
  extents: Map<string, { start: number; bytes: number }>;
}

const ZIP_MAGIC = Buffer.from('PK\x03\x04');
const LEGACY_MAGIC = Buffer.from('80028a0a6cfc9c46f9206aa850192e', 'hex');
/** A legacy file does not say where its pickles end. A tensor takes about 200 bytes of them. */
const MAX_PICKLE_BYTES = 2 ** 24;
const VALUES_PER_READ = 2 ** 20;

/** Reads a dictionary of tensors that `torch.save` wrote, such as `pytorch_model.bin`. No code in the file is run. */
export async function readTorchWeights(path: string): Promise<Arrays> {
  const file = await open(path).catch((cause) => {
    throw new InputError(`Cannot open ${path} (${cause.code}).`, { cause });
  });
  try {
    const { views, storages, extents } = await readContents(file, path);
    const values = new Map<Storage, NdArray['data']>();
    for (const storage of storages.values()) {
      const extent = extents.get(storage.key);
      if (extent?.bytes !== storage.length * storage.type.bytes) throw new Error('a tensor lacks its values');
      values.set(storage, await readStorage(file, storage, extent.start));
    }
    return Object.fromEntries(
      views.map(([name, view]) => [name, arrayOf(view, values.get(view.storage) as NdArray['data'])]),
    );
  } catch (cause) {
    const { message } = cause as Error;
    // The zip and pickle readers each have their own words for this.
    const why = /end of (file|line|central directory)/i.test(message) ? 'it is cut short' : message.replace(/\.$/, '');
    throw new InputError(`${path} cannot be read as PyTorch weights: ${why}.`, { cause });
  } finally {
    await file.close();
  }
}

async function readContents(file: FileHandle, path: string): Promise<Contents> {
  const { size } = await file.stat();
  const head = Buffer.from(await readBytes(file, 0, Math.min(size, LEGACY_MAGIC.length)));
  if (head.indexOf(ZIP_MAGIC) === 0) return zipContents(file, path);
  if (head.equals(LEGACY_MAGIC)) return legacyContents(file, size);
  throw new Error('it does not start as the files of torch.save do');
}

/** Since PyTorch 1.6: an uncompressed archive of one folder, with `data.pkl` and each storage as `data/KEY`. */
async function zipContents(file: FileHandle, path: string): Promise<Contents> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const extents: Contents['extents'] = new Map();
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.compressionMethod !== 0) throw new Error('it is compressed');
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
      extents.set(entry.fileName.replace(/^[^/]*\/(data\/)?/, ''), {
        start: fileDataStart,
        bytes: entry.compressedSize,
      });
    }
  } finally {
    zip.close();
  }
  async function readEntry(name: string): Promise<Buffer | undefined> {
    const extent = extents.get(name);
    return extent && Buffer.from(await readBytes(file, extent.start, Math.min(extent.bytes, MAX_PICKLE_BYTES)));
  }
  if (String(await readEntry('byteorder')) === 'big') throw new Error('it is big-endian');
  const pickled = await readEntry('data.pkl');
  if (!pickled) throw new Error('it has no data.pkl');
  return { ...unpickleStateDict(new pickle.BufferReader(pickled)), extents };
}

/** Before: pickles of a version, the machine, the tensors and the storages' keys; then each storage after its length. */
async function legacyContents(file: FileHandle, size: number): Promise<Contents> {
  const reader = new pickle.BufferReader(new Uint8Array(await readBytes(file, 0, Math.min(size, MAX_PICKLE_BYTES))));
  reader.skip(LEGACY_MAGIC.length);
  unpickle(reader);
  unpickle(reader);
  const state = unpickleStateDict(reader);
  const keys = unpickle(reader) as string[];
  const extents: Contents['extents'] = new Map();
  let end = reader.position;
  for (const key of keys) {
    const storage = state.storages.get(key);
    if (!storage) throw new Error('it has values that belong to no tensor');
    const extent = { start: end + BigInt64Array.BYTES_PER_ELEMENT, bytes: storage.length * storage.type.bytes };
    extents.set(key, extent);
    end = extent.start + extent.bytes;
  }
  if (end > size) throw new Error('it is cut short');
  return { ...state, extents };
}

/** Reads in pieces, so that only the result is ever held whole. */
async function readStorage(file: FileHandle, { type, length }: Storage, start: number): Promise<NdArray['data']> {
  const values = new STORAGE[type.dtype](length);
  for (let done = 0; done < length; done += VALUES_PER_READ) {
    const count = Math.min(VALUES_PER_READ, length - done);
    values.set(type.decode(await readBytes(file, start + done * type.bytes, count * type.bytes)), done);
  }
  return values;
}

async function readBytes(file: FileHandle, start: number, length: number): Promise<ArrayBuffer> {
  const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, start);
  if (bytesRead < length) throw new Error('it is cut short');
  return buffer.buffer;
}
