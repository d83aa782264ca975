// The playground as a static site, and under the development server.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { ROOT, scratchFolder } from "../support/command.js";

const cacheDir = scratchFolder();

test.each([
  ["cheese-melt/LICENSE", "LICENSE"],
  ...["assemblyscript/LICENSE", "assemblyscript/NOTICE", "crc-32/LICENSE", "pako/LICENSE", "tinybench/LICENSE"].map(
    (path) => [path, `node_modules/${path}`],
  ),
])("the built playground and the package carry %s", async (path, source) => {
  const served = await (await fetch(`${inject("playground")}licenses/${path}`)).text();
  const [packed, original] = [`dist/licenses/${path}`, source].map((file) => readFileSync(join(ROOT, file), "utf8"));
  expect([served, packed]).toEqual([original, original]);
});

describeInBrowser("the development server", (newPage) => {
  test("from an empty cache, it melts a PNG without loading the page again", async () => {
    const options = { root: join(ROOT, "demo"), cacheDir, logLevel: "error", server: { host: "127.0.0.1", port: 0 } };
    const server = await (await createServer(options)).listen();
    onTestFinished(() => server.close());
    const page = await newPage();
    let loads = 0;
    page.on("request", (request) => request.isNavigationRequest() && loads++);
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(() => page.textContent("#answer")).toBe("4 hours");
    await page.setInputFiles("#file", join(ROOT, "examples/cheese.png"));
    await expect.poll(() => page.textContent("#answer")).toBe("144 hours");
    expect(loads).toBe(1);
  });
});
