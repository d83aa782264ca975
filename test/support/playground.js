import { readFileSync } from "node:fs";
import { afterEach, beforeAll, beforeEach, expect, inject } from "vitest";
import { describeInBrowser } from "./browser.js";

/**
 * Runs in the page. `hold` keeps every job back until `release`, so that it is sure to be running when the next
 * action comes. A timing runs its fewest rounds.
 */
function gateWorkers() {
  const post = Worker.prototype.postMessage;
  history.scrollRestoration = "manual";
  let held;
  globalThis.hold = () => {
    held = [];
  };
  globalThis.release = () => {
    for (const [worker, message] of held ?? []) post.call(worker, message);
    held = undefined;
  };
  Worker.prototype.postMessage = function (message) {
    if (message.name === "compare") message.args[1].time = 0;
    if (held) held.push([this, message]);
    else post.call(this, message);
  };
}

/** Runs in the page. Puts it back as it opened, except for what can be undone. */
function startOver() {
  const [first, withTwoSides] = document.querySelectorAll("#samples button");
  document.querySelector("#cancel").click();
  globalThis.release();
  for (const form of document.forms) form.reset();
  document.querySelector("#kind").dispatchEvent(new Event("change"));
  document.querySelector("#format").value = "text";
  document.querySelector("[value=melt]").click();
  if (document.querySelector("#sides").value !== "2") withTwoSides.click();
  first.click();
  document.activeElement.blur();
  scrollTo(0, 0);
}

/**
 * A suite in which each test has the built playground on its first sample. Loading the page costs more than most
 * tests do, so a test that needs an empty history calls `load`. `prepare` runs in the page before each test.
 */
export function describePlayground(name, suite, prepare) {
  describeInBrowser(name, (newPage) => {
    const home = inject("playground");
    let page;
    const troubles = [];
    const shows = (id) => expect.poll(() => page.evaluate(`document.getElementById("${id}").textContent`));
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    const settled = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    async function begin(action) {
      await action();
      if (prepare) await page.evaluate(prepare);
      await shows("answer").toBe("4 hours");
    }
    const load = () => begin(() => page.goto(home));

    beforeAll(async () => {
      page = await newPage({ hasTouch: true });
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("dialog", (dialog) => dialog.accept());
      page.on(
        "request",
        (request) => request.url().replace("blob:", "").startsWith(home) || troubles.push(request.url()),
      );
      await page.addInitScript(gateWorkers);
      await page.goto(home);
    });
    beforeEach(async () => {
      await page.setViewportSize({ width: 1280, height: 900 });
      await page.mouse.move(0, 0);
      await begin(() => page.evaluate(startOver));
    });
    afterEach(() => expect(troubles.splice(0)).toEqual([]));

    suite({
      page: () => page,
      load,
      shows,
      press,
      /** A click with no pointer, which costs a fraction of a press. */
      click: (selector) => page.evaluate(`document.querySelector(${JSON.stringify(selector)}).click()`),
      settled,
      picture: () => settled().then(() => page.locator("#board").evaluate((canvas) => canvas.toDataURL())),
      inView: (selector) =>
        page.locator(selector).evaluate((element) => {
          const { top, bottom, height } = element.getBoundingClientRect();
          const cover = element.closest(".status")
            ? 0
            : document.querySelector(".status").getBoundingClientRect().bottom;
          return height > 0 && top >= cover && bottom <= innerHeight;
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
      /** Drops one file, or several of the same bytes if it is given several names. */
      drop: (names, bytes) =>
        page.evaluate(
          ([names, bytes]) => {
            const dataTransfer = new DataTransfer();
            for (const name of names) dataTransfer.items.add(new File([bytes], name));
            document.querySelector("#board").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
          },
          [[names].flat(), Uint8Array.from(bytes)],
        ),
      /** Drops a file or a folder that is on disk. */
      async dropPath(path) {
        const session = await page.context().newCDPSession(page);
        const data = { items: [], files: [path], dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"])
          await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
      },
      /** Gives a function that sends a touch event, with the place in the window of each finger that is down. */
      async fingers() {
        const session = await page.context().newCDPSession(page);
        return (type, ...places) =>
          session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: places.map((place, id) => ({ ...place, id })),
          });
      },
      /** The file's bytes, with its `name`. */
      async saved(button) {
        const [download] = await Promise.all([page.waitForEvent("download"), press(button)]);
        return Object.assign(readFileSync(await download.path()), { name: download.suggestedFilename() });
      },
    });
  });
}
