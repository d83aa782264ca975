import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build, buildSync } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { ROOT } from "../support/command.js";

const LIBRARY = `export * from "cheese-melt"; export * from "cheese-melt/bench"; export * from "./test/support/smoke.js";`;

describeInBrowser("the library in Chromium", (newPage) => {
  let server;
  let page;
  beforeAll(async () => {
    const { outputFiles } = await build({
      stdin: { contents: LIBRARY, resolveDir: ROOT },
      bundle: true,
      format: "esm",
      write: false,
    });
    const scripts = {
      "/library.js": outputFiles[0].text,
      "/standalone.js": readFileSync(join(ROOT, "dist/standalone.js")),
      "/plain-worker.js": 'import { melt } from "./standalone.js"; postMessage(melt("111\\n111\\n111").hours);',
      "/core.js": buildSync({ entryPoints: [join(ROOT, "dist/core.js")], bundle: true, format: "esm", write: false })
        .outputFiles[0].text,
      "/page.js": 'import * as library from "./library.js"; globalThis.library = library;',
      "/worker.js": 'import { smoke } from "./library.js"; smoke().catch(String).then(postMessage);',
      // Code that the test driver evaluates is exempt from the policy, so the page has to try by itself.
      "/attempt.js": `import { melt } from "./library.js";
        try { document.title = melt([[1]]).hours; } catch (error) { document.title = error.code + " " + error.message; }`,
    };
    server = createServer(({ url }, response) => {
      const policy = new URL(url, "http://localhost").searchParams.get("policy");
      if (policy) response.setHeader("content-security-policy", policy);
      response.setHeader("content-type", scripts[url] ? "text/javascript" : "text/html");
      response.end(
        scripts[url] ??
          '<script type="module" src="/page.js"></script><script type="module" src="/attempt.js"></script>',
      );
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    page = await newPage();
  });
  afterAll(() => server?.close());

  async function visit(policy = "") {
    await page.goto(`http://127.0.0.1:${server.address().port}/?${new URLSearchParams({ policy })}`);
    return page;
  }

  test("runs on the main thread and in a module Worker", async () => {
    const page = await visit();
    expect(await page.evaluate("library.smoke()")).toBe("ok");
    expect(
      await page.evaluate(
        'new Promise((done) => { new Worker("/worker.js", { type: "module" }).onmessage = ({ data }) => done(data); })',
      ),
    ).toBe("ok");
  });

  test("races a rival, and refuses a wrong one", async () => {
    const page = await visit();
    const race = (hours) => page.evaluate(`library.compareThroughput([[1]], { time: 0, rival: () => ${hours} })`);
    expect((await race(1)).rival.samples).toBe(6);
    await expect(race(2)).rejects.toThrow(/gave 2 hours/);
  });

  test.each(["standalone", "core"])("a module script runs the %s entry", async (entry) => {
    const page = await visit();
    await page.addScriptTag({
      type: "module",
      content: `import { melt } from "/${entry}.js"; globalThis.hours = melt(["111", "111", "111"]).hours;`,
    });
    await expect.poll(() => page.evaluate("globalThis.hours"), { timeout: 30_000 }).toBe(3);
  });

  test("a module Worker imports the standalone entry with no bundler", async () => {
    const start = 'new Worker("/plain-worker.js", { type: "module" })';
    expect(
      await (await visit()).evaluate(`new Promise((done) => { ${start}.onmessage = ({ data }) => done(data); })`),
    ).toBe(3);
  });

  test.each([
    ["grids", 100],
    ["streams", 10],
  ])("takes 500 concurrent calls on %s", async (form, height) => {
    const hours = await (await visit()).evaluate(
      async ([form, height]) => {
        const { formatGrid, generateGrid, meltAsync } = globalThis.library;
        const grids = Array.from({ length: 500 }, (_, i) => generateGrid("solid", { width: 2 * i + 4, height }));
        const results = await Promise.all(
          grids.map((grid) => meltAsync(form === "grids" ? grid : new Blob([formatGrid(grid)]))),
        );
        return results.map(({ hours }) => hours);
      },
      [form, height],
    );
    expect(hours).toEqual(Array.from({ length: 500 }, (_, i) => i + height / 2 - 1));
  });

  test("a canvas is melted, and its heatmap goes back on it", async () => {
    const seen = await (await visit()).evaluate(async () => {
      const { heatmapPixels, melt, meltAsync } = globalThis.library;
      const context = new OffscreenCanvas(101, 60).getContext("2d");
      context.fillRect(10, 10, 51, 31);
      const result = await meltAsync(context.getImageData(0, 0, 101, 60), { times: true });
      const { data, width } = heatmapPixels(result);
      context.putImageData(new ImageData(data, width), 0, 0);
      const back = context.getImageData(0, 0, 101, 60);
      return [result.hours, back.data.every((byte, i) => byte === data[i]), melt(back, { mask: true }).hours];
    });
    expect(seen).toEqual([41, true, 41]);
  });

  test("names the cure for a strict CSP, and the cure works", async () => {
    const strict = await visit("script-src 'self'");
    expect(await strict.title()).toMatch(/^WASM_UNAVAILABLE .*'wasm-unsafe-eval'.*parseGrid.*meltBaseline/);
    expect(await (await visit("script-src 'self' 'wasm-unsafe-eval'")).title()).toBe("1");
  });
});
