import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, test } from "vitest";

const QUIET_FLAGS =
  "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
/** This replaces Playwright's own list, so it repeats those that keep the browser off the network and quick to take input. */
const UNWANTED_FEATURES = [
  "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay,PaintHolding",
  // The browser's own toolbar pages, and a new frame for each load, take seconds in every suite.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,RenderDocument",
];

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** A suite that is given a function for opening pages. Without Chromium it skips, except in CI, where it fails. */
export function describeInChromium(name, suite) {
  if (!executablePath && !process.env.CI) {
    console.warn(`Skipping "${name}": there is no chromium on the PATH.`);
    return test.skip(`${name}: there is no chromium on the PATH`, () => {});
  }
  describe(name, () => {
    let browser;
    beforeAll(async () => {
      if (!executablePath) throw new Error("CI needs chromium on the PATH");
      browser = await chromium.launch({
        executablePath,
        args: [...QUIET_FLAGS.split(" "), `--disable-features=${UNWANTED_FEATURES}`],
      });
    });
    afterAll(() => browser?.close());
    suite((options) => browser.newPage(options));
  });
}
