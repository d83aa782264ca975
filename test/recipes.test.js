import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { melt } from "cheese-melt";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { describeInChromium } from "./support/browser.js";
import { COMMAND, node, ROOT, scratchFolder } from "./support/command.js";
import { drawn, paint, rowsOf } from "./support/grids.js";
import { gridAsPng } from "./support/png.js";

// A project with the command installed. In the checkout, npx would build it again while other tests use it.
const folder = scratchFolder();
mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
symlinkSync(COMMAND, join(folder, "node_modules/.bin/cheese-melt"));

const python = ["python3", "/usr/bin/python3"].find((name) => spawnSync(name, ["-c", "import numpy"]).status === 0);

test("find-disagreement shrinks to a smallest grid with a sealed hole", () => {
  const { status, stdout } = node(["examples/find-disagreement.js", process.execPath, "examples/wrong-solution.js"]);
  const { width, height, hours } = melt(stdout);
  expect([status, width, height]).toEqual([1, 5, 5]);
  expect(stdout).toContain(`Expected ${hours}, but got ${hours - 1}.`);
  expect(node([COMMAND, "--times", "-"], { input: stdout }).stdout).toBe(`5 5\n${stdout.split("are:\n")[1]}`);
});

test.skipIf(!python && !process.env.CI)("a NumPy mask comes back as hours (needs python3 with NumPy)", () => {
  const { stdout } = spawnSync(python, [join(ROOT, "examples/numpy_round_trip.py")], { cwd: folder, encoding: "utf8" });
  const { times } = melt(
    paint(9, 7, (x, y) => (x - 4) ** 2 + (y - 3) ** 2 <= 9),
    { times: true },
  );
  expect(stdout.match(/\[[\d ]+\]/g).map((row) => row.match(/\d+/g).map(Number))).toEqual(
    rowsOf({ width: 9, height: 7, data: times }),
  );
});

test("too-large gives a snapshot, and an overview past 2^28 cells", () => {
  const { status, stdout, stderr } = spawnSync("sh", [join(ROOT, "examples/too-large.sh"), folder, "16400"], {
    cwd: folder,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/overview/)]);
  expect(melt(readFileSync(join(folder, "hour-1000.pbm"))).hours).toBe(stdout - 1000);
  expect(decode(readFileSync(join(folder, "heatmap.png")))).toMatchObject({ width: 1025, height: 1025 });
});

describeInChromium("the page with no bundler", (newPage) => {
  test("plays a huge cheese that can be panned and zoomed, and then an image, with its warning", async () => {
    const server = createServer(async ({ url }, response) => {
      response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
      response.end(await readFile(join(ROOT, url)).catch(() => ""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const page = await newPage();
    const poll = (read) => expect.poll(read, { timeout: 60_000 });
    const shows = (id) => poll(() => page.textContent(id));
    const colors = () =>
      poll(() =>
        page.locator("canvas").evaluate((canvas) => {
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return new Set(new Uint32Array(data.buffer)).size;
        }),
      );
    const open = (name, buffer) => page.setInputFiles("#file", { name, mimeType: "image/png", buffer });

    await page.goto(`http://127.0.0.1:${server.address().port}/examples/animate/index.html`);
    await shows("#status").toMatch(/^32768 × 32768, hour [1-9]/);
    await page.uncheck("#playing");
    await colors().toBe(3);
    // The very middle is all cheese, and dragging brings a sealed hole into view.
    await page.fill("#zoom", "2");
    await colors().toBe(1);
    await page.locator("canvas").hover();
    await page.mouse.wheel(0, 100);
    await poll(() => page.getAttribute("canvas", "width")).toBe("384");
    await page.mouse.down();
    await page.mouse.move(700, 700, { steps: 2 });
    await page.mouse.move(1200, 700, { steps: 2 });
    await page.mouse.up();
    await colors().toBe(2);

    await open("frame.png", gridAsPng(drawn("###", "#.#", "###")));
    await shows("#status").toMatch(/^3 × 3, hour 0: 8 cells left/);
    await shows("#notes").toMatch(/edge is cheese/);
    await open("words.png", Buffer.from("no image"));
    await shows("#notes").toMatch(/decoded/);
    await page.check("#playing");
    await shows("#status").toMatch(/hour 2: 0 cells left/);
    await colors().toBe(1);
  });
});
