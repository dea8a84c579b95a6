const CONTROL = "modules/{sense,demand,sequence,relays,guard,time}/*.ts";

export default {
  mutate: [CONTROL, "modules/pipeline.ts"],
  thresholds: { high: 95, low: 90, break: 90 },
  testRunner: "jest",
  coverageAnalysis: "perTest",
  jest: {
    enableFindRelatedTests: false,
    config: {
      roots: ["<rootDir>/tests/rules"],
      testMatch: ["**/mutation-suite.js"],
      testEnvironment: "./tests/rules/mutation-environment.cjs",
      transform: { "\\.(js|ts)$": "<rootDir>/tests/support/transform.cjs" },
    },
  },
  // The sandbox gets only what those tests load.
  ignorePatterns: [
    "**",
    "!/package.json",
    "!/modules/**",
    "!/hosts/virtual/**",
    "!/tools/scenario/**",
    "!/tests/{rules,support,scenarios}/**",
    "!/tests/{guard,time,status}.test.js",
  ],
  disableTypeChecks: false,
  concurrency: 2,
  maxTestRunnerReuse: 100,
  // A timeout counts as a kill, so a busy machine must not be able to cause one.
  timeoutMS: 300_000,
  dryRunTimeoutMinutes: 20,
  reporters: ["progress", "clear-text", "html", "json"],
  clearTextReporter: { reportTests: false, logTests: false },
};
