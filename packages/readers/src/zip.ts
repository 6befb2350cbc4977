export interface ZipEntry {
  name: string;
  isDeflated: boolean;
  /** Its size unpacked, which may be false. */
  statedSize: number;
  data: Buffer;
}

/** Walks the central directory (PKWARE's APPNOTE, 4.3.12). It throws a `RangeError` where that is missing or cut. */
export function* zipEntries(zip: Buffer): Generator<ZipEntry> {
  const end = zip.subarray(zip.lastIndexOf('PK\x05\x06'));
  let at = end.readUInt32LE(16);
  do {
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    yield {
      name: zip.toString('utf8', at + 46, nameEnd),
      isDeflated: zip.readUInt16LE(at + 10) === 8,
      statedSize: zip.readUInt32LE(at + 24),
      data: zip.subarray(start, start + zip.readUInt32LE(at + 20)),
    };
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  } while (zip.toString('latin1', at, at + 4) === 'PK\x01\x02');
}
