// Ends a test run by saying which levels of evidence couldn't run, and what to install.
const { require: requireTypeScript } = require("tsx/cjs/api");

module.exports = class {
  onRunComplete() {
    const missing = requireTypeScript("./levels.js", __filename).missingLevels();
    const lines = missing.map((level) => `NOT TESTED: ${level}`);
    console.error(lines.join("\n") || "Nothing is missing for any level: Node, XS and the SDK.");
  }
};
