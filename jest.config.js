export default {
  roots: ["<rootDir>/tests", "<rootDir>/modules"],
  testMatch: ["**/*.test.js"],
  transform: { "\\.(js|tsx?)$": "<rootDir>/tests/support/transform.cjs" },
  testTimeout: 60_000,
  maxWorkers: 2,
  reporters: ["default", "<rootDir>/tests/support/summary.cjs"],
  verbose: false,
};
