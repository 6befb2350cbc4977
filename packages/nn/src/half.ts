export const fromFloat16 = (buffer: ArrayBuffer) => widen(buffer, halfAsFloat);

export const fromBfloat16 = (buffer: ArrayBuffer) => widen(buffer, (bits) => bits << 16);

function widen(buffer: ArrayBuffer, toFloatBits: (bits: number) => number): Float32Array {
  return new Float32Array(new Int32Array(new Uint16Array(buffer)).map(toFloatBits).buffer);
}

/** The bits of the float32 that equals this float16. */
function halfAsFloat(bits: number): number {
  const sign = (bits & 0x8000) << 16;
  const size = bits & 0x7fff;
  if (size === 0) return sign;
  if (size >= 0x7c00) return sign | 0x7f800000 | (size << 13);
  // A subnormal half is a normal float: its leading 1 moves up to the exponent.
  const shift = Math.max(0, Math.clz32(size) - 21);
  return sign | ((size << (13 + shift)) + ((112 - shift) << 23));
}
