// The page in examples/benchmark/, served as it is.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInChromium } from "../support/browser.js";
import { ROOT, run } from "../support/command.js";

const USUAL = join(ROOT, "examples/usual-solution.js");
const parseLines = (text) => text.split(/(?<=\n)/).map((line) => JSON.parse(line));
/** The Worker times for as short a time as it can. */
const hurried = (text) => text.replace("{ ...options, rival }", "{ ...options, rival, time: 0 }");

describeInChromium("the benchmark page", (newPage) => {
  let page;
  let isBuilt;
  const server = createServer(async ({ url }, response) => {
    const [path] = url.split("?");
    if (!isBuilt && path.startsWith("/dist/")) return response.writeHead(404).end();
    response.setHeader("content-type", path.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(hurried(await readFile(join(ROOT, path), "utf8").catch(() => "")));
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    page = await newPage({ viewport: { width: 390, height: 700 } });
  });
  afterAll(() => server.close().closeAllConnections());

  function open(query, built = true) {
    isBuilt = built;
    return page.goto(`http://127.0.0.1:${server.address().port}/examples/benchmark/index.html?${query}`);
  }
  const button = (name) => page.getByRole("button", { name, exact: true });
  const shows = (id) => expect.poll(() => page.textContent(id));
  const choose = (source) =>
    page.setInputFiles("[name=rival]", { name: "<b>.js", mimeType: "text/plain", buffer: Buffer.from(source) });
  async function saved() {
    const [download] = await Promise.all([page.waitForEvent("download"), button("Save").click()]);
    return parseLines(await readFile(await download.path(), "utf8"));
  }

  test("Save gives the command's lines, and the table shows their figures within 390 px", async () => {
    await open("kind=noise,swiss&size=40x30");
    await page.setInputFiles("[name=rival]", USUAL);
    await button("Run").click();
    const flags = "bench --json --kind noise,swiss --size 40x30 --time 0 --rival".split(" ");
    const commands = parseLines(run([...flags, USUAL]).stdout);
    await shows("#status").toBe("Done.");
    const lines = await saved();
    const keysOf = (line) => Object.keys(line).filter((key) => key !== "cpu");
    expect(lines.map(Object.keys)).toEqual(commands.map(keysOf));
    const runtime = expect.stringMatching(/^Chrome \d+$/);
    const facts = ({ width, height, sides, times, hours, version, grid }) =>
      expect.objectContaining({ width, height, sides, times, hours, version, grid, runtime });
    expect(lines).toEqual(commands.map(facts));

    const numbersIn = async (rows) =>
      (await page.locator(`${rows} td`).allInnerTexts())
        .join()
        .match(/[\d.]+/g)
        .map(Number);
    const near = (value) => expect.toSatisfy((shown) => Math.abs(shown / value - 1) < 0.006);
    const gainOf = ({ speedup, speedupRange }) => [speedup, ...speedupRange];
    const timesOf = ({ kernel, baseline, rival }) => [kernel.medianMs, baseline.medianMs, rival.medianMs];
    const figures = lines.flatMap((line) => [...timesOf(line), ...gainOf(line), ...gainOf(line.rival)]);
    expect(await numbersIn("tbody")).toEqual(figures.map(near));
    const [noise, swiss] = lines;
    const products = [noise.speedup * swiss.speedup, noise.rival.speedup * swiss.rival.speedup];
    expect(await numbersIn("tfoot")).toEqual(products.map(Math.sqrt).map(near));

    const bars = page.locator("tbody td:nth-child(3) .bar");
    const widths = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().width));
    expect(widths[0]).toBeCloseTo((widths[1] * noise.speedup) / swiss.speedup, 0);
    expect(Math.min(...widths)).toBeGreaterThan(0);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  });

  test("Stop ends a rival that never returns, keeps the rows so far, and leaves the page ready", async () => {
    await open("kind=solid&size=3,4&sides=1&times");
    await choose("export default ({ width }) => { while (width > 3); postMessage(0); return 1; }");
    await button("Run").click();
    await shows("#status").toMatch(/^Timing grid 2 of 2: solid, 4 × 4/);
    await button("Stop").click();
    expect(await page.textContent("#message")).toBe("Stopped.");
    expect(await saved()).toMatchObject([{ width: 3, sides: 1, times: true }]);
    expect(await page.locator("tfoot tr").count()).toBe(0);

    await button("Remove").click();
    await page.fill("[name=size]", "4");
    await button("Run").click();
    await shows("#status").toBe("Done.");
    expect(await page.locator("tbody tr").allInnerTexts()).toEqual([
      expect.stringMatching(/^solid\n4 × 4(?!.*rival)/s),
    ]);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("a wrong form gets a plain message", async () => {
    await open("kind=brie");
    await shows("#error").toMatch(/^There is no kind "brie"/);
    await button("Run").click();
    await shows("#error").toMatch(/^No kind of grid is chosen/);
    await page.check("[value=maze]");
    for (const [size, message] of [
      ["8,<i>", /^"<i>" is not a size/],
      ["1,024", /^"024" is not a size/],
      ["8,40000", /^The size 40000 is too large/],
      ["65536x1", /^The size 65536x1 is too large/],
    ]) {
      await page.fill("[name=size]", size);
      await page.press("[name=size]", "Enter");
      await shows("#error").toMatch(message);
    }
  });

  test("a wrong rival gets a plain message", async () => {
    await open("kind=solid&size=12");
    for (const [source, message] of [
      ["export default () => 3", /^On solid, 12 × 12: the rival gave 3 hours, but the right answer is 9/],
      ["export const solve = () => 9", /^<b>\.js has no function to call/],
      ["module.exports = () => 9", /^<b>\.js could not load \(module is not defined\)/],
    ]) {
      await choose(source);
      await button("Run").click();
      await shows("#error").toMatch(message);
    }
  });

  test("a missing build gets a plain message", async () => {
    await open("", false);
    await button("Run").click();
    await shows("#error").toMatch(/^The Worker could not load\. Run npm ci/);
  });
});
