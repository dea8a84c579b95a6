import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser named by CHROMIUM, or else the first on the PATH. There may be none. */
export const chromiumPath =
  process.env.CHROMIUM ||
  NAMES.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((at) => join(at, name)),
  ).find(existsSync);

export function launchBrowser() {
  if (!chromiumPath) throw new Error("Chromium isn't on the PATH; install it, or set CHROMIUM");
  return chromium.launch({
    executablePath: chromiumPath,
    args: ["--disable-gpu", "--disable-quic"],
  });
}

/**
 * Opens `url` in a context of its own; `page.context().close()` ends it. `problems` gathers uncaught
 * errors, breaches of the content policy, and requests to any other origin, which are blocked.
 */
export async function openPage(browser, url, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const problems = [];
  await context.route(
    (requested) => requested.origin !== new URL(url).origin,
    (route) => {
      problems.push(`requested ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) problems.push(message.text());
  });
  await page.goto(url);
  return { page, problems };
}
