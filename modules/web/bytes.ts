/** "Byte text" has one character, from 0 to 255, for each byte. */

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/** Each argument of a call takes a slot of the small stack. */
const MOST_ARGUMENTS = 64;

export function byteText(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += MOST_ARGUMENTS) {
    const part = bytes.subarray(at, at + MOST_ARGUMENTS);
    text += String.fromCharCode.apply(undefined, part as unknown as number[]);
  }
  return text;
}

export function bytesOf(text: string): Uint8Array {
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

export function hexOf(bytes: Uint8Array): string {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "");
}

export function fromHex(hex: string): Uint8Array {
  return new Uint8Array(hex.length / 2).map((_, at) => parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}

/** Takes byte text, and gives nothing if it isn't UTF-8. */
export function fromUtf8(text: string): string | undefined {
  try {
    return decodeURIComponent(escape(text));
  } catch {
    return undefined;
  }
}

/** Gives byte text, or nothing if it isn't base 64. */
export function decodeBase64(encoded: string): string | undefined {
  let text = "";
  let bits = 0;
  let count = 0;
  for (const char of encoded.replace(/==?$/, "")) {
    const digit = BASE64.indexOf(char);
    if (digit < 0) return undefined;
    bits = (bits << 6) | digit;
    count += 6;
    if (count < 8) continue;
    count -= 8;
    text += String.fromCharCode((bits >> count) & 0xff);
  }
  return text;
}
