// Interrupting, undoing and drawing in the playground.
import { readFileSync } from "node:fs";
import { formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { History } from "../../demo/history.ts";
import { describePlayground } from "../support/playground.js";

test.each([
  [10, 200],
  [2 ** 23, 16],
])("the history of grids of %i bytes keeps the last %i", (length, kept) => {
  const history = new History();
  for (let i = 0; i < 300; i++) {
    history.add({ origin: { packed: { bits: { length } } } });
    history.confirm();
  }
  expect([history.canMove(1 - kept), history.canMove(-kept)]).toEqual([true, false]);
});

/** Holds every job back until `release`, so that each is sure to be running when the next action comes. */
function gateWorkers() {
  const post = Worker.prototype.postMessage;
  let held;
  globalThis.hold = () => {
    held = [];
  };
  globalThis.release = () => {
    for (const [worker, message] of held) post.call(worker, message);
    held = undefined;
  };
  Worker.prototype.postMessage = function (message) {
    if (held) held.push([this, message]);
    else post.call(this, message);
  };
  globalThis.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    globalThis.downloads.push(fetch(this.href).then((response) => response.text()));
  };
}

describePlayground(
  "the playground's state",
  ({ page, shows, press, paste, drop, picture }) => {
    const sealed = parseGrid(readFileSync("examples/sealed-holes.txt"));
    const solid = generateGrid("solid", { width: 21, height: 15 });
    const pasted = generateGrid("solid", { width: 7, height: 7 });
    const drawnOn = (grid) => ({ ...grid, data: grid.data.with(grid.data.length >> 1, 0) });
    const click = (id) => page().dispatchEvent(id, "click");
    const downloads = () => page().evaluate("Promise.all(downloads)");
    const text = (value) =>
      page()
        .locator("#text")
        .evaluate((area, value) => {
          area.value = value;
          area.form.requestSubmit();
        }, value);

    // Each action, and what it does to the state that should be reached.
    const ACTIONS = {
      generate: [
        () =>
          page()
            .locator("#generate")
            .evaluate((form) => form.requestSubmit()),
        () => ({ grid: solid }),
      ],
      paste: [() => text(formatGrid(pasted)), () => ({ grid: pasted })],
      "bad paste": [() => text("0 2 x 1 1 1"), () => ({})],
      rule: [
        () =>
          page()
            .locator("#sides")
            .evaluate((select) => {
              select.value = 3 - select.value;
              select.dispatchEvent(new Event("change"));
            }),
        ({ sides }) => ({ sides: 3 - sides }),
      ],
      stroke: [
        async () => {
          await click("[value=erase]");
          await page().press("#board", "Enter");
        },
        () => ({ grid: drawnOn(sealed) }),
      ],
      save: [
        () => click("#save-grid"),
        (model) => ({ saves: [...model.saves, model.pending ? "result" : model.grid] }),
      ],
      time: [() => click("#compare"), () => ({ timed: true })],
      cancel: [() => page().keyboard.press("Escape"), () => ({ grid: sealed, sides: 2, saves: [], timed: false })],
    };
    const names = Object.keys(ACTIONS);

    test.each(names.slice(0, -1))("%s, interrupted by each other action, ends in agreement", async (first) => {
      await page().selectOption("#kind", "solid");
      await page().fill("#width", "21");
      await page().fill("#height", "15");
      for (const second of names) {
        await ACTIONS.cancel[0]();
        await page().selectOption("#sides", "2");
        await click("#samples button");
        await shows("summary").toBe("Sealed holes, 15 × 9");
        await page().evaluate("hold(), downloads.length = 0");
        let model = { grid: sealed, sides: 2, saves: [], timed: false, pending: false };
        for (const name of [first, second]) {
          await ACTIONS[name][0]();
          model = { ...model, ...ACTIONS[name][1](model), pending: !/save|time/.test(name) };
        }
        await page().evaluate("release()");
        const { grid, sides, saves, timed } = model;
        const { hours } = melt(grid, { sides });
        const seen = () =>
          page().evaluate(() => [
            ...["answer", "rule"].map((id) => document.getElementById(id).textContent),
            document.getElementById("sides").value,
            document.getElementById("busy").hidden,
            document
              .getElementById("race")
              .textContent.split(" on ")[1]
              ?.replace(/^.*?, (?=\d)/, ""),
          ]);
        const rule = sides === 1 ? "1 side exposed" : "2 sides exposed";
        const timing = timed ? `${grid.width} × ${grid.height}, with ${rule}.` : undefined;
        await expect
          .poll(seen, { timeout: 30_000, message: second })
          .toEqual([hours === 1 ? "1 hour" : `${hours} hours`, rule, String(sides), true, timing]);
        await click("#save-grid");
        await expect
          .poll(downloads, { timeout: 30_000, message: second })
          .toEqual([...saves, "result"].map((saved) => formatGrid(saved === "result" ? grid : saved)));
      }
    });

    const asksBeforeLeaving = () =>
      page().evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

    async function drawOnBlank() {
      await press("Blank");
      await shows("answer").toBe("0 hours");
      expect(await page().isVisible("#prompt")).toBe(true);
      await page().tap("#board");
      await shows("summary").toBe("Blank, edited, 32 × 20");
    }

    test("a drawing outlasts the invert box, a sample, a bad paste and Cancel, and is asked about until saved", async () => {
      await drop("grid.csv", Buffer.from("0,1,0\n"));
      await shows("summary").toBe("grid.csv, 3 × 1");
      expect(await asksBeforeLeaving()).toBe(false);
      await drawOnBlank();
      await page().check("#invert");
      await shows("summary").toBe("Blank, edited, 32 × 20");
      await press("Rings");
      await shows("summary").toBe("Rings, 129 × 73");
      expect(await page().isChecked("#pan")).toBe(true);
      await press("Undo");
      await shows("summary").toBe("Blank, edited, 32 × 20");
      await page().keyboard.press("Control+z");
      await shows("answer").toBe("0 hours");
      await paste("x 1 1 1");
      await shows("text-note").toMatch(/neither/);
      await press("Redo");
      await shows("answer").toBe("1 hour");

      const oneCell = await picture();
      await page().evaluate("hold()");
      await page().click("#board", { position: { x: 300, y: 200 } });
      await press("Cancel");
      await page().evaluate("release()");
      expect([await picture(), await asksBeforeLeaving()]).toEqual([oneCell, true]);
      await press("Redo");
      await shows("moment").toMatch(/2 cells left/);
      await press("Save grid");
      await expect.poll(asksBeforeLeaving).toBe(false);
    });

    test("on a phone a tap marks one cell, and neither a pinch nor the margin marks any", async () => {
      await page().setViewportSize({ width: 390, height: 700 });
      await drawOnBlank();
      await shows("moment").toMatch(/ 1 cell left/);
      await page().tap("#board", { position: { x: 2, y: 2 } });
      const { x, y } = await page().locator("#board").boundingBox();
      const session = await page().context().newCDPSession(page());
      const touch = (type, ...xs) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: xs.map((left, id) => ({ x: x + left, y: y + 90, id })),
        });
      await touch("touchStart", 120);
      await touch("touchMove", 100);
      await touch("touchStart", 100, 200);
      await touch("touchMove", 60, 260);
      await touch("touchEnd");
      expect(await page().getAttribute("#board", "class")).toBe("zoomed");
      await press("Undo");
      await shows("summary").toBe("Blank, 32 × 20");
    });

    test("the keyboard's pen shows at once, and stays in the grid", async () => {
      await page().check("#draw");
      const before = await picture();
      await page().focus("#fit");
      await page().keyboard.press("Tab");
      expect(await picture()).not.toBe(before);
      for (let step = 0; step < 12; step++) await page().keyboard.press("ArrowRight");
      await shows("cell").toBe("Row 5, column 15: outside air");
    });
  },
  gateWorkers,
);
