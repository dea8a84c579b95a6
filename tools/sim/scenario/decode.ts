import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import isUtf8 from "isutf8";
import { InputError } from "../../../modules/base/input-error";

/** Reads a text file as editors save it: UTF-8, Windows-1252, or UTF-16 with a byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  // Unmarked, only validity tells the two apart. Detectors that guess misread a short file.
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  const nul = text.indexOf("\0");
  if (nul >= 0) {
    const line = text.slice(0, nul).split(/\r\n?|\n/).length;
    throw new InputError(
      `${file}:${line}: a NUL character, so this isn't a text file; save it as UTF-8`,
    );
  }
  // Old DOS editors end a file with Ctrl-Z.
  return text.endsWith("\x1a") ? text.slice(0, -1) : text;
}
