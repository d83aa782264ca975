import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { describeInChromium } from "./support/browser.js";
import { COMMAND, node, ROOT, scratchFolder } from "./support/command.js";
import { paint, rowsOf } from "./support/grids.js";
import { gridAsPng } from "./support/png.js";

const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import numpy"]).status === 0);

test("find-disagreement shrinks to a smallest grid with a sealed hole", () => {
  const { status, stdout } = node(["examples/find-disagreement.js", process.execPath, "examples/wrong-solution.js"]);
  const { width, height, hours } = melt(stdout);
  expect([status, width, height]).toEqual([1, 5, 5]);
  expect(stdout).toContain(`Expected ${hours}, but got ${hours - 1}.`);
  expect(node([COMMAND, "--times", "-"], { input: stdout }).stdout).toBe(`5 5\n${stdout.split("are:\n")[1]}`);
});

test.skipIf(!python && !process.env.CI)("a NumPy mask comes back as hours (needs python3 with NumPy)", () => {
  const { stdout } = spawnSync(python, ["examples/numpy_round_trip.py"], { cwd: ROOT, encoding: "utf8" });
  const { times } = melt(
    paint(9, 7, (x, y) => (x - 4) ** 2 + (y - 3) ** 2 <= 9),
    { times: true },
  );
  expect(stdout.match(/\[[\d ]+\]/g).map((row) => row.match(/\d+/g).map(Number))).toEqual(
    rowsOf({ width: 9, height: 7, data: times }),
  );
});

const folder = scratchFolder();

test("too-large gives a snapshot, and an overview past 2^28 cells", () => {
  const { status, stdout, stderr } = spawnSync("sh", ["examples/too-large.sh", folder, "16400"], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/overview/)]);
  expect(melt(readFileSync(join(folder, "hour-1000.pbm"))).hours).toBe(stdout - 1000);
  expect(decode(readFileSync(join(folder, "heatmap.png")))).toMatchObject({ width: 1025, height: 1025 });
});

describeInChromium("the page with no bundler", (newPage) => {
  test("animates its own cheese, and melts a chosen image to nothing", async () => {
    const server = createServer(async ({ url }, response) => {
      response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
      response.end(await readFile(join(ROOT, url)).catch(() => ""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const page = await newPage();
    const hasCheese = () =>
      page
        .locator("canvas")
        .evaluate((canvas) =>
          canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.includes(255),
        );
    const shows = () => expect.poll(() => page.textContent("output"), { timeout: 60_000 });
    await page.goto(`http://127.0.0.1:${server.address().port}/examples/animate/index.html`);
    await shows().toMatch(/^Hour [1-9]/);
    expect([await page.getAttribute("canvas", "width"), await hasCheese()]).toEqual(["2048", true]);
    await page.setInputFiles("input", {
      name: "block.png",
      mimeType: "image/png",
      buffer: gridAsPng(generateGrid("solid", { width: 12, height: 12 })),
    });
    await shows().toMatch(/^Hour 9 of 9,/);
    expect(await hasCheese()).toBe(false);
  });
});
