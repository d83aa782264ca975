// Runs a suite in the browser that its vitest project names.
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { afterAll, beforeAll, beforeEach, describe, inject, test, vi } from "vitest";
import { scratchFolder } from "./command.js";

const QUIET_FLAGS =
  "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
/** This replaces Playwright's own list, so it repeats those that keep the browser off the network and quick to take input. */
const UNWANTED_FEATURES = [
  "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,LensOverlay,PaintHolding",
  // The browser's own toolbar pages, and a new frame for each load, take seconds in every suite.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,RenderDocument",
];
/** These do what Playwright's flags do for Chromium: no network, no room for scrollbars, and no pages kept for Back. */
const FIREFOX_PREFS = {
  "network.dns.disabled": true,
  "ui.useOverlayScrollbars": 1,
  "browser.sessionhistory.max_total_viewers": 0,
  // The list of downloads would take the keyboard from the page.
  "browser.download.alwaysOpenPanel": false,
  "browser.download.panel.shown": true,
};

const BROWSERS = {
  chromium: {
    driver: chromium,
    programs: ["chromium", "chromium-browser"],
    options: { args: [...QUIET_FLAGS.split(" "), `--disable-features=${UNWANTED_FEATURES}`] },
  },
  firefox: {
    driver: firefox,
    programs: ["firefox", "firefox-esr"],
    // This channel drives an ordinary Firefox, by WebDriver BiDi.
    options: { channel: "moz-firefox", firefoxUserPrefs: FIREFOX_PREFS },
  },
};

const program = inject("browser");
const { driver, programs, options } = BROWSERS[program];
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => programs.map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** Empties the folder, and waits for a whole file in it. Firefox keeps an empty one beside a part until it is done. */
function nextDownload(folder) {
  for (const name of readdirSync(folder)) rmSync(join(folder, name));
  const whole = () => {
    const [name, part] = readdirSync(folder);
    if (!name || part || name.endsWith(".part")) return undefined;
    // A file with a temporary name may be gone by now.
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.size) return undefined;
    return { suggestedFilename: () => name, path: async () => join(folder, name) };
  };
  return vi.waitUntil(whole, { timeout: 30_000, interval: 20 });
}

/** Makes up for what Firefox's driver lacks. Where nothing can, the test that asks is skipped from there on. */
function adaptToFirefox(page, downloads, skip) {
  const [fill, waitForEvent] = [page.fill.bind(page), page.waitForEvent.bind(page)];
  // The driver adds to a number that is there, and the page hears of no change, so numbers are typed.
  page.fill = async (selector, text) => {
    if ((await page.getAttribute(selector, "type")) !== "number") return fill(selector, text);
    await fill(selector, "");
    await page.keyboard.type(text);
  };
  // The driver does not report the download of a Blob.
  page.waitForEvent = (event, ...rest) =>
    event === "download" ? nextDownload(downloads) : waitForEvent(event, ...rest);
  page.context().newCDPSession = () => skip("only Chromium's driver moves fingers, or drops a file from disk");
  page.tap = page.touchscreen.tap = () => skip("only Chromium's driver taps");
}

/** A suite that is given a function for opening pages. Without its browser it skips, except in CI, where it fails. */
export function describeInBrowser(name, suite) {
  if (!executablePath && !process.env.CI) {
    console.warn(`Skipping "${name}": there is no ${program} on the PATH.`);
    return test.skip(`${name}: there is no ${program} on the PATH`, () => {});
  }
  describe(name, () => {
    const downloadsPath = scratchFolder();
    let browser;
    let running;
    beforeAll(async () => {
      if (!executablePath) throw new Error(`CI needs ${program} on the PATH`);
      browser = await driver.launch({ executablePath, downloadsPath, ...options });
    });
    beforeEach((context) => {
      running = context;
    });
    afterAll(() => browser?.close());
    suite(async (pageOptions) => {
      const page = await browser.newPage(pageOptions);
      if (driver === firefox) adaptToFirefox(page, downloadsPath, (reason) => running.skip(reason));
      return page;
    });
  });
}
