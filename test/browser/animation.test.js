import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeInChromium } from "../support/browser.js";
import { ROOT } from "../support/command.js";
import { drawn } from "../support/grids.js";
import { gridAsPng } from "../support/png.js";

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
