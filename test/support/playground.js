import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { describeInChromium } from "./browser.js";
import { ROOT, scratchFolder } from "./command.js";

/** A suite in which each test has the built playground freshly open. `prepare` runs in the page before it loads. */
export function describePlayground(name, suite, prepare) {
  const config = { root: join(ROOT, "demo"), logLevel: "error", build: { outDir: scratchFolder() } };
  describeInChromium(name, (newPage) => {
    let server;
    let page;
    let troubles;
    const shows = (id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 60_000 });
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const settled = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

    beforeAll(async () => {
      await build(config);
      server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
    });
    afterAll(() => server?.close());
    beforeEach(async () => {
      const [home] = server.resolvedUrls.local;
      troubles = [];
      page = await newPage({ viewport: { width: 1280, height: 900 }, hasTouch: true });
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on(
        "request",
        (request) => request.url().replace("blob:", "").startsWith(home) || troubles.push(request.url()),
      );
      if (prepare) await page.addInitScript(prepare);
      await page.goto(home);
      await shows("answer").toBe("4 hours");
    });
    afterEach(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });

    suite({
      page: () => page,
      shows,
      press,
      settled,
      picture: () => settled().then(() => page.locator("#board").evaluate((canvas) => canvas.toDataURL())),
      inView: (selector) =>
        page.locator(selector).evaluate((element) => {
          const { top, bottom, height } = element.getBoundingClientRect();
          return height > 0 && top >= 0 && bottom <= innerHeight;
        }),
      async paste(text) {
        await page.fill("#text", text);
        await press("Melt it");
      },
      async generate(kind, width, height) {
        await page.selectOption("#kind", kind);
        await page.fill("#width", String(width));
        await page.fill("#height", String(height));
        await press("Generate");
      },
      async drop(name, bytes) {
        const dataTransfer = await page.evaluateHandle(
          ([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([Uint8Array.from(bytes)], name));
            return transfer;
          },
          [name, [...bytes]],
        );
        await page.dispatchEvent("#board", "drop", { dataTransfer });
      },
      async saved(button) {
        const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
        return readFileSync(await download.path());
      },
    });
  });
}
