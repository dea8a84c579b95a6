// Lets jest load TypeScript and ES modules, by way of esbuild.
const { pathToFileURL } = require("node:url");
const { transformSync } = require("esbuild");

module.exports = {
  process(source, path) {
    return transformSync(source, {
      sourcefile: path,
      loader: path.endsWith(".tsx") ? "tsx" : "ts",
      format: "cjs",
      target: "node20",
      supported: { "dynamic-import": false },
      jsx: "automatic",
      jsxImportSource: "preact",
      sourcemap: true,
      define: { "import.meta.url": JSON.stringify(pathToFileURL(path).href) },
    });
  },
};
