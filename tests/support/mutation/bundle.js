// Joins the tests and Stryker's instrumented firmware into one script, and cheapens its switches.
// The script finds `marks`, an array with a byte for each mutant, among its globals.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const SWITCH = /stryMutAct_\w+\("(\d+)"\)/g;
const COUNTER = /stryCov_\w+\(\s*("[^)]*)\)/g;

export const ACTIVE = 1;
export const REACHED = 2;

const ownUrl = ({ path }) => ({
  contents: readFileSync(path, "utf8").replaceAll("import.meta.url", `"${pathToFileURL(path)}"`),
});

/** The script puts a function that loads each test file into its global `loaders`. */
export async function bundle(files, plugins = []) {
  const lines = files.map((file) => `loaders.push(() => require("./${file}"));`);
  const { outputFiles } = await build({
    stdin: { contents: lines.join("\n"), resolveDir: "." },
    // Stryker moves into its sandbox after esbuild has noted the working directory.
    absWorkingDir: process.cwd(),
    bundle: true,
    platform: "node",
    banner: { js: '"use strict";' },
    write: false,
    plugins: [
      ...plugins,
      { name: "own-url", setup: ({ onLoad }) => onLoad({ filter: /\.js$/ }, ownUrl) },
    ],
  });
  return outputFiles[0].text;
}

export function mutantsIn(code) {
  return [...code.matchAll(SWITCH)].map(([, id]) => Number(id));
}

/** The original code, which marks the place of each mutant as it reaches it. */
export function withCoverage(code) {
  const mark = (ids) => ids.match(/\d+/g).map((id) => `marks[${id}] = ${REACHED}`);
  return code.replace(SWITCH, "false").replace(COUNTER, (_, ids) => `(${mark(ids)})`);
}

/** The code in which these mutants can be made active. The engine compiles the others away. */
export function withSwitches(code, mutants) {
  const kept = new Set(mutants);
  const test = (id) => `(marks[${id}] && (marks[${id}] = ${REACHED}))`;
  return code
    .replace(COUNTER, "0")
    .replace(SWITCH, (_, id) => (kept.has(Number(id)) ? test(id) : "false"));
}
