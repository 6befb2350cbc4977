const RUN = /(\d+)|([a-z]+)|\S/gi;

/** A quick estimate of how many word pieces DeBERTa v3's tokeniser makes of a text. */
export function estimatePieces(text: string): number {
  let pieces = 0;
  for (const [, digits, letters] of text.matchAll(RUN)) {
    if (digits) pieces += /^(?:19|20)\d\d$/.test(digits) ? 1 : Math.ceil(digits.length / 3);
    else if (letters) pieces += letters.length < 4 ? 1 : 1.2 + Math.max(0, letters.length - 11) / 3;
    else pieces += 1;
  }
  return pieces;
}
