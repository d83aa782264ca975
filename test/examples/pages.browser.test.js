// The pages in examples/, served as they are.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { gridAt, melt } from "cheese-melt";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeInBrowser } from "../support/browser.js";
import { ROOT } from "../support/command.js";

/** Runs in the page. Keeps the view of each frame that is asked for, and counts those that are drawn. */
function watchFrames() {
  const [post, put] = [Worker.prototype.postMessage, CanvasRenderingContext2D.prototype.putImageData];
  Object.assign(globalThis, { views: [], drawn: 0 });
  Worker.prototype.postMessage = function (message) {
    globalThis.views.push(message.view);
    post.call(this, message);
  };
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    globalThis.drawn++;
    put.apply(this, args);
  };
}

describeInBrowser("the pages with no bundler", (newPage) => {
  let page;
  /** Changes each file's text on its way to the page. */
  let alter;
  const server = createServer(async ({ url }, response) => {
    response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(alter(await readFile(join(ROOT, url), "utf8").catch(() => "")));
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    page = await newPage({ viewport: { width: 390, height: 700 } });
    await page.addInitScript(watchFrames);
  });
  afterAll(() => server.close().closeAllConnections());

  function open(name, from = "", to = "") {
    alter = (text) => text.replace(from, to);
    return page.goto(`http://127.0.0.1:${server.address().port}/examples/${name}/index.html`);
  }
  const shows = (id) => expect.poll(() => page.textContent(id), { timeout: 60_000 });
  const box = (selector) => page.locator(selector).boundingBox();
  /** Waits until every frame that was asked for is drawn, which never happens while the page goes on asking. */
  async function lastView() {
    await expect.poll(() => page.evaluate("views.length - drawn")).toBe(0);
    return page.evaluate("views.at(-1)");
  }
  const colors = () =>
    page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  async function drag(right, down) {
    await page.mouse.move(200, 300);
    await page.mouse.down();
    await page.mouse.move(200 + right, 300 + down);
    await page.mouse.up();
  }

  async function touch(...events) {
    const session = await page.context().newCDPSession(page);
    for (const [type, ...touchPoints] of events) await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  test("a huge cheese plays, rests when paused, zooms as far as the wheel moves, and stays in sight", async () => {
    await open("animate");
    const board = await box("canvas");
    await shows("#status").toMatch(/^32768 × 32768, hour [1-9]/);
    await page.uncheck("#playing");
    const whole = await lastView();
    expect([await colors(), await box("canvas")]).toEqual([3, board]);
    await drag(180, 300);
    expect(await lastView()).toEqual(whole);

    const middle = { clientX: board.x + board.width / 2, clientY: board.y + board.height / 2 };
    for (let turn = 0; turn < 10; turn++) await page.dispatchEvent("canvas", "wheel", { ...middle, deltaY: -20 });
    expect(await lastView()).toEqual({ x: 8184, y: 8184, width: 745, height: 745, step: 22 });

    // The very middle is all cheese, and dragging brings a sealed hole into view.
    await page.fill("#zoom", "6");
    await page.dispatchEvent("canvas", "wheel", { ...middle, deltaY: -100 });
    await lastView();
    expect(await colors()).toBe(1);
    await drag(180, 300);
    await lastView();
    expect(await colors()).toBe(2);

    // The second finger comes down, and is lifted. The first moves left after that.
    const before = await lastView();
    const [first, second] = [(x) => ({ id: 0, x, y: 300 }), { id: 1, x: 300, y: 400 }];
    await touch(
      ["touchStart", first(200)],
      ["touchStart", first(200), second],
      ["touchEnd", second],
      ["touchMove", first(140)],
      ["touchEnd"],
    );
    const after = await lastView();
    expect(after.y).toBe(before.y);
    expect(Math.abs(after.x - before.x - (60 * before.width) / board.width)).toBeLessThan(1.5);
  });

  test("a pinch zooms about the point between the fingers, and two fingers pan", async () => {
    await open("animate", "[32768, 768]", "[512, 512]");
    await page.uncheck("#playing");
    const { x, y, width } = await box("canvas");
    /** In shares of the board: how far each finger is from a quarter across, and how far down. */
    const fingers = (apart, down) =>
      [-apart, apart].map((right, id) => ({ id, x: x + (0.25 + right) * width, y: y + down * width }));
    await touch(["touchStart", ...fingers(0.1, 0.5)], ["touchMove", ...fingers(0.2, 0.5)], ["touchEnd"]);
    expect(await lastView()).toEqual({ x: 64, y: 128, width: 256, height: 256, step: 1 });
    await touch(["touchStart", ...fingers(0.2, 0.5)], ["touchMove", ...fingers(0.2, 0.75)], ["touchEnd"]);
    expect(await lastView()).toEqual({ x: 64, y: 64, width: 256, height: 256, step: 1 });
  });

  test("a cheese that has melted is drawn no more, and Restart brings all of it back, with nothing read aloud", async () => {
    await open("animate", "[32768, 768]", "[64, 2]");
    await shows("#status").toMatch(/: 0 cells left/);
    const whole = await lastView();
    await page.uncheck("#playing");
    await page.fill("#zoom", "2");
    await page.click("#restart");
    await shows("#status").toMatch(/^64 × 64, hour 0: 3,\d+ cells left/);
    expect([await lastView(), await page.inputValue("#zoom")]).toEqual([whole, "0"]);
    expect(await page.locator("output, [role=status], [aria-live], [role=alert]:not(:empty)").count()).toBe(0);
    const [label, slider] = [await box("label:has(#zoom)"), await box("#zoom")];
    expect(label.height).toBeLessThan(slider.height + 10);
  });

  test("a Worker or a script that cannot load is reported", async () => {
    await open("animate", "dist/standalone.js", "dist/missing");
    await shows("[role=alert]").toMatch(/^The Worker could not load/);
    await open("dissolve", "dist/standalone.js", "dist/missing");
    expect(await page.innerText("body")).toMatch(/^This page runs when it is served over HTTP.*package.\s*$/);
  });

  test.each([
    ["animate", "const PLOT"],
    ["dissolve", "const MS_PER_HOUR"],
  ])("without WebAssembly, %s shows the whole of the reason", async (name, line) => {
    await open(name, line, `delete globalThis.WebAssembly; ${line}`);
    await page.click("button");
    await shows("[role=alert]").toMatch(/^WebAssembly is missing/);
    const [message, canvas] = [await box("[role=alert]"), await box("canvas")];
    expect(message.y + message.height).toBeLessThanOrEqual(canvas.y);
  });

  test.each(["animate", "dissolve"])("%s gives advice only once its script has failed to load", async (name) => {
    const held = new Promise((hold) => page.route("**/page.js", hold, { times: 1 }));
    const opened = open(name);
    const script = await held;
    await page.waitForSelector("canvas");
    const whileLoading = await page.innerText("p");
    await script.abort();
    await opened;
    expect(whileLoading.trim()).toBe("Loading…");
    expect(await page.innerText("p")).toMatch(/^This page runs when it is served over HTTP/);
  });

  test("every visible pixel of a sprite dissolves in its own hour", async () => {
    await open("dissolve", "MS_PER_HOUR = 40", "MS_PER_HOUR = 0");
    expect((await page.innerText("body")).trim()).toBe("Dissolve");
    const frames = await page.evaluate(async () => {
      const context = document.querySelector("canvas").getContext("2d");
      // The oldest browsers that the library runs in lack this.
      context.reset = undefined;
      const visible = ({ data }) =>
        data
          .filter((_, i) => i % 4 === 3)
          .map((alpha) => +(alpha > 0))
          .join("");
      const frames = [visible(context.getImageData(0, 0, 64, 64))];
      await new Promise((done, fail) => {
        addEventListener("error", ({ error }) => fail(error));
        context.putImageData = (image) => frames.push(visible(image));
        globalThis.clearInterval = (timer) => timer && done(clearTimeout(timer));
        document.querySelector("button").click();
      });
      return frames;
    });
    const result = melt({ width: 64, height: 64, data: [...frames[0]].map(Number) }, { times: true });
    expect(result.hours).toBeGreaterThan(30);
    expect(frames).toEqual(Array.from({ length: result.hours + 1 }, (_, hour) => gridAt(result, hour).data.join("")));
  });
});
