import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../tools/root";

export const CLI = join(ROOT, "tools/frostline.js");

/** Runs a program to its end. Gives its exit status and what it printed. */
export async function execute(program, args, { input = "", ...options } = {}) {
  const child = spawn(program, args, options);
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text));
  }
  child.stdin.on("error", () => {}).end(input);
  const [status] = await once(child, "close");
  return { status, ...printed };
}

export const frostline = (args, options) => execute(process.execPath, [CLI, ...args], options);

/** A folder that lasts for the tests of one file. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "frostline-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
