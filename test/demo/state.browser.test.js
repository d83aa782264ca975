// Interrupting, undoing and drawing in the playground.
import { readFileSync } from "node:fs";
import { formatGrid, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { expect, test } from "vitest";
import { describePlayground } from "../support/playground.js";

function catchDownloads() {
  globalThis.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    globalThis.downloads.push(fetch(this.href).then((response) => response.text()));
  };
}

describePlayground(
  "the playground's state",
  ({ page, load, shows, press, click, paste, drop, picture, fingers }) => {
    const sealed = parseGrid(readFileSync("examples/sealed-holes.txt"));
    const solid = generateGrid("solid", { width: 21, height: 15 });
    const pasted = generateGrid("solid", { width: 7, height: 7 });
    const drawnOn = (grid) => ({ ...grid, data: grid.data.with(grid.data.length >> 1, 0) });
    const downloads = () => page().evaluate("Promise.all(downloads)");
    const text = (value) => page().evaluate(`text.value = ${JSON.stringify(value)}; text.form.requestSubmit()`);
    const otherRule = () => page().evaluate("sides.value = 3 - sides.value; sides.dispatchEvent(new Event('change'))");

    // Each action, and what it does to the state that should be reached.
    const ACTIONS = {
      generate: [() => click("#generate button"), () => ({ grid: solid, reading: true })],
      paste: [() => text(formatGrid(pasted)), () => ({ grid: pasted, reading: true })],
      "bad paste": [() => text("0 2 x 1 1 1"), () => ({ refused: true, reading: true })],
      rule: [
        otherRule,
        // The rule belongs to its grid, and so it goes with a grid that is refused.
        ({ sides, refused }) => (refused ? {} : { sides: 3 - sides }),
      ],
      stroke: [
        async () => {
          await click("[value=erase]");
          await page().evaluate("board.focus()");
          await page().keyboard.press("Enter");
        },
        // The old board takes no stroke while a new grid is on its way.
        ({ reading }) => (reading ? {} : { grid: drawnOn(sealed) }),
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
      await page().setViewportSize({ width: 390, height: 700 });
      await page().evaluate("kind.value = 'solid'; width.value = 21; height.value = 15");
      for (const second of names) {
        await ACTIONS.cancel[0]();
        if (await page().evaluate("sides.value === '1'")) await otherRule();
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

    async function drawOnBlank(how = "click") {
      await press("Blank");
      await shows("answer").toBe("0 hours");
      expect(await page().isVisible("#prompt")).toBe(true);
      await page()[how]("#board");
      await shows("summary").toBe("Blank, edited, 32 × 20");
    }

    test("a drawing outlasts a sample, a bad paste and Cancel, and is asked about until saved", async () => {
      await load();
      await drop("grid.csv", Buffer.from("0,1,0\n"));
      await shows("summary").toBe("grid.csv, 3 × 1");
      expect(await asksBeforeLeaving()).toBe(false);
      await drawOnBlank();
      expect(await page().isDisabled("#invert")).toBe(true);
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

    test("undo brings back a drawing under its own rule, and leaving asks while it can", async () => {
      await load();
      await drawOnBlank();
      await page().click("#board", { position: { x: 300, y: 200 } });
      await shows("moment").toMatch(/2 cells left/);
      await press("Sample 2636");
      await shows("answer").toBe("3 hours");
      expect([await page().inputValue("#sides"), await asksBeforeLeaving()]).toEqual(["1", true]);
      await press("Undo");
      await shows("summary").toBe("Blank, edited, 32 × 20");
      expect([await page().inputValue("#sides"), await page().textContent("#rule")]).toEqual(["2", "2 sides exposed"]);
      await page().selectOption("#sides", "1");
      await shows("summary").toBe("Blank, edited, 32 × 20");
      await press("Undo");
      await shows("rule").toBe("2 sides exposed");
      await press("Save grid");
      await expect.poll(asksBeforeLeaving).toBe(false);
    });

    async function eraseOnBlock() {
      await paste("11111\n".repeat(5));
      await shows("moment").toMatch(/25 cells left/);
      await page().check("[value=erase]");
    }

    async function eraseAndUndo() {
      await eraseOnBlock();
      for (const [key, left] of [
        ["Enter", 24],
        ["Control+z", 25],
      ]) {
        await page().press("#board", key);
        await shows("moment").toMatch(`${left} cells left`);
      }
    }

    test("a stroke after an undo that is still melting goes on the grid that was brought back", async () => {
      await eraseOnBlock();
      await page().press("#board", "Enter");
      await shows("moment").toMatch(/24 cells left/);
      await page().evaluate("hold()");
      for (const key of ["Control+z", "ArrowLeft", "Enter"]) await page().keyboard.press(key);
      await page().evaluate("release()");
      await click("#save-grid");
      await expect.poll(downloads).toEqual([formatGrid(["11111", "11111", "10111", "11111", "11111"])]);
    });

    test("a new stroke leaves nothing to redo, even while it melts", async () => {
      await eraseAndUndo();
      await page().evaluate("hold()");
      for (const key of ["ArrowLeft", "Enter"]) await page().keyboard.press(key);
      expect(await page().isDisabled("#redo")).toBe(true);
    });

    /** Presses keys on the board with every job held back, and then lets the last one end. */
    async function pressAhead(...keys) {
      await page().evaluate("hold(), board.focus()");
      for (const key of keys) await page().keyboard.press(key);
      await page().evaluate("release()");
      await shows("answer").toMatch(/hours/);
    }
    async function middleRow() {
      await page().evaluate("downloads.length = 0");
      await click("#save-grid");
      await expect.poll(downloads).toHaveLength(1);
      return (await downloads())[0].split("\n")[3].replaceAll(" ", "");
    }
    /** The grid's middle row as it is now, and after each Redo that there is. */
    async function rowsToRedo() {
      const rows = [await middleRow()];
      while (await page().isEnabled("#redo")) {
        await click("#redo");
        rows.push(await middleRow());
      }
      return rows;
    }

    test.each(["Control+z", "Escape"])("a stroke that %s interrupts is all that can be redone", async (key) => {
      await eraseOnBlock();
      for (const keys of [["Enter"], ["ArrowLeft", "Enter"], ["Control+z"]]) await pressAhead(...keys);
      await pressAhead("ArrowRight", "ArrowRight", "Enter", key);
      expect(await rowsToRedo()).toEqual(["11011", "11001"]);
    });

    test.each([[[]], [["Control+z"]]])(
      "Escape brings back the last answer, with the stroke that replaced it to redo, after %j",
      async (keys) => {
        await eraseOnBlock();
        await pressAhead("Enter");
        await pressAhead("Control+z", "ArrowLeft", "Enter", ...keys, "Escape");
        expect(await rowsToRedo()).toEqual(["11011", "10111"]);
      },
    );

    test("a change of rule that is cancelled leaves what could be redone as it was", async () => {
      await eraseAndUndo();
      await page().evaluate("hold()");
      await otherRule();
      await page().keyboard.press("Escape");
      await page().evaluate("release()");
      expect(await rowsToRedo()).toEqual(["11111", "11011"]);
    });

    test("a long stroke that Escape interrupts can be redone", async () => {
      await eraseOnBlock();
      const { x, y, width, height } = await page().locator("#board").boundingBox();
      await page().mouse.move(x + width / 2, y + height / 2);
      await page().mouse.down();
      await page().mouse.move(x + width / 2 + 0.4 * height, y + height / 2);
      await page().keyboard.press("Escape");
      await page().mouse.up();
      expect(await rowsToRedo()).toEqual(["11111", "11000"]);
    });

    test("a second finger ends a long stroke, and keeps it", async () => {
      const touch = await fingers();
      await eraseOnBlock();
      const { x, y, width, height } = await page().locator("#board").boundingBox();
      const at = (right) => ({ x: x + width / 2 + right * height, y: y + height / 2 });
      await touch("touchStart", at(0));
      await touch("touchMove", at(0.4));
      await touch("touchStart", at(0.4), at(-0.4));
      await touch("touchEnd");
      expect(await middleRow()).toBe("11000");
    });

    test("a grid that is cancelled or undone before it is read loses no stroke that was undone", async () => {
      await eraseAndUndo();
      await page().evaluate("hold()");
      for (const back of ["Escape", "Control+z"]) {
        await click("#samples button");
        for (const key of [back, "Control+y"]) await page().keyboard.press(key);
        expect([await page().textContent("#name"), await page().isDisabled("#redo")]).toEqual([
          "Pasted text, edited",
          true,
        ]);
        await page().keyboard.press("Escape");
      }
    });

    test("strokes that come faster than their answers are undone and redone one by one", async () => {
      await eraseOnBlock();
      await page().evaluate("hold(), board.focus()");
      for (const key of ["Enter", "ArrowLeft", "Enter", "Control+z"]) await page().keyboard.press(key);
      await page().evaluate("release()");
      await shows("moment").toMatch("24 cells left");
      await click("#redo");
      await shows("moment").toMatch("23 cells left");
    });

    test("in the heatmap all cheese is on show, so it can be erased at any hour", async () => {
      await eraseOnBlock();
      await click("[value=heatmap]");
      await page().fill("#hour", "5");
      await page().click("#board");
      await shows("moment").toMatch("Hour 0: 24 cells left");
    });

    test("Escape goes back to the last answer, even one that an undo and a new stroke have replaced", async () => {
      await eraseOnBlock();
      await page().press("#board", "Enter");
      await shows("moment").toMatch(/24 cells left/);
      await page().evaluate("hold()");
      for (const key of ["Control+z", "ArrowLeft", "Enter", "Escape"]) await page().keyboard.press(key);
      expect(await page().textContent("#summary")).toBe("Pasted text, edited, 5 × 5");
    });

    test("after Escape, the rest of a drag marks nothing", async () => {
      await eraseOnBlock();
      const { x, y, width, height } = await page().locator("#board").boundingBox();
      await page().mouse.move(x + width / 2, y + height / 2);
      await page().mouse.down();
      await shows("answer").toBe("Melting…");
      await page().keyboard.press("Escape");
      await page().mouse.move(x + width / 2 + 100, y + height / 2);
      await page().mouse.up();
      expect(await page().textContent("#summary")).toBe("Pasted text, 5 × 5");
    });

    test("a press at a later hour goes back to hour 0, and only a drag cuts cheese that was not on show", async () => {
      await eraseOnBlock();
      const { x, y, width, height } = await page().locator("#board").boundingBox();
      const [corner, middle] = [0.4, 0].map((out) => ({ x: width / 2 - out * height, y: height / 2 - out * height }));
      for (const [tool, position, right, left] of [
        ["draw", corner, 1, 25],
        ["erase", corner, 1, 25],
        ["erase", middle, 1, 24],
        ["erase", corner, 0.8 * height, 19],
      ]) {
        await page().check(`[value=${tool}]`);
        await page().fill("#hour", "2");
        await page().hover("#board", { position });
        await page().mouse.down();
        await page().mouse.move(x + position.x + right, y + position.y, { steps: 2 });
        await page().mouse.up();
        await shows("answer").toMatch(/hours/);
        await shows("moment").toMatch(`Hour 0: ${left} cells left`);
      }
    });

    test("on a phone a tap marks one cell, the margin marks none, and a pinch changes neither cells nor hour", async () => {
      await page().setViewportSize({ width: 390, height: 700 });
      await drawOnBlank("tap");
      await shows("moment").toMatch(/ 1 cell left/);
      await page().tap("#board", { position: { x: 2, y: 2 } });
      await click("#step");
      const { x, y } = await page().locator("#board").boundingBox();
      const send = await fingers();
      const touch = (type, ...xs) => send(type, ...xs.map((left) => ({ x: x + left, y: y + 90 })));
      await touch("touchStart", 120);
      await touch("touchMove", 100);
      await touch("touchStart", 100, 200);
      await touch("touchMove", 60, 260);
      await touch("touchEnd");
      expect(await page().getAttribute("#board", "class")).toBe("zoomed");
      expect(await page().inputValue("#hour")).toBe("1");
      await press("Undo");
      await shows("summary").toBe("Blank, 32 × 20");
    });

    test("an undo that brings back another grid, and with it Pan, takes the pen away", async () => {
      const withNoPen = await picture();
      await press("Blank");
      await shows("answer").toBe("0 hours");
      await page().press("#board", "ArrowLeft");
      await page().keyboard.press("Control+z");
      await shows("answer").toBe("4 hours");
      expect([await page().isChecked("#pan"), (await picture()) === withNoPen]).toEqual([true, true]);
    });

    test("the keyboard's pen shows at once, stays in the grid, and keeps its place", async () => {
      await page().check("#draw");
      const before = await picture();
      await page().focus("#fit");
      await page().keyboard.press("Tab");
      expect(await picture()).not.toBe(before);
      for (let step = 0; step < 12; step++) await page().keyboard.press("ArrowRight");
      await shows("cell").toBe("Row 5, column 15: outside air");
      for (const key of ["Shift+Tab", "Tab", "ArrowUp"]) await page().keyboard.press(key);
      await shows("cell").toBe("Row 4, column 15: outside air");
    });
  },
  catchDownloads,
);
