// XS has no TextEncoder or TextDecoder among its globals.

export function encodeUtf8(text: string): Uint8Array {
  // Each character then stands for one byte. Half of a surrogate pair has no encoding.
  const latin = text.replace(/[^\0-\x7f]+/g, (run) =>
    unescape(encodeURIComponent(run.replace(/[\ud800-\udfff]/gu, "\ufffd"))),
  );
  const bytes = new Uint8Array(latin.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = latin.charCodeAt(i);
  return bytes;
}

/** Bytes that aren't UTF-8 are read as Latin-1, which is what an older terminal sends. */
export function decodeUtf8(bytes: ArrayLike<number>): string {
  let latin = "";
  for (let i = 0; i < bytes.length; i++) latin += String.fromCharCode(bytes[i]);
  try {
    return decodeURIComponent(escape(latin));
  } catch {
    return latin;
  }
}
