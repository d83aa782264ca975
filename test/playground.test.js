import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatGrid, gridAt, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import fc from "fast-check";
import { decode } from "fast-png";
import { build, preview } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { addOpeningHours } from "../demo/holes.ts";
import { describeInChromium } from "./support/browser.js";
import { ROOT, SAMPLE, scratchFolder } from "./support/command.js";
import { asRawPbm } from "./support/forms.js";
import { aroundTileEdges, drawn, grids, SEED } from "./support/grids.js";
import { oracleOutside } from "./support/oracle.js";
import { gridAsPng } from "./support/png.js";

const config = { root: join(ROOT, "demo"), logLevel: "error", build: { outDir: scratchFolder() } };

test("the hours in which holes open give the outside air at any hour", () => {
  const property = fc.property(grids(aroundTileEdges), fc.nat(8), (grid, hour) => {
    const result = melt(grid, { times: true });
    const expected = oracleOutside(gridAt(result, hour)).data;
    addOpeningHours(grid, result.times);
    expect(Uint8Array.from(result.times, (opens) => opens <= hour)).toEqual(expected);
  });
  fc.assert(property, { seed: SEED });
});

describeInChromium("the playground", (newPage) => {
  let server;
  let page;
  let troubles;
  const shows = (id) => expect.poll(() => page.textContent(`#${id}`), { timeout: 60_000 });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const settled = () =>
    page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const picture = () => settled().then(() => page.locator("#board").evaluate((canvas) => canvas.toDataURL()));

  beforeAll(async () => {
    await build(config);
    server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  });
  afterAll(() => server?.close());
  beforeEach(async () => {
    const [home] = server.resolvedUrls.local;
    troubles = [];
    page = await newPage({ viewport: { width: 1280, height: 900 } });
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => request.url().startsWith(home) || troubles.push(request.url()));
    await page.goto(home);
    await shows("answer").toBe("4 hours");
  });
  afterEach(async () => {
    await page.close();
    expect(troubles).toEqual([]);
  });

  async function paste(text) {
    await page.fill("#text", text);
    await press("Melt it");
  }

  async function drop(name, bytes) {
    const dataTransfer = await page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
        return transfer;
      },
      [name, [...bytes]],
    );
    await page.dispatchEvent("#board", "drop", { dataTransfer });
  }

  async function saved(button) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
    return readFileSync(await download.path());
  }

  test("stepping, scrubbing and playing move through the sample's hours", async () => {
    const start = await picture();
    await press("One hour on");
    await shows("moment").toBe("Hour 1: 11 cells left, 5 about to melt");
    expect(await picture()).not.toBe(start);
    await page.fill("#hour", "0");
    expect(await picture()).toBe(start);
    await press("Play");
    await shows("moment").toBe("Hour 4: 0 cells left");
    await shows("play").toBe("Play");
  });

  test("outside air, sealed air, cheese and melting cells have the legend's four colours", async () => {
    await paste(formatGrid(drawn(".....", ".###.", ".#.#.", ".###.", ".....")));
    await shows("answer").toBe("2 hours");
    await settled();
    const [onBoard, inLegend] = await page.locator("#board").evaluate((canvas) => {
      const cell = (0.96 * canvas.height) / 5;
      const colorAt = ([x, y]) =>
        canvas.getContext("2d").getImageData(canvas.width / 2 + x * cell, canvas.height / 2 + y * cell, 1, 1).data;
      return [
        [
          [2, 0],
          [0, 0],
          [1, 0],
          [1, 1],
        ].map((place) => `rgb(${colorAt(place).slice(0, 3)})`),
        [...document.querySelectorAll("#melt-legend li")].map((item) => item.style.getPropertyValue("--swatch")),
      ];
    });
    expect([onBoard, new Set(onBoard).size]).toEqual([inLegend, 4]);
  });

  test("the heatmap, zooming and panning change the canvas, by keyboard too", async () => {
    const pictures = [await picture()];
    for (const [target, key] of [
      ["[value=melt]", "ArrowRight"],
      ["#board", "+"],
      ["#board", "ArrowLeft"],
    ]) {
      await page.press(target, key);
      pictures.push(await picture());
    }
    expect([new Set(pictures).size, await page.isVisible("#heat-legend")]).toEqual([4, true]);
    await press("Fit");
    expect(await picture()).toBe(pictures[1]);
  });

  test("a dropped PNG or PBM gives its known answer, and its name stays text", async () => {
    await drop("<img src=x>.png", gridAsPng(generateGrid("solid", { width: 42, height: 22 })));
    await shows("answer").toBe("29 hours");
    await shows("summary").toBe("<img src=x>.png, 42 × 22");
    await drop("block.pbm", asRawPbm(generateGrid("solid", { width: 12, height: 12 })));
    await shows("answer").toBe("9 hours");
    await drop("photo.jpg", [0xff, 0xd8, 0xff, 0xe0]);
    await shows("file-note").toMatch(/JPEG/);
  });

  test("a bad paste shows its error beside the input, as text", async () => {
    await paste("2 3\n0 1 0\n0 <b> 1");
    await shows("text-note").toBe('line 3, column 3: "<b>" is neither 0 nor 1');
    await paste(`${SAMPLE}4`);
    await shows("text-note").toMatch(/^line 10: passed over/);
  });

  test("drawing by pointer and erasing by keyboard melt the grid again", async () => {
    await press("Blank");
    await shows("answer").toBe("0 hours");
    await page.click("#board");
    await shows("answer").toBe("1 hour");
    await paste("3 3\n0 0 0\n0 1 0\n0 0 0");
    await shows("summary").toMatch(/^Pasted/);
    await page.check("[value=erase]");
    await page.press("#board", "Enter");
    await shows("answer").toBe("0 hours");
  });

  test("the grid and the picture are saved at the hour on show", async () => {
    await page.fill("#hour", "2");
    expect(String(await saved("Save grid"))).toBe(formatGrid(gridAt(melt(SAMPLE, { times: true }), 2)));
    expect(decode(await saved("Save picture")).width).toBe(
      await page.locator("#board").evaluate((canvas) => canvas.width),
    );
  });

  test("the largest grid can be generated, and a job on it cancelled", async () => {
    await page.selectOption("#kind", "solid");
    for (const side of ["#width", "#height"]) await page.fill(side, "8192");
    await press("Generate");
    await shows("answer").toBe("8,189 hours");
    await press("Time kernel against baseline");
    await press("Cancel");
    expect([await page.isVisible("#busy"), await page.textContent("#race")]).toEqual([false, ""]);
    await press("Sample 2636");
    await shows("answer").toBe("3 hours");
  });

  test("the comparison shows kernel against baseline", async () => {
    await press("Swiss");
    await shows("summary").toMatch(/^Swiss/);
    await press("Time kernel against baseline");
    await shows("race").toMatch(/^Kernel: [\d.]+ ms.*Baseline: [\d.]+ ms.* [\d.]+× /);
  });

  test("it fits a phone's width", async () => {
    await page.setViewportSize({ width: 320, height: 640 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
});
