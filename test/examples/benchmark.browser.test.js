// The page in examples/benchmark/, served as it is.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { ROOT, run } from "../support/command.js";

const USUAL = join(ROOT, "examples/usual-solution.js");
const parseLines = (text) => text.split(/(?<=\n)/).map((line) => JSON.parse(line));
/** The Worker times for as short a time as it can. */
const hurried = (text) => text.replace("{ ...options, rival,", "{ ...options, time: 0, rival,");

describeInBrowser("the benchmark page", (newPage) => {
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
    const runtime = expect.stringMatching(/^(Chrome|Firefox) \d+$/);
    const facts = ({ width, height, sides, times, hours, version, grid }) =>
      expect.objectContaining({ width, height, sides, times, hours, version, grid, runtime });
    expect(lines).toEqual(commands.map(facts));
    expect(lines.map(({ rival }) => rival.name)).toEqual(["usual-solution.js", "usual-solution.js"]);

    const numbersIn = async (rows) =>
      (await page.locator(`${rows} td`).allInnerTexts())
        .join()
        .match(/[\d.]+/g)
        .map(Number);
    const near = (value) => expect.toSatisfy((shown) => Math.abs(shown / value - 1) < 0.006);
    const gainOf = ({ speedup, speedupRange }) => [speedup, ...speedupRange];
    const timesOf = ({ kernel, baseline, rival }) =>
      [kernel, baseline, rival].flatMap(({ medianMs, cellsPerSecond }) => [medianMs, cellsPerSecond / 1e6]);
    const figures = lines.flatMap((line) => [...timesOf(line), ...gainOf(line), ...gainOf(line.rival)]);
    expect(await numbersIn("tbody")).toEqual(figures.map(near));
    const [noise, swiss] = lines;
    const speedsOf = (line) => timesOf(line).filter((_, i) => i % 2);
    const [first, second] = lines.map((line) => [...speedsOf(line), ...gainOf(line), ...gainOf(line.rival)]);
    const products = first.map((value, i) => value * second[i]);
    expect(await numbersIn("tfoot")).toEqual(products.map(Math.sqrt).map(near));
    expect(await page.textContent("#measured")).toBe(
      `2 sides, without times, against usual-solution.js; seed 1, density 0.5; cheese-melt ${noise.version}, ${noise.runtime}`,
    );

    const bars = page.locator("tbody td:nth-child(3) .bar");
    const widths = await bars.evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().width));
    expect(widths[0]).toBeCloseTo((widths[1] * noise.speedup) / swiss.speedup, 0);
    expect(Math.min(...widths)).toBeGreaterThan(0);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);
  });

  test("Stop ends a rival that never returns, keeps the rows so far, and leaves the page ready", async () => {
    await open("kind=solid&size=3,4&sides=1&times");
    await choose(
      "export default ({ width, data }) => { while (width > 3); postMessage(0); return { hours: 1, times: data }; }",
    );
    await button("Run").click();
    await shows("#status").toMatch(/^Timing grid 2 of 2: solid, 4 × 4/);
    await button("Stop").click();
    expect(await page.textContent("#message")).toBe("Stopped.");
    expect(await saved()).toMatchObject([{ width: 3, sides: 1, times: true }]);
    expect(await page.locator("tfoot tr").count()).toBe(0);
    expect(await page.textContent("#measured")).toMatch(/^1 side, with times, against <b>\.js; seed 1; /);

    await button("Remove").click();
    await page.fill("[name=size]", "4");
    await button("Run").click();
    await shows("#status").toBe("Done.");
    expect(await page.locator("tbody tr").allInnerTexts()).toEqual([
      expect.stringMatching(/^solid\n4 × 4(?!.*rival)/s),
    ]);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("the last table stays, with what it measured, until a new row exists", async () => {
    await open("kind=solid,");
    await page.fill("[name=size]", "6 x 4, ");
    await button("Run").click();
    await shows("#status").toBe("Done.");
    const shown = () => page.locator("table:visible, #measured").allInnerTexts();
    const before = await shown();
    expect(before).toEqual([expect.stringContaining("6 × 4"), expect.stringMatching(/^2 sides/)]);

    await page.selectOption("[name=sides]", "1");
    await choose("export default () => 99");
    await button("Run").click();
    await shows("#error").toMatch(/gave 99 hours/);
    expect(await shown()).toEqual(before);
    expect(await saved()).toMatchObject([{ width: 6, height: 4, sides: 2 }]);
  });

  test("an earlier run's table is labelled after a wrong form, an error or Stop, and a new one is not", async () => {
    const isLabelled = () => page.isVisible("#earlier");
    async function runWith(size, rival, id, message) {
      await page.fill("[name=size]", size);
      await choose(`export default () => { ${rival} }`);
      await button("Run").click();
      await shows(id).toMatch(message);
    }
    const succeed = () => runWith("3", "return 1", "#status", /^Done/);
    await open("kind=solid");
    await runWith("3", "return 99", "#error", /gave 99 hours/);
    expect(await isLabelled()).toBe(false);
    for (const failure of [
      ["x", "return 1", "#error", /not a size/],
      ["3", "return 99", "#error", /gave 99 hours/],
      ["3", "for (;;);", "#status", /^Timing/],
    ]) {
      await succeed();
      expect(await isLabelled()).toBe(false);
      await runWith(...failure);
      expect(await isLabelled()).toBe(true);
    }
    await button("Stop").click();
    expect([await page.textContent("#status"), await isLabelled()]).toEqual(["Stopped.", true]);
  });

  test("the form says how it reads the sizes", async () => {
    await open("size=2,500");
    await shows("#sizes").toBe("A comma separates two sizes. This runs 2 × 2 and 500 × 500.");
    await page.fill("[name=size]", "2500x30");
    await shows("#sizes").toBe("A comma separates two sizes. This runs 2500 × 30.");
    await page.fill("[name=size]", "2500x");
    await shows("#sizes").toBe("A comma separates two sizes.");
  });

  test("a bar shows progress within a grid, and Run and Stop keep the focus", async () => {
    await open("kind=solid&size=3");
    // It stalls in the third round, since it sees what the Worker posts.
    await choose(`
      const { postMessage } = MessagePort.prototype;
      let share = 0;
      MessagePort.prototype.postMessage = function (data) { share = data.share; postMessage.call(this, data); };
      export default () => { while (share > 0.3); return 1; };`);
    const focused = () => page.evaluate("document.querySelector(':focus:enabled')?.id");
    await button("Run").press("Enter");
    await expect.poll(() => page.locator("progress:visible").evaluateAll((all) => all[0]?.value)).toBeCloseTo(1 / 3);
    expect([await focused(), await button("Run").isDisabled()]).toEqual(["run", true]);
    await page.keyboard.press("Enter");
    await button("Stop").press("Enter");
    expect([await focused(), await page.isVisible("progress")]).toEqual(["stop", false]);
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test("the hint's link downloads a rival, and the page stays", async () => {
    await open("");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#hint a")]);
    expect(download.suggestedFilename()).toBe("usual-solution.js");
    expect(await readFile(await download.path(), "utf8")).toBe(await readFile(USUAL, "utf8"));
    await shows("#hint").toContain("keep its grids small");
  });

  test("a wrong form gets a plain message", async () => {
    await open("kind=brie");
    await shows("#error").toMatch(/^There is no kind "brie"/);
    await button("Run").click();
    await shows("#error").toMatch(/^No kind of grid is chosen/);
    await page.check("[value=maze]");
    for (const [size, message] of [
      ["8,<i>", /^"<i>" is not a size/],
      [" ,", /^No size is given/],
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
      ["module.exports = () => 9", /^<b>\.js could not load \(module is not defined, at <b>\.js:1\)/],
      ["export default () => {", /^<b>\.js could not load \(.*\)\. Mend its syntax(?!.*import)/],
      ["\nnull.size", /^<b>\.js could not load \(.*, at <b>\.js:2\)\. Mend that line(?!.*import)/],
      ['import "./other.js"', /^<b>\.js could not load \(.*\)\. .*no imports/],
      ["export default (grid) =>\n  grid[0][0]", /^On solid, 12 × 12: the rival <b>\.js crashed: .*, at <b>\.js:2$/],
      ['export default async () => { throw "no"; }', /the rival <b>\.js crashed: no$/],
      ["export default () => new Promise(() =>\n\n  setTimeout(() => oops))", /^The rival .*oops.*, at <b>\.js:3$/],
      ["export default () => new Promise(async () =>\n  oops)", /^The rival .*oops.*, at <b>\.js:2$/],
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
