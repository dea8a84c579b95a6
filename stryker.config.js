import { readdirSync } from "node:fs";

const ruleTests = readdirSync(new URL("tests/modules/control", import.meta.url))
  .filter((name) => name.endsWith(".test.js") && name !== "coverage.test.js")
  .map((name) => `tests/modules/control/${name}`);
const files = [
  "tests/modules/guard/guard.test.js",
  "tests/modules/base/time.test.js",
  ...ruleTests,
  "tests/modules/runtime/status.test.js",
];

export default {
  mutate: [
    "modules/{control,guard}/**/*.ts",
    "modules/base/{clock,timeline,timers}.ts",
    "modules/model/demand.ts",
    "modules/runtime/{pipeline,health-keeper}.ts",
    // These only declare a unit, and put its reasons into words.
    "!modules/control/**/{phrases,unit,list,table}.ts",
  ],
  thresholds: { high: 97, low: 95, break: 95 },
  plugins: ["./tests/support/mutation/runner.js"],
  testRunner: "in-process",
  inProcess: { files },
  coverageAnalysis: "perTest",
  // The sandbox gets only what those tests load.
  ignorePatterns: [
    "**",
    "!/{package,tsconfig}.json",
    "!/{modules,hosts/virtual,tools/sim/scenario}/**",
    "!/tests/{modules,support,scenarios}/**",
  ],
  disableTypeChecks: false,
  concurrency: 2,
  // The runner finds hangs itself. A timeout counts as a kill, so a busy machine must not cause one.
  timeoutMS: 1_800_000,
  dryRunTimeoutMinutes: 120,
  reporters: ["progress", "clear-text", "html", "json"],
  clearTextReporter: { reportTests: false, logTests: false },
};
