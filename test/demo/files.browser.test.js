// Files and image options in the playground.
import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatGrid, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { gridFromPng } from "cheese-melt/png";
import sharp from "sharp";
import { expect, test } from "vitest";
import { ROOT, scratchFolder } from "../support/command.js";
import { asNpy } from "../support/forms.js";
import { describePlayground } from "../support/playground.js";
import { gridAsPng, writePng } from "../support/png.js";

/** A block of 3 × 3 in one colour, on another. It takes 3 hours. */
const block = (inside, outside) =>
  writePng({
    width: 5,
    height: 5,
    colorType: inside.length > 3 ? 6 : 2,
    pixel: (x, y) => (x % 4 > 0 && y % 4 > 0 ? inside : outside),
  });
const [BLACK, WHITE, RED, YELLOW] = [
  [0, 0, 0],
  [255, 255, 255],
  [200, 0, 0],
  [255, 215, 0],
];
const SHARED = join(ROOT, "../shared");

const folder = scratchFolder();

describePlayground(
  "the playground's files",
  ({ page, shows, press, click, paste, drop, dropPath, generate, saved }) => {
    const seen = () =>
      page().evaluate(() => [
        ...["answer", "rule", "note"].map((id) => document.getElementById(id).textContent),
        ...["sides", "threshold"].map((id) => document.getElementById(id).value),
        ...["mask", "invert"].map((id) => document.getElementById(id).checked),
      ]);
    async function open(name, bytes) {
      await drop(name, bytes);
      await shows("summary").toMatch(`${name}, `);
    }
    async function setNumber(selector, value) {
      await page().fill(selector, value);
      await page().press(selector, "Enter");
    }
    const setThreshold = (value) => setNumber("#threshold", value);

    test("a file keeps the rule on show, and owes nothing else to what came before it", async () => {
      const file = gridAsPng(generateGrid("swiss", { width: 60, height: 40 }));
      const befores = [
        () => open("mask.png", block(RED, BLACK)).then(() => page().check("#mask")),
        () => page().check("#invert"),
        () => setThreshold("0"),
        () => setThreshold("999"),
        () => press("Sample 2638"),
        () => page().selectOption("#sides", "1"),
        () => press("Sample 2636"),
        () => press("Undo"),
        () => drop("photo.jpg", [0xff, 0xd8]),
        () =>
          page()
            .check("[value=erase]")
            .then(() => page().click("#board")),
        () => generate("noise", 9, 9),
      ];
      for (const [i, before] of befores.entries()) {
        await before();
        await open(`${i}.png`, file);
        const [sides, rule] = i < 5 ? [2, "2 sides exposed"] : [1, "1 side exposed"];
        const { hours } = melt(gridFromPng(file), { sides });
        expect(await seen(), String(before)).toEqual([`${hours} hours`, rule, "", String(sides), "", false, false]);
      }
    });

    test("a picture is right at once, the answer names any option, and undo takes that back", async () => {
      const byDefault = ["3 hours", "2 sides exposed", "", "2", "", false, false];
      for (const [name, inside, outside] of [
        ["labels.png", YELLOW, BLACK],
        ["dark.png", [10, 10, 10], [40, 40, 40]],
        ["yellow.png", YELLOW, WHITE],
      ]) {
        await open(name, block(inside, outside));
        await expect.poll(seen).toEqual(byDefault);
      }
      await setThreshold("128");
      await expect.poll(seen).toEqual(["0 hours", "2 sides exposed, threshold 128", "", "2", "128", false, false]);
      await page().check("#invert");
      await shows("rule").toBe("2 sides exposed, threshold 128, inverted");
      await press("Undo");
      await shows("rule").toBe("2 sides exposed, threshold 128");
      await setThreshold("");
      await expect.poll(seen).toEqual(byDefault);
    });

    test("alpha selects a sprite's visible pixels, with its own threshold, in place of a mask", async () => {
      const pixel = (x, y) =>
        x % 4 > 0 && y % 4 > 0 ? [...(x === 1 ? BLACK : WHITE), x === 3 ? 99 : 255] : [...RED, 0];
      await open("sprite.png", writePng({ width: 5, height: 5, colorType: 6, pixel }));
      await setThreshold("100");
      for (const [box, rule, cells] of [
        ["#alpha", "alpha, threshold 100", 6],
        ["#alpha", "threshold 100", 3],
        ["#mask", "mask", 6],
        ["#alpha", "alpha", 9],
        ["#invert", "alpha, inverted", 16],
      ]) {
        await click(box);
        await shows("moment").toMatch(`: ${cells} cells left`);
        expect(await page().textContent("#rule")).toBe(`2 sides exposed, ${rule}`);
      }
      expect(await page().evaluate("[mask.checked, threshold.disabled]")).toEqual([false, false]);
    });

    test("the drawn cheese among the samples is a picture", async () => {
      await press("Cheese");
      await shows("summary").toBe("Cheese, 240 × 160");
      expect([await page().textContent("#answer"), await page().isEnabled("#invert")]).toEqual(["144 hours", true]);
    });

    test.each(["JPEG", "WebP", "GIF"])("a %s is read like a PNG, and refused if it is cut short", async (format) => {
      const pixel = (x, y) => (x >= 16 && x < 48 && y >= 16 && y < 32 ? YELLOW : WHITE);
      const png = writePng({ width: 64, height: 48, colorType: 2, pixel });
      const file = await sharp(png)
        .toFormat(format.toLowerCase(), { lossless: true, chromaSubsampling: "4:4:4" })
        .toBuffer();
      await drop("picture", file);
      await expect.poll(() => page().innerText(".status")).toMatch(/picture(:|\s*,)/);
      expect(await seen()).toEqual([
        `${melt(gridFromPng(png)).hours} hours`,
        "2 sides exposed",
        "",
        "2",
        "",
        false,
        false,
      ]);
      await shows("moment").toMatch(": 512 cells left");
      await setThreshold("128");
      await shows("answer").toBe("0 hours");
      await drop("cut", file.subarray(0, -20));
      await shows("note").toMatch(`Could not read cut: this ${format} is cut short.`);
      await open("padded", Buffer.concat([file, Buffer.alloc(9)]));
      await shows("moment").toMatch(": 512 cells left");
    });

    test("a JPEG that is cut short is refused in spite of its thumbnail's end, and a progressive one is whole", async () => {
      const jpeg = await sharp(block(BLACK, WHITE)).resize(200).jpeg({ progressive: true }).toBuffer();
      const thumbnail = await sharp(block(BLACK, WHITE)).jpeg().toBuffer();
      const segment = Buffer.from([0xff, 0xe1, 0, 0]);
      segment.writeUInt16BE(thumbnail.length + 2, 2);
      const file = Buffer.concat([jpeg.subarray(0, 2), segment, thumbnail, jpeg.subarray(2)]);
      await open("whole.jpg", file);
      await drop("cut.jpg", file.subarray(0, -200));
      await shows("note").toMatch("this JPEG is cut short");
      await drop("hollow.jpg", [0xff, 0xd8, 0xff, 0xd9]);
      await shows("note").toMatch("the browser cannot decode this JPEG");
    });

    test("a colour profile is ignored", async () => {
      const pixel = (x, y) => (x >= 16 && x < 48 && y >= 16 && y < 32 ? BLACK : [0, 255, 0]);
      const png = writePng({ width: 64, height: 48, colorType: 2, pixel });
      const file = await sharp(png).withIccProfile("p3").jpeg({ quality: 100, chromaSubsampling: "4:4:4" }).toBuffer();
      const stored = await sharp(file, { ignoreIcc: true }).raw().toBuffer();
      expect(stored[0]).toBeGreaterThan(100);
      await open("green.jpg", file);
      await page().fill("#background", `#${stored.toString("hex", 0, 3)}`);
      await shows("rule").toMatch("background #");
      await shows("summary").toBe("green.jpg, 64 × 48");
      expect(await page().textContent("#moment")).toMatch(": 512 cells left");
    });

    test.each([
      ["BMP", "BM\0\0\0\0\0\0\0\0"],
      ["PPM", "P6 1 1 255 abc"],
    ])("the error for a %s offers every image format that the page reads", async (format, text) => {
      await drop("picture", Buffer.from(text));
      await shows("note").toMatch(`this is ${format} data: convert it to PNG, JPEG, WebP, GIF, PBM or PGM`);
    });

    test("a doubt about the background names the page's controls, and an error no option that it lacks", async () => {
      await open("halves.png", writePng({ width: 40, height: 40, pixel: (x) => [x < 20 ? 0 : 255] }));
      await shows("note").toMatch(/^[^`]*tick Invert or Background[^`]*$/);
      await click("#by-background");
      await shows("note").toBe("");
      await drop("labels.npy", asNpy({ width: 2, height: 1, data: Uint8Array.of(1, 2) }, { type: "|u1" }));
      await shows("note").toMatch(/Make the cells 0 and 1 first\.$/);
    });

    test.each([
      ["black on white", block(BLACK, WHITE)],
      ["white on black", block(WHITE, BLACK)],
      ["a mask of 0 and 1", block([1, 1, 1], BLACK)],
      ["yellow on white", block(YELLOW, WHITE)],
      ["a sprite", block([...WHITE, 255], [...BLACK, 0])],
    ])("Invert swaps the cheese and the air of %s", async (_, file) => {
      await open("block.png", file);
      for (const [rule, rows] of [
        ["2 sides exposed, inverted", ["11111", "10001", "10001", "10001", "11111"]],
        ["2 sides exposed", ["00000", "01110", "01110", "01110", "00000"]],
      ]) {
        await click("#invert");
        expect([String(await saved("Save grid")), await page().textContent("#rule")]).toEqual([formatGrid(rows), rule]);
      }
    });

    test("a background and a tolerance choose the cheese, in place of any other rule", async () => {
      const pixel = (x) => (x < 1 ? WHITE : x < 3 ? RED : [200, 0, 30]);
      await open("stripes.png", writePng({ width: 7, height: 1, colorType: 2, pixel }));
      for (const [action, rule, cells] of [
        [() => click("#mask"), ", mask", 7],
        [() => click("#by-background"), ", background #ffffff", 6],
        [() => page().fill("#background", "#c80000"), ", background #c80000", 5],
        [() => setNumber("#tolerance", "30"), ", background #c80000, tolerance 30", 1],
        [() => click("#invert"), ", background #c80000, tolerance 30, inverted", 6],
        [() => setNumber("#tolerance", "255"), ", background #c80000, tolerance 30, inverted", 6],
        [() => setThreshold("0"), ", threshold 0, inverted", 7],
        [() => click("#undo"), ", background #c80000, tolerance 30, inverted", 6],
      ]) {
        await action();
        await shows("rule").toBe(`2 sides exposed${rule}`);
        await shows("moment").toMatch(`: ${cells} cell`);
        expect(await page().isChecked("#by-background")).toBe(rule.includes("background"));
      }
      expect(await page().evaluate("[background.value, tolerance.value, threshold.value]")).toEqual([
        "#c80000",
        "30",
        "",
      ]);
      await click("#by-background");
      await shows("rule").toBe("2 sides exposed, inverted");
    });

    test("a picture that the browser decodes has the same limit as any other", async () => {
      const gif = await sharp(block(BLACK, WHITE)).gif().toBuffer();
      for (const side of [6, 8]) gif.writeUInt16LE(8193, side);
      await drop("big.gif", gif);
      await shows("note").toMatch(/^Could not read big.gif: .*8192 × 8192/);
    });

    test("a photograph stands the way that its camera was held", async () => {
      const wide = sharp(writePng({ width: 6, height: 4, pixel: () => [255] }));
      await drop("turned.jpg", await wide.withMetadata({ orientation: 6 }).jpeg().toBuffer());
      await shows("summary").toBe("turned.jpg, 4 × 6");
    });

    test("pasted P1 is an image, and on other grids the options say that they do not apply", async () => {
      const options = async () => [await page().isEnabled("#invert"), await page().textContent("#image-hint")];
      expect(await options()).toEqual([false, expect.stringMatching(/only while an image is open/)]);
      await paste("P1 3 3 111 101 111");
      await shows("note").toMatch(/Invert/);
      await page().check("#invert");
      await shows("answer").toBe("1 hour");
      expect(await options()).toEqual([true, expect.stringMatching(/this image only/)]);
    });

    test("a raw image that is pasted is refused, since it has been through text", async () => {
      await paste("P4 16 1\né");
      await shows("text-note").toMatch(/text conversion/);
    });

    test("warnings of one kind are shown once, and a new note is shown from its top", async () => {
      await page().setViewportSize({ width: 360, height: 700 });
      await drop("a.txt", Buffer.from(`${"case\n7\n".repeat(9)}0,1,2\n0,1,0\n0,1,0\n\n0,1,0`));
      await shows("note").toMatch(/^line 2 and 8 more: .*\nline 19: .*\nline 23: .*two grids.*$/);
      const scrollBy = (pixels) => page().evaluate(`document.getElementById("note").scrollTop += ${pixels}`);
      await scrollBy(5);
      expect(await scrollBy(0)).toBe(5);
      await drop("b.txt", Buffer.from(`${"case\n7\n".repeat(3)}0,1,2\n0,1,0\n0,1,0\n\n0,1,0`));
      await shows("note").toMatch(/^line 2 and 2 more/);
      expect(await scrollBy(0)).toBe(0);
    });

    test("a refused file is named above the answer, with no warning beside it, and the hour stays", async () => {
      await open("ring.pbm", Buffer.from("P1 3 3 111 101 111"));
      await click("#step");
      await drop("scan.tif", Buffer.from("II*\0"));
      await shows("note").toMatch(/^Could not read scan.tif: this is TIFF data: [^:]*PGM$/);
      const [note, answer] = await Promise.all(["#note", "#answer"].map((id) => page().locator(id).boundingBox()));
      expect(note.y).toBeLessThan(answer.y);
      await press("Dismiss");
      await shows("note").toMatch(/tick Invert/);
      expect(await page().inputValue("#hour")).toBe("1");
    });

    test("a folder, or a file that has changed before an option, is to be opened again", async () => {
      await dropPath(folder);
      await shows("note").toMatch(/^Could not read .*: it is a folder, .* Open a file again.$/);
      const path = join(folder, "mask.png");
      writeFileSync(path, block(RED, BLACK));
      await dropPath(path);
      await shows("answer").toBe("3 hours");
      utimesSync(path, 1, 1);
      await click("#mask");
      await shows("note").toMatch(/^Could not read mask.png: .* changed on disk. Open a file again.$/);
    });

    test("a saved grid opens under the rule that it was saved with", async () => {
      await press("Sample 2636");
      const file = await saved("Save grid");
      expect(file.name).toBe("cheese-1-side.txt");
      await press("Sample 2638");
      for (const [name, answer] of [
        [file.name, "3 hours"],
        ["cheese-2-sides-hour-0 (1).txt", "7 hours"],
      ]) {
        await open(name, file);
        expect(await page().textContent("#answer")).toBe(answer);
      }
    });

    test.skipIf(!existsSync(SHARED))("a pale scan from ../shared is split between its shades", async () => {
      await open("pale-scan.png", readFileSync(join(SHARED, "pasted/pale-scan.png")));
      await shows("answer").toBe("64 hours");
      await shows("moment").toMatch("6,100 cells left");
    });

    test("a PNG with a damaged signature gets the command's message, and a second file is not passed over in silence", async () => {
      await drop(
        "seven-bits.png",
        block(BLACK, WHITE).map((byte) => byte & 127),
      );
      await shows("note").toMatch(/^Could not read seven-bits.png: this PNG is damaged: its signature is wrong/);
      await drop(["first.png", "second.png"], block(YELLOW, WHITE));
      await shows("summary").toBe("first.png, 5 × 5");
      await shows("note").toMatch(/^only the first of the 2 files was opened$/);
    });

    test("a threshold that is refused can be corrected", async () => {
      await open("yellow.png", block(YELLOW, WHITE));
      await setThreshold("300");
      await shows("note").toBe("A threshold of 300 is out of range. Type a number from 0 to 256.");
      expect(await page().inputValue("#threshold")).toBe("");
      await setThreshold("230");
      await expect.poll(seen).toEqual(["3 hours", "2 sides exposed, threshold 230", "", "2", "230", false, false]);
    });
  },
);
