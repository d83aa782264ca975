import { formatGrid, gridAt, melt, parseGrid } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { gridFromPng, heatmapPng } from "cheese-melt/png";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { SAMPLE } from "../support/command.js";
import { asNpy, asRawPbm, asRawPgm } from "../support/forms.js";
import { drawn, rowsOf } from "../support/grids.js";
import { describePlayground } from "../support/playground.js";
import { gridAsPng, writePng } from "../support/png.js";

describePlayground(
  "the playground",
  ({ page, shows, press, click, settled, picture, paste, drop, saved, generate, inView }) => {
    test("stepping, scrubbing and playing move through the sample's hours", async () => {
      await press("Sample 2638");
      await shows("summary").toBe("Sample 2638, 9 × 8");
      const start = await picture();
      await press("One hour on");
      await shows("moment").toBe("Hour 1: 11 cells left, 5 about to melt");
      expect(await picture()).not.toBe(start);
      await page().fill("#hour", "0");
      expect(await picture()).toBe(start);
      await press("Play");
      await shows("moment").toBe("Hour 4: 0 cells left");
      await shows("play").toBe("Play");
    });

    test("outside air, sealed air, cheese and melting cells have the legend's four colours", async () => {
      await paste(formatGrid(drawn(".....", ".###.", ".#.#.", ".###.", ".....")));
      await shows("answer").toBe("2 hours");
      await settled();
      const [onBoard, inLegend] = await page()
        .locator("#board")
        .evaluate((canvas) => {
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
        await page().press(target, key);
        pictures.push(await picture());
      }
      expect([new Set(pictures).size, await page().isVisible("#heat-legend")]).toEqual([4, true]);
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
      await shows("note").toMatch(/JPEG/);
    });

    test("a bad paste shows its error beside the input, as text", async () => {
      await paste("2 3\n0 1 0\n0 <b> 1");
      await shows("text-note").toBe('line 3, column 3: "<b>" is neither 0 nor 1');
      await paste(`${SAMPLE}4`);
      await shows("note").toMatch(/^line 10: passed over/);
    });

    test("drawing by pointer and erasing by keyboard melt the grid again, and only Draw invites drawing", async () => {
      await press("Blank");
      await shows("answer").toBe("0 hours");
      await page().click("#board");
      await shows("answer").toBe("1 hour");
      await paste("3 3\n0 0 0\n0 1 0\n0 0 0");
      await shows("summary").toBe("Pasted text, 3 × 3");
      await page().check("[value=erase]");
      await page().press("#board", "Enter");
      await shows("answer").toBe("0 hours");
      for (const tool of ["pan", "erase", "draw"]) {
        await click(`[value=${tool}]`);
        expect(await page().isVisible("#prompt")).toBe(tool === "draw");
      }
    });

    test("the grid, a snapshot, the hours, the heatmap and the picture are saved", async () => {
      const timed = melt(SAMPLE, { times: true });
      await press("Sample 2638");
      await shows("summary").toBe("Sample 2638, 9 × 8");
      await page().fill("#hour", "2");
      expect(String(await saved("Save grid"))).toBe(SAMPLE);
      expect(String(await saved("Save snapshot"))).toBe(formatGrid(gridAt(timed, 2)));
      expect(String(await saved("Save melt hours"))).toBe(`${rowsOf({ ...timed, data: timed.times }).join("\n")}\n`);
      expect((await saved("Save heatmap")).equals(heatmapPng(timed))).toBe(true);
      expect(decode(await saved("Save picture")).width).toBe(
        await page()
          .locator("#board")
          .evaluate((canvas) => canvas.width),
      );
    });

    test.each([
      ["PNG", "png", "\x89PNG", gridFromPng],
      ["PBM", "pbm", "P4", parseGrid],
      [".npy", "npy", "\x93NUMPY", parseGrid],
    ])("the grid and a snapshot are saved as %s, which opens again", async (label, extension, signature, read) => {
      const timed = melt(SAMPLE, { times: true });
      await press("Sample 2638");
      await shows("summary").toBe("Sample 2638, 9 × 8");
      await page().fill("#hour", "2");
      await page().selectOption("#format", { label });
      const [grid, snapshot] = [await saved("Save grid"), await saved("Save snapshot")];
      expect([grid.name, snapshot.name]).toEqual([`cheese-2-sides.${extension}`, `cheese-2-sides-hour-2.${extension}`]);
      expect(grid.toString("latin1", 0, signature.length)).toBe(signature);
      expect([formatGrid(read(grid)), formatGrid(read(snapshot))]).toEqual([SAMPLE, formatGrid(gridAt(timed, 2))]);
      await drop(snapshot.name, snapshot);
      await shows("answer").toBe("2 hours");
    });

    test("an hour in which one cell melts has a bar that can be seen beside a tall one", async () => {
      const specks = Array.from({ length: 60 }, (_, y) => (y % 2 ? "0" : "10").repeat(60).slice(0, 60));
      await paste([...["111", "111", "111", ""].map((row) => row.padEnd(60, "0")), ...specks].join("\n"));
      await shows("chart-caption").toMatch("at most 904, in hour 1");
      const hasBars = await page()
        .locator("#bars")
        .evaluate((bars) => {
          const y = 1 - 1.5 / bars.ownerSVGElement.getBoundingClientRect().height;
          return [0.5, 1.5, 2.5].map((x) => bars.isPointInFill({ x, y }));
        });
      expect(hasBars).toEqual([true, true, true]);
    });

    test("the largest grid can be generated, and a job on it cancelled", async () => {
      await page().selectOption("#kind", "solid");
      for (const side of ["#width", "#height"]) await page().fill(side, "8192");
      await press("Generate");
      await shows("answer").toBe("8,189 hours");
      await press("Time kernel against baseline");
      await press("Cancel");
      expect([await page().isVisible("#busy"), await page().textContent("#race")]).toEqual([false, ""]);
      await press("Sample 2636");
      await shows("answer").toBe("3 hours");
    });

    test("the comparison shows kernel against baseline", async () => {
      await press("Swiss");
      await shows("summary").toBe("Swiss, 400 × 240");
      await press("Time kernel against baseline");
      await shows("race").toMatch(
        /^Kernel: [\d.]+ ms.*Baseline: [\d.]+ ms.* [\d.]+× .*Swiss, 400 × 240, with 2 sides exposed/,
      );
    });

    test("it opens on a sealed hole, and says what is at a cell", async () => {
      const { x, y, width, height } = await page().locator("#board").boundingBox();
      await page().mouse.move(x + width / 2 - (2 * 0.96 * height) / 9, y + height / 2);
      await shows("cell").toBe("Row 5, column 6: melts in hour 4");
      await page().mouse.move(x + width / 2 - (0.96 * height) / 9, y + height / 2);
      await shows("cell").toBe("Row 5, column 7: sealed until hour 2 ends");
      expect(await page().locator("#axis span").allTextContents()).toEqual(["1", "2", "3", "4"]);
    });

    test("a warning outlasts a change of rule, and an option ends it", async () => {
      await drop("frame.pbm", Buffer.from("P1 5 5 11111 10001 10001 10001 11111"));
      await shows("answer").toBe("3 hours");
      await page().selectOption("#sides", "1");
      await shows("answer").toBe("1 hour");
      await shows("note").toMatch(/tick Invert/);
      expect([await page().textContent("#rule"), await page().textContent(".status .hint")]).toEqual([
        "1 side exposed",
        expect.stringContaining("one side"),
      ]);
      await page().check("#invert");
      await shows("answer").toBe("2 hours");
      expect([await page().textContent("#note"), await page().isChecked("#invert")]).toEqual(["", true]);
    });

    test("the threshold applies to a PGM, and leaves a .npy alone", async () => {
      const block = generateGrid("solid", { width: 12, height: 12 });
      await drop("block.pgm", asRawPgm(block));
      await shows("answer").toBe("9 hours");
      await page().fill("#threshold", "10");
      await page().press("#threshold", "Enter");
      await shows("answer").toBe("0 hours");
      await drop("block.npy", asNpy(block));
      await shows("answer").toBe("9 hours");
    });

    test("an image that is too large is refused from its header, in view", async () => {
      await page().setViewportSize({ width: 1366, height: 650 });
      for (const header of [
        writePng({ width: 9000, height: 9000 }).subarray(0, 33),
        Buffer.from("P5 # big\n9000 9000 255\n"),
      ]) {
        await press("Rings");
        await drop("big", header);
        await shows("note").toMatch(/8192 × 8192/);
        await page().evaluate("scrollTo(0, 1e4)");
        expect(await inView("#note")).toBe(true);
      }
    });

    test("a paste error is scrolled to, and a short row gets a caret", async () => {
      const rows = Array(60).fill("0 ".repeat(100).trim());
      const selection = () =>
        page()
          .locator("#text")
          .evaluate((area) => [
            area.value.slice(area.selectionStart, area.selectionEnd),
            area.scrollTop > 500,
            area.scrollLeft > 500,
          ]);
      await paste(rows.with(50, `${rows[0].slice(0, -1)}oops`).join("\n"));
      await expect.poll(selection).toEqual(["oops", true, true]);
      await paste(rows.with(50, rows[0].slice(2)).join("\n"));
      await shows("text-note").toMatch(/99 cells/);
      await page().keyboard.type(" 1");
      await press("Melt it");
      await shows("answer").toBe("1 hour");
    });

    test("a new grid is fitted, the heatmap keeps the hour, and a thin grid can be seen", async () => {
      const fitted = await picture();
      await press("Zoom in");
      await press("Sealed holes");
      await expect.poll(picture).toBe(fitted);
      await page().fill("#hour", "2");
      await page().check("[value=heatmap]");
      expect(await page().inputValue("#hour")).toBe("2");
      await page().check("[value=melt]");
      await generate("solid", 8192, 3);
      await shows("summary").toBe("solid, 8192 × 3");
      await settled();
      const middle = await page()
        .locator("#board")
        .evaluate((canvas) =>
          canvas
            .getContext("2d")
            .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
            .data.join(),
        );
      expect(middle).toBe("214,66,32,255");
    });

    test("on a phone, progress, the answer and the timings are in view", async () => {
      await page().setViewportSize({ width: 390, height: 700 });
      await generate("solid", 1000, 1000);
      await shows("answer").toBe("997 hours");
      expect(await inView("#answer")).toBe(true);
      await press("Time kernel against baseline");
      expect(await inView("#cancel")).toBe(true);
      await shows("race").toMatch(/Kernel/);
      expect(await Promise.all(["#answer", "#race"].map(inView))).toEqual([true, true]);
      expect((await page().locator("#step").boundingBox()).height).toBeGreaterThanOrEqual(44);
      expect(
        await page()
          .locator("#board")
          .evaluate((canvas) => getComputedStyle(canvas).touchAction),
      ).toBe("pan-y");
    });

    test("it fits a phone's width", async () => {
      await page().setViewportSize({ width: 320, height: 640 });
      expect(await page().evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    });
  },
);
