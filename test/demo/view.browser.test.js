// Where the playground puts the grid, the page and the focus.
import { parseGrid } from "cheese-melt";
import { encodeGrid } from "cheese-melt/png";
import { expect, test } from "vitest";
import { describePlayground } from "../support/playground.js";
import { writePng } from "../support/png.js";

const PHONE = { width: 390, height: 700 };
const YELLOW_DOT = writePng({ width: 3, height: 3, pixel: (x, y) => [x === 1 && y === 1 ? 200 : 255] });

/** Runs in the page. After every change, it adds to `moved` each thing that is no longer where it was in the window. */
function watchPlaces() {
  const things = [...document.querySelectorAll("canvas, .card, input, select, textarea, button:not(.status *)")];
  const placeOf = (thing) => JSON.stringify(thing.getBoundingClientRect());
  const places = things.map(placeOf);
  globalThis.moved = new Set();
  globalThis.watcher = new MutationObserver(() => {
    for (const [i, thing] of things.entries())
      if (placeOf(thing) !== places[i]) globalThis.moved.add(thing.cloneNode().outerHTML);
  });
  globalThis.watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
}

describePlayground(
  "the playground's view",
  ({ page, load, shows, press, click, picture, paste, drop, generate, inView, saved, settled, fingers }) => {
    const box = (selector) => page().locator(selector).boundingBox();
    const focused = () => page().evaluate("document.activeElement.id");
    const tapTwice = async (selector, between) => {
      await page().locator(selector).scrollIntoViewIfNeeded();
      const { x, y, width, height } = await box(selector);
      await page().touchscreen.tap(x + width / 2, y + height / 2);
      await between();
      await page().touchscreen.tap(x + width / 2, y + height / 2);
    };

    test.each([360, 390, 768, 1024, 1440])("at %i px, the board and the controls never move", async (width) => {
      await page().setViewportSize({ width, height: 768 });
      await page().evaluate(watchPlaces);
      await click("#samples :nth-child(4)");
      await shows("answer").toBe("0 hours");

      const board = await box("#board");
      await page().mouse.move(board.x + board.width / 2, board.y + board.height / 2);
      await page().mouse.down();
      await shows("answer").toBe("Melting…");
      await page().mouse.up();
      await shows("cell").toMatch(/melts in hour 1/);
      for (const control of ["[value=heatmap]", "#step", "#compare"]) await click(control);
      await shows("race").toMatch(/Kernel/);

      await drop(`${"a long name ".repeat(12)}.png`, YELLOW_DOT);
      await shows("summary").toMatch(/a long name.*3 × 3/);
      await shows("answer").toBe("1 hour");
      await drop(`${"another long name ".repeat(20)}.jpg`, [0xff, 0xd8]);
      await shows("note").toMatch(/JPEG/);
      await page().evaluate("text.value = 'x 1 1 1'; text.form.requestSubmit()");
      await shows("text-note").toMatch(/neither/);
      expect(await page().evaluate("watcher.disconnect(), [[...moved], document.documentElement.scrollWidth]")).toEqual(
        [[], width],
      );
    });

    test("a drag along a row stays in that row, after an earlier stroke", async () => {
      await page().setViewportSize({ width: 1024, height: 768 });
      await press("Blank");
      await shows("answer").toBe("0 hours");
      const { x, y, width, height } = await box("#board");
      const cell = (0.96 * height) / 20;
      const moveTo = (column, row) =>
        page().mouse.move(x + width / 2 + (column - 15.5) * cell, y + height / 2 + (row - 9.5) * cell);
      for (const [row, summary] of [
        [2, /13 cells left/],
        [10, /26 cells left/],
      ]) {
        await moveTo(4, row);
        await page().mouse.down();
        await moveTo(16, row);
        await page().mouse.up();
        await shows("moment").toMatch(summary);
      }
      const { data } = parseGrid(await saved("Save grid"));
      expect(data.subarray(10 * 32, 12 * 32).join("")).toBe("00001111111111111".padEnd(64, "0"));
    });

    test.each([
      ["bottom", 0, 1],
      ["top", 0, -1],
      ["left", -1, 0],
      ["right", 1, 0],
    ])("zoomed in, a stroke that runs off the board's %s changes only the cells in view", async (_, right, down) => {
      // The mouse must stay in the window.
      await page().setViewportSize({ width: 1800, height: 900 });
      await generate("solid", 41, 41);
      await shows("summary").toBe("solid, 41 × 41");
      await click("[value=erase]");
      for (let step = 0; step < 5; step++) await click("#zoom-in");
      const { x, y, width, height } = await box("#board");
      const [cell, toEdge] = [(1.5 ** 5 * 0.96 * height) / 41, (right ? width : height) / 2];
      await page().mouse.move(x + width / 2, y + height / 2);
      await page().mouse.down();
      await page().mouse.move(x + width / 2 + right * (toEdge + 2 * cell), y + height / 2 + down * (toEdge + 2 * cell));
      await page().mouse.up();
      await shows("summary").toBe("solid, edited, 41 × 41");
      const left = 39 ** 2 - Math.ceil(toEdge / cell + 0.5);
      expect(await page().textContent("#moment")).toMatch(`: ${left.toLocaleString("en")} cells left`);
    });

    test("on a phone, a file that is opened brings the board into view", async () => {
      await page().setViewportSize(PHONE);
      await page().locator("#file").scrollIntoViewIfNeeded();
      expect(await inView("#board")).toBe(false);
      await page().setInputFiles("#file", "examples/cheese.png");
      await shows("answer").toBe("144 hours");
      expect(await inView("#board")).toBe(true);
    });

    test.each([
      ["down", 0, 2, "Row 3, column 8"],
      ["sideways", 2, 0, "Row 5, column 6"],
    ])("two fingers carry the grid %s", async (_, right, down, middleCell) => {
      for (let step = 0; step < 2; step++) await click("#zoom-in");
      const { x, y, width, height } = await box("#board");
      const cell = (1.5 ** 2 * 0.96 * height) / 9;
      const touch = await fingers();
      const fingersAt = (share) =>
        [-150, 150].map((apart) => ({
          x: x + width / 2 + apart + share * right * cell,
          y: y + height / 2 + share * down * cell,
        }));
      for (const [type, touchPoints] of [
        ["touchStart", fingersAt(0)],
        ...[0.25, 0.5, 0.75, 1].map((share) => ["touchMove", fingersAt(share)]),
      ])
        await touch(type, ...touchPoints);
      // Fingers that lift as they move start a fling, and Chromium spends the next tap on stopping it.
      await page().waitForTimeout(200);
      await touch("touchEnd");
      await page().hover("#board");
      await settled();
      expect(await page().textContent("#cell")).toMatch(`${middleCell}:`);
    });

    test("on a phone, a grid that is pasted or generated brings the board into view, and a bad paste does not", async () => {
      await page().setViewportSize(PHONE);
      for (const open of [() => paste("111"), () => generate("solid", 9, 9)]) {
        await page().evaluate("scrollTo(0, 1e4)");
        await open();
        await expect.poll(() => Promise.all(["#board", "#play"].map(inView))).toEqual([true, true]);
      }
      await paste("x 1 1 1");
      await shows("text-note").toMatch(/neither/);
      expect(await inView("#text-note")).toBe(true);
    });

    test("at 390 × 720, the board, its readout and Play are on the first screen", async () => {
      await page().setViewportSize({ width: 390, height: 720 });
      expect(await Promise.all(["#board", "#cell", "#play"].map(inView))).toEqual([true, true, true]);
    });

    test("on a phone, a tapped cell's readout stays with it as the page scrolls", async () => {
      const touch = await fingers();
      await page().setViewportSize(PHONE);
      await page().tap("#board");
      await shows("cell").toMatch(/^Row 5, column 8:/);
      const { x, y } = await box("#board");
      await touch("touchStart", { x: x + 50, y: y + 180 });
      for (const down of [150, 100]) await touch("touchMove", { x: x + 50, y: y + down });
      await page().waitForTimeout(200);
      await touch("touchEnd");
      await expect.poll(() => page().evaluate("scrollY")).toBeGreaterThan(40);
      await click("#step");
      await settled();
      expect(await page().textContent("#cell")).toMatch(/^Row 5, column 8:/);
    });

    test.each([320, 390, 1280])("at %i px, each checkbox is beside its words", async (width) => {
      await page().setViewportSize({ width, height: 900 });
      const apart = await page()
        .locator("[type=checkbox]")
        .evaluateAll((boxes) =>
          boxes.flatMap((box) => {
            const words = document.createRange();
            words.selectNode(box.nextSibling);
            return words.getBoundingClientRect().left < box.getBoundingClientRect().right ? [box.id] : [];
          }),
        );
      expect(apart).toEqual([]);
    });

    /** How many lines of cheese cross the board's middle row, and how many its middle column. */
    async function linesSeen() {
      await settled();
      return page()
        .locator("#board")
        .evaluate((canvas) => {
          const { width, height } = canvas;
          return [
            [0, height / 2, width, 1],
            [width / 2, 0, 1, height],
          ].map((strip) => {
            const blues = canvas
              .getContext("2d")
              .getImageData(...strip)
              .data.filter((_, i) => i % 4 === 2);
            return blues.filter((blue, i) => blue < 100 && blues[i - 1] >= 100).length;
          });
        });
    }

    test.each([1000, 2999])(
      "in a fitted grid of side %i, every line one cell thick is seen until it melts",
      async (side) => {
        const places = [0, 101, 202, 303, 404, side - 405, side - 304, side - 203, side - 102, side - 1];
        const data = new Uint8Array(side * side);
        for (const place of places) {
          for (let along = (side >> 1) - 50; along < (side >> 1) + 50; along++)
            data[place * side + along] = data[along * side + place] = 1;
        }
        await drop("lines.png", Buffer.concat([...encodeGrid({ width: side, height: side, data }, "png")]));
        await shows("summary").toMatch("lines.png, ");
        expect(await linesSeen()).toEqual([10, 10]);
        await click("#step");
        expect(await linesSeen()).toEqual([0, 0]);
      },
    );

    test("from afar, a stroke shows before it has melted, and so does its undoing", async () => {
      await page().selectOption("#kind", "noise");
      await page().fill("#density", "0");
      await generate("noise", 2999, 2999);
      await shows("summary").toMatch("2999 × 2999");
      await click("#draw");
      await page().evaluate("hold()");
      await page().click("#board");
      expect(await linesSeen()).toEqual([1, 1]);
      await page().evaluate("release()");
      await shows("summary").toMatch("edited, 2999 × 2999");
      await page().evaluate("hold()");
      await click("#undo");
      expect(await linesSeen()).toEqual([0, 0]);
    });

    test("on a phone, a second tap finds Invert again", async () => {
      await page().setViewportSize(PHONE);
      await drop("dot.png", YELLOW_DOT);
      await shows("answer").toBe("1 hour");
      await tapTwice("#invert", () => shows("rule").toBe("2 sides exposed, inverted"));
      await shows("rule").toBe("2 sides exposed");
    });

    test("zooming in at one corner and out at the other leaves the grid in the middle", async () => {
      const fitted = await picture();
      const { x, y, width, height } = await box("#board");
      for (const [share, deltaY] of [
        [0.1, -200],
        [0.9, 200],
      ]) {
        await page().dispatchEvent("#board", "wheel", {
          clientX: x + share * width,
          clientY: y + share * height,
          deltaY,
          ctrlKey: true,
        });
        expect((await picture()) === fitted).toBe(deltaY > 0);
      }
    });

    test("the wheel scrolls the page down and back up, and with Ctrl it zooms instead", async () => {
      const seen = () => page().evaluate("[scrollY, board.className]");
      await page().hover("#board");
      for (const [deltaY, scrollY] of [
        [50, 50],
        [-30, 20],
      ]) {
        await page().mouse.wheel(0, deltaY);
        await expect.poll(seen).toEqual([scrollY, ""]);
      }
      await page().keyboard.down("Control");
      await page().mouse.wheel(0, -200);
      await page().keyboard.up("Control");
      await expect.poll(seen).toEqual([20, "zoomed"]);
    });

    test("the cell under the pointer stays there as the wheel zooms in on a grid narrower than the board", async () => {
      await generate("solid", 100, 100);
      await shows("summary").toBe("solid, 100 × 100");
      const { x, y, width, height } = await box("#board");
      const cell = (0.96 * height) / 100;
      const [clientX, clientY] = [x + width / 2 + 35.5 * cell, y + height / 2 - 40.5 * cell].map(Math.round);
      await page().mouse.move(clientX, clientY);
      for (const deltaY of [200, -200, -200, -200, -200]) {
        await page().dispatchEvent("#board", "wheel", { clientX, clientY, deltaY, ctrlKey: true });
        await settled();
        expect(await page().textContent("#cell")).toMatch(/^Row 10, column 86:/);
      }
      expect(await page().getAttribute("#board", "class")).toBe("zoomed");
    });

    test("after Back, the controls agree with the page", async () => {
      await page().selectOption("#kind", "noise");
      await page().selectOption("#sides", "1");
      await page().goto(`${page().url()}?elsewhere`);
      await page().goBack();
      await shows("answer").toBe("4 hours");
      await expect
        .poll(() => page().evaluate("[kind.value, density.disabled, sides.value]"))
        .toEqual(["noise", false, "2"]);
    });

    test("the readout follows a view that the keys move, and the pen stays in that view", async () => {
      await press("Swiss");
      await shows("summary").toBe("Swiss, 400 × 240");
      const { width, height } = await box("#board");
      await page().hover("#board", { position: { x: width / 2 + 1, y: height / 2 + 1 } });
      await shows("cell").toMatch(/^Row 121, column 201:/);
      for (const key of ["+", "ArrowRight"]) await page().press("#board", key);
      await shows("cell").toMatch(/^Row 121, column 2[12]\d:/);

      await page().check("#draw");
      await page().press("#board", "ArrowRight");
      await shows("cell").toMatch(/^Row 121, column 2[12]\d:/);
      // Zooming in on the left edge leaves the middle far behind.
      const { x, y } = await box("#board");
      const wheel = { clientX: x + 10, clientY: y + height / 2, deltaY: -200, ctrlKey: true };
      for (let turn = 0; turn < 6; turn++) await page().dispatchEvent("#board", "wheel", wheel);
      await shows("cell").toMatch(/^Row 121, column \d?\d:/);
    });

    test("the threshold stays under the pointer while its image is read again", async () => {
      await page().setViewportSize({ width: 1280, height: 500 });
      await drop("dot.png", YELLOW_DOT);
      await shows("summary").toMatch(/dot.png/);
      await page().fill("#threshold", "200");
      await page().evaluate("scrollTo(0, 1e4)");
      const before = await box("#threshold");
      await page().keyboard.press("ArrowUp");
      await shows("rule").toMatch(/threshold 201/);
      await shows("answer").toBe("1 hour");
      expect([await box("#threshold"), await focused()]).toEqual([before, "threshold"]);
    });

    test("on a phone, a job that ends takes the page neither from typing nor from playback", async () => {
      await page().setViewportSize(PHONE);
      await page().evaluate("hold()");
      await generate("solid", 9, 9);
      await page().locator("#text").pressSequentially("01");
      await page().evaluate("release()");
      await shows("summary").toBe("solid, 9 × 9");
      expect(await inView("#text")).toBe(true);

      await page().evaluate("hold()");
      await press("Time kernel against baseline");
      await press("Play");
      await page().evaluate("release()");
      await shows("race").toMatch(/Kernel/);
      expect(await inView("#play")).toBe(true);
    });

    test("on a phone, Blank shows the drawing tools, and a double tap on Generate stays on it", async () => {
      await page().setViewportSize(PHONE);
      await press("Blank");
      await expect.poll(() => Promise.all(["#tool", "#board"].map(inView))).toEqual([true, true]);

      await page()
        .locator("#generate button")
        .evaluate((button) => button.scrollIntoView({ block: "end" }));
      await page().evaluate("hold()");
      const { x, y, width, height } = await box("#generate button");
      await page().touchscreen.tap(x + width / 2, y + height / 2);
      await page().waitForSelector("#cancel");
      const under = await page().evaluate(
        ([x, y]) => document.elementFromPoint(x, y).textContent,
        [x + width / 2, y + height / 2],
      );
      expect([under, await inView("#cancel")]).toEqual(["Generate", true]);
    });

    test("a paste error among tabs is scrolled to", async () => {
      await paste(`${"0\t".repeat(99)}0\n${"0\t".repeat(99)}x`);
      await shows("text-note").toMatch(/column 199/);
      const hidden = await page()
        .locator("#text")
        .evaluate((area) => area.scrollWidth - area.scrollLeft - area.clientWidth);
      expect(hidden).toBeLessThan(2);
    });

    test("a paste error leaves the caret with a user who has gone on to another field", async () => {
      await page().evaluate("hold()");
      await paste("x 1 1 1");
      await page().evaluate("seed.focus(), release()");
      await shows("text-note").toMatch(/neither/);
      expect(await focused()).toBe("seed");
    });

    test("in a tall window, the board stays in view beside the last of the inputs", async () => {
      await page().evaluate("scrollTo(0, 1e4)");
      expect(await Promise.all(["#tool", "#board"].map(inView))).toEqual([true, true]);
    });

    test("a generated grid is named with the settings that made it, and its timing shows progress", async () => {
      await page().fill("#seed", "7");
      await generate("noise", 9, 8);
      await shows("summary").toBe("noise, seed 7, density 0.6, 9 × 8");
      await generate("maze", 9, 8);
      await shows("summary").toBe("maze, seed 7, 9 × 8");
      await page()
        .locator("#progress")
        .evaluate((bar) => {
          globalThis.shares = new Set();
          new MutationObserver(() => globalThis.shares.add(bar.position)).observe(bar, { attributes: true });
        });
      await press("Time kernel against baseline");
      await shows("race").toMatch(/maze, seed 7/);
      expect(await page().evaluate("[...shares].filter((share) => share > 0).length")).toBeGreaterThan(3);
    });

    test("the answer takes the focus from a button that goes away or is disabled", async () => {
      await load();
      await drop("dot.png", YELLOW_DOT);
      await shows("answer").toBe("1 hour");
      await page().check("#mask");
      await shows("answer").toBe("3 hours");
      await drop("photo.jpg", [0xff, 0xd8]);
      await press("Dismiss");
      expect(await focused()).toBe("answer-line");
      await press("Undo");
      expect(await focused()).toBe("undo");
      await page().evaluate("hold()");
      await press("Undo");
      expect(await focused()).toBe("answer-line");
      await press("Cancel");
      expect(await focused()).toBe("answer-line");
    });
  },
);
