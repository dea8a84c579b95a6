import { createHash } from "node:crypto";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import type { UnitDefinition } from "../../../modules/control/unit";
import { UNIT_LIST } from "../../../modules/control/units/list";
import { CONTROL_SETTINGS } from "../../../modules/control/units/table";
import type { Setting } from "../../../modules/model/settings/setting";
import { HISTORY_SETTINGS } from "../../../modules/services/history/settings";
import { ROOT } from "../../root";

/** hosts/moddable/manifest.json puts this file in flash. */
export const PAGE_FILE = "hosts/moddable/service-page.gz";
const FOLDER = join(ROOT, "tools/web/service-page");

/** The firmware's tables as plain data. Importing them would put all of control into the page. */
export interface Tables {
  readonly settings: readonly Setting[];
  readonly units: Readonly<
    Record<string, Pick<UnitDefinition, "title" | "chargingSizes"> | undefined>
  >;
}

const TABLES: Tables = {
  settings: [...CONTROL_SETTINGS, ...HISTORY_SETTINGS],
  units: Object.fromEntries(
    UNIT_LIST.map(({ name, title, chargingSizes }) => [name, { title, chargingSizes }]),
  ),
};

/** The service page as one gzipped file, which loads nothing else and runs only its own script. */
export async function buildDevicePage(): Promise<Buffer> {
  const { outputFiles } = await build({
    absWorkingDir: FOLDER,
    entryPoints: ["main.tsx", "page.css"],
    bundle: true,
    minify: true,
    define: { FIRMWARE_TABLES: JSON.stringify(TABLES) },
    target: "es2020",
    jsx: "automatic",
    jsxImportSource: "preact",
    outdir: "unwritten",
    write: false,
  });
  const textOf = (ending: string): string =>
    outputFiles.flatMap(({ path, text }) => (path.endsWith(ending) ? text : [])).join("");
  return gzipSync(html(textOf(".js"), textOf(".css")), { level: 9 });
}

function html(script: string, style: string): string {
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "style-src 'unsafe-inline'",
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<title>Frostline</title><link rel="icon" href="data:,">',
    `<style>${style}</style>`,
    "<body><noscript>This page needs JavaScript. The status is also at /api/status.</noscript>",
    `<script>${script}</script>`,
  ].join("");
}
