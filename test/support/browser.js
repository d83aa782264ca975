import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, test } from "vitest";

const QUIET_FLAGS =
  "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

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
      browser = await chromium.launch({ executablePath, args: QUIET_FLAGS.split(" ") });
    });
    afterAll(() => browser?.close());
    suite((options) => browser.newPage(options));
  });
}
