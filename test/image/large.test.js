// Large pictures: all of one is judged, though only a sample is looked at, and a stream's rows are held as changes.
import { deflateSync } from "node:zlib";
import { gridFromImage, melt, meltAsync, parseGrid } from "cheese-melt";
import { meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grids, random, SEED, same } from "../support/grids.js";
import { writePng } from "../support/png.js";

const cheeseOf = ({ melted, warnings }) => [melted.reduce((sum, cells) => sum + cells, 0), warnings];
const asPgm = ({ width, height, data }) => Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), data]);

/** A grey picture. Each square is [left, top, side, level]. */
function drawn(width, height, fill, squares) {
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) fill(data.subarray(y * width, (y + 1) * width), y);
  for (const [left, top, side, level] of squares) {
    for (let y = top; y < top + side; y++) data.fill(level, y * width + left, y * width + left + side);
  }
  return { width, height, channels: 1, data };
}

describe("a flat picture of more than 64 MiB is judged whole, from memory and from a file:", () => {
  test.each([
    ["a black mark, and a pale square far below it", 255, 0, 200],
    ["a white mark, and label 1 far below it", 0, 255, 1],
  ])("%s", async (_, paper, mark, low) => {
    const [width, height] = [8192, 8400];
    const image = drawn(width, height, (row) => row.fill(paper), [
      [90, 90, 50, mark],
      [4000, 8380, 10, low],
    ]);
    const filtered = new Uint8Array((width + 1) * height);
    for (let y = 0; y < height; y++) filtered.set(image.data.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
    const file = writePng({ width, height, alterCompressed: () => deflateSync(filtered, { level: 1 }) });
    for (const result of [melt(image), melt(asPgm(image)), await meltPng(file)])
      expect(cheeseOf(result)).toEqual([2600, []]);
  });

  test("an area that is paler than a guess would keep", () => {
    const image = drawn(8192, 8400, (row) => row.fill(255), [
      [90, 90, 50, 0],
      [4000, 8380, 10, 228],
    ]);
    expect(cheeseOf(melt(asPgm(image)))).toEqual([2600, []]);
  });
});

test("a small, pale shape is met wherever it lies on a flat background, beside a large one or beside noise", () => {
  const next = random(SEED);
  const fill = (row) => {
    row.fill(255);
    for (let x = 20; x < 500; x++) row[x] = next() < 0.5 ? 0 : 255;
  };
  const picture = drawn(1000, 1000, fill, []);
  for (let top = 400; top < 416; top++) {
    const [left, data] = [700 + Math.floor(250 * next()), picture.data.slice()];
    for (let y = top; y < top + 8; y++) data.fill(200, y * 1000 + left, y * 1000 + left + 8);
    expect(gridFromImage({ ...picture, data }).data[top * 1000 + left]).toBe(1);
  }
});

test("a pale square of six pixels is met in any rows, the middle ones too", () => {
  for (let height = 200; height < 216; height++) {
    for (let top = 90; top < 110; top++) {
      const { data } = gridFromImage(
        drawn(200, height, (row) => row.fill(255), [
          [20, 20, 40, 0],
          [150, top, 6, 200],
        ]),
      );
      expect(data[top * 200 + 150]).toBe(1);
    }
  }
});

test("a change that is longer than a span is held whole", () => {
  const image = drawn(65_535, 3, (row, y) => row.fill(+(y === 1), 9, 40_009), []);
  const wide = new Uint8Array(Uint16Array.from(image.data, (cell) => 256 * cell).buffer);
  expect(same(parseGrid(Buffer.concat([Buffer.from("P5 65535 3 65535\n"), wide])).data, image.data)).toBe(true);
});

describe("a stream that is too detailed to hold errs towards keeping cheese", () => {
  const [width, height] = [8192, 8400];
  /** Paper of 200, where each row is unlike the last, and the noise reaches so far either way. */
  function scan(noise, squares) {
    const next = random(SEED);
    const strip = new Uint8Array(2 * width).map(() => 200 + Math.round((next() - next()) * noise));
    return drawn(width, height, (row, y) => row.set(strip.subarray((y * 37) % width).subarray(0, width)), squares);
  }
  const mark = [90, 90, 50, 0];
  const low = (contrast, left = 4000) => [left, 8300, 10, 200 - contrast];

  test("with a tolerance of 32", () => {
    expect(cheeseOf(melt(asPgm(scan(4, [mark, low(35), low(30, 5000)]))))).toEqual([2600, []]);
  });

  test("though it had seen only noise", () => {
    expect(cheeseOf(melt(asPgm(scan(4, [low(40)]))))).toEqual([100, []]);
  });

  test("but never below that noise", () => {
    expect(cheeseOf(melt(asPgm(scan(40, [[90, 90, 1000, 0], low(60)]))))).toEqual([1_000_100, []]);
  });

  test("though one of just 64 MiB is held whole, and read as it is from memory", () => {
    const { data } = scan(4, [mark]);
    const image = { width, height: 8192, channels: 1, data: data.subarray(0, 8192 * width) };
    image.data.fill(150, 8000 * width + 100, 8000 * width + 200);
    for (const source of [image, asPgm(image)]) expect(cheeseOf(melt(source))).toEqual([2500, []]);
  });
});

test("held rows come back as they went in, at any width and with changes of any length", () => {
  const widths = fc.oneof(fc.integer({ min: 1, max: 70 }), fc.constantFrom(16_384, 16_385, 65_535));
  const property = fc.property(grids(widths, fc.integer({ min: 2, max: 6 })), ({ width, height, data }) => {
    // Labels of 16 bits, of which all but 0 are cheese.
    const samples = new Uint8Array(Uint16Array.from(data.with(0, 0), (cell) => 256 * cell).buffer);
    const file = Buffer.concat([Buffer.from(`P5 ${width} ${height} 65535\n`), samples]);
    // The first finds the changes in script, and the second in the kernel.
    const { bits } = melt({ width, height, data: data.with(0, 0) }, { until: 0 }).left;
    for (const source of [parseGrid(file), file]) expect(same(melt(source, { until: 0 }).left.bits, bits)).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 100 });
});

test("rows that are held show as progress, and can be aborted", async () => {
  const controller = new AbortController();
  let sent = 0;
  async function* rows() {
    yield "P5 1000 60000 255\n";
    for (; sent < 60_000; sent++) {
      if (sent % 100 === 0) await new Promise((resolve) => setTimeout(resolve, 1));
      yield new Uint8Array(1000);
    }
  }
  const onProgress = ({ done }) => done > 0 && controller.abort(new Error("seen"));
  await expect(meltAsync(rows(), { signal: controller.signal, onProgress })).rejects.toThrow("seen");
  expect(sent).toBeLessThan(60_000);
});

describe("what the sample misses does not change the reading:", () => {
  const cheeseIn = (image) => gridFromImage(image).data.reduce((sum, cell) => sum + cell, 0);
  /** Squares side by side, which make a line that is so thick. */
  const bar = (top, thickness, level) =>
    Array.from({ length: 60 }, (_, i) => [100 + i * thickness, top, thickness, level]);

  test("a thin grey line, beside a black dot", () => {
    for (let top = 200; top < 220; top++) {
      const image = drawn(400, 400, (row, y) => row.fill(255).fill(y === top ? 170 : 255, 60, 340), [
        [50, 50 + 2 * (top % 7), 2, 0],
      ]);
      expect(cheeseIn(image)).toBe(284);
    }
  });

  test("a low bar of a faint label", () => {
    for (let top = 200; top < 210; top++) {
      expect(cheeseIn(drawn(400, 400, (row) => row.fill(0), [[20, 20, 90, 255], ...bar(top, 3, 9)]))).toBe(8640);
    }
  });

  test("a small, pale square on grain, beside a small black one", () => {
    const next = random(SEED);
    const grain = (row) => row.set(row.map(() => 246 + 9 * next()));
    for (let at = 200; at < 300; at += 10)
      expect(
        cheeseIn(
          drawn(400, 400, grain, [
            [50, 50, 30, 0],
            [at, at, 8, 190],
          ]),
        ),
      ).toBe(964);
  });

  test("nor does one speck that it meets, near the edge", () => {
    const lines = (row) => row.fill(245).fill(170, 100, 101).fill(170, 150, 151).fill(170, 200, 201);
    for (let y = 100; y < 140; y++) expect(cheeseIn(drawn(280, 280, lines, [[22, y, 1, 0]]))).toBe(841);
  });
});
