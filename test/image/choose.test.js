// The default for pictures: each kind, through each door.
import { deflateSync } from "node:zlib";
import { gridFromImage, melt, parseGrid } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grids, paint, random, SEED, same } from "../support/grids.js";
import { writePng } from "../support/png.js";

const [WIDTH, HEIGHT] = [60, 50];
const grey = (level) => [level, level, level, 255];
const [BLACK, WHITE, CLEAR, YELLOW] = [grey(0), grey(255), [0, 0, 0, 0], [255, 220, 80, 255]];
const next = random(SEED);
const grain = (level, by) => grey(level + Math.floor((2 * by + 1) * next()) - by);

/** How far a pixel is within a ring, which has a hole. */
const depthAt = (x, y) => 8 - Math.abs(Math.hypot(x - 30, y - 25) - 12);
const isRing = (x, y) => depthAt(x, y) > 0;
const ring = (inside, ground) => (x, y) => {
  const paint = isRing(x, y) ? inside : ground;
  return typeof paint === "function" ? paint(x, y) : paint;
};
/** From 0 to 255, with a soft rim that passes 128 where the ring begins. */
const cover = (x, y) => Math.max(0, Math.min(255, Math.ceil(127 + 128 * depthAt(x, y))));
const outlined = (x, y) => (depthAt(x, y) < 2 ? BLACK : YELLOW);
const isCorner = (x, y) => x % (WIDTH - 2) < 2 && y % (HEIGHT - 2) < 2;
const isBust = (x, y) => y > 20 && x > 10 && x < 50;
const isWall = (x, y) => x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0 || (x % 2 === 0 && (x + y) % 6 > 0);

const bitsOf = (grid) => melt(grid, { until: 0 }).left.bits;

/** Reads a picture through every door that can take it. All must agree. */
async function read(width, height, colorAt) {
  const colors = Array.from({ length: width * height }, (_, i) => colorAt(i % width, Math.floor(i / width)));
  const indices = [...new Set(colors.map(String))];
  const palette = indices.map((color) => color.split(",").map(Number));
  const isOpaque = colors.every((color) => color[3] === 255);
  const isGrey = colors.every(([red, green, blue]) => red === green && green === blue);
  const layouts = [
    [6, (color) => color],
    isOpaque && [2, (color) => color.slice(0, 3)],
    isGrey && [4, (color) => color.slice(2)],
    isGrey && isOpaque && [0, (color) => color.slice(0, 1)],
  ].filter(Boolean);

  const png = (form, samplesOf) =>
    writePng({ width, height, ...form, pixel: (x, y) => samplesOf(colors[y * width + x]) });
  const files = [png({ colorType: 6, depth: 16, filter: 0 }, (color) => color.map((sample) => 257 * sample))];
  const [grids, melts] = [[], [melt({ width, height, data: new Uint8ClampedArray(colors.flat()) }, { until: 0 })]];
  for (const [colorType, samplesOf] of layouts) {
    const data = colors.flatMap(samplesOf);
    const image = { width, height, channels: data.length / colors.length, data: Uint8Array.from(data) };
    grids.push(gridFromImage(image), gridFromImage({ width, height, data }));
    melts.push(melt(image, { until: 0 }));
    files.push(png({ colorType, filter: 0, interlaced: colorType < 4 }, samplesOf));
    if (colorType === 0) grids.push(parseGrid(`P2 ${width} ${height} 255 ${data.join(" ")}`));
    if (colorType === 0) grids.push(parseGrid(Buffer.from([...Buffer.from(`P5 ${width} ${height} 255\n`), ...data])));
  }
  if (palette.length <= 256) {
    const form = { palette: palette.flatMap((color) => color.slice(0, 3)), clear: palette.map((color) => color[3]) };
    files.push(
      png({ ...form, colorType: 3, depth: palette.length > 2 ? 8 : 1 }, (color) => [indices.indexOf(String(color))]),
    );
  }
  for (const file of files) {
    grids.push(gridFromPng(file));
    melts.push(await meltPng(file, { until: 0 }));
  }
  const [first] = grids;
  for (const { left, warnings } of [...melts, ...grids.map((grid) => ({ ...grid, left: { bits: bitsOf(grid) } }))]) {
    expect([same(left.bits, bitsOf(first)), warnings]).toEqual([true, first.warnings]);
  }
  return first;
}

const doubt = (pattern) => [{ code: "NO_GROUND", message: expect.stringMatching(pattern) }];

test.each([
  ["black on white", ring(BLACK, WHITE)],
  ["black on white with a soft rim", (x, y) => grey(255 - cover(x, y))],
  ["black on white with a stray clear pixel", (x, y) => (x + y === 0 ? CLEAR : ring(BLACK, WHITE)(x, y))],
  ["black lines around a pale fill", ring(BLACK, (x, y) => (Math.hypot(x - 30, y - 25) < 12 ? grey(200) : WHITE))],
  ["black on a white page with clear corners", (x, y) => (isCorner(x, y) ? CLEAR : ring(BLACK, WHITE)(x, y))],
  [
    "a black dot on a tinted panel",
    (x, y) => grey(x === 8 && y === 6 ? 0 : x > 5 && x < 55 && y > 5 && y < 45 ? 235 : 255),
    (x, y) => x === 8 && y === 6,
  ],
  [
    "a dark photograph",
    ring(
      () => grain(25, 3),
      () => grain(4, 4),
    ),
  ],
  ["black on clear with a soft rim", (x, y) => [0, 0, 0, cover(x, y)]],
  ["faint ink on clear", ring([0, 0, 0, 90], CLEAR)],
  ["a white icon on clear", ring(WHITE, [255, 255, 255, 0])],
  ["an outlined sprite", ring(outlined, CLEAR)],
  ["a cut-out with a halo", ring(YELLOW, [90, 90, 90, 30])],
  ["a tight sprite", (x, y) => (isCorner(x, y) ? CLEAR : WHITE), (x, y) => !isCorner(x, y)],
  ["yellow on white", ring(YELLOW, WHITE)],
  ["outlined yellow on white", ring(outlined, WHITE)],
  ["yellow on a key colour", ring(outlined, [255, 0, 255, 255])],
  [
    "yellow on a ground with the specks of a JPEG",
    ring(YELLOW, (x, y) => (depthAt(x, y) > -3 ? grain(248, 7) : WHITE)),
  ],
  ["a white mask", ring(WHITE, BLACK)],
  ["a white mask with a soft rim", (x, y) => grey(cover(x, y))],
  [
    "a white mask with the specks of a JPEG",
    ring(
      () => grain(252, 3),
      (x, y) => (depthAt(x, y) > -3 ? grain(3, 3) : BLACK),
    ),
  ],
  ["a white mask that touches the edge", (x, y) => (isBust(x, y) ? WHITE : BLACK), isBust],
  ["a mask of 0 and 1 that fills its edge", (x, y) => grey(+!isRing(x, y)), (x, y) => !isRing(x, y)],
  ["small labels", ring((x) => grey(1 + (x >> 3)), BLACK)],
  ["labels with 255 for a border", ring((x, y) => grey(depthAt(x, y) < 2 ? 255 : 1), BLACK)],
  ["a trimap with no 0", ring((x, y) => grey(depthAt(x, y) < 2 ? 3 : 1), grey(2))],
  ["labels in colour", ring((x) => (x < 30 ? [128, 0, 0, 255] : [0, 0, 128, 255]), BLACK)],
  [
    "a pale scan",
    ring(
      () => grain(180, 9),
      () => grain(240, 9),
    ),
  ],
  [
    "a dim scan",
    ring(
      () => grain(30, 9),
      () => grain(100, 9),
    ),
  ],
])("%s is read with no option and no warning", async (_, colorAt, isCheese = isRing) => {
  expect(await read(WIDTH, HEIGHT, colorAt)).toEqual({ ...paint(WIDTH, HEIGHT, isCheese), warnings: [] });
});

describe("a picture that shows no ground gets a warning, whose option reads it the other way:", () => {
  const isWide = (x, y) => y > 33 || (y > 28 && x < 30);
  test.each([
    ["a maze", (x, y) => (isWall(x, y) ? BLACK : WHITE), isWall, /dark pixels.* `invert` to/, { invert: true }],
    [
      "a pale maze",
      (x, y) => grey(isWall(x, y) ? 150 : 250),
      isWall,
      /`invert` and `threshold: 200`/,
      { invert: true, threshold: 200 },
    ],
    [
      "a tight crop",
      (x, y) => (isWide(x, y) ? WHITE : BLACK),
      isWide,
      /light pixels.* `threshold: 128`/,
      { threshold: 128 },
    ],
  ])("%s", async (_, colorAt, isCheese, message, options) => {
    const expected = paint(WIDTH, HEIGHT, isCheese);
    expect(await read(WIDTH, HEIGHT, colorAt)).toEqual({ ...expected, warnings: doubt(message) });
    const file = writePng({ ...expected, colorType: 6, pixel: colorAt });
    expect(gridFromPng(file, options)).toEqual({ ...paint(WIDTH, HEIGHT, (x, y) => !isCheese(x, y)), warnings: [] });
  });
});

test.each([
  [WHITE, 0, []],
  [CLEAR, 0, []],
  [YELLOW, 0, []],
  [BLACK, 0, doubt(/no cheese.*`threshold: 128`/)],
  [grey(1), 1, []],
])("a picture that is all %j is all %i", async (color, cell, warnings) => {
  expect(await read(7, 5, () => color)).toEqual({ ...paint(7, 5, () => cell), warnings });
});

test("any picture gives the same cells through each door, and one that varies is never empty in silence", async () => {
  const sample = fc.oneof(fc.constantFrom(0, 1, 127, 128, 254, 255), fc.nat(255));
  const color = fc.oneof(sample.map(grey), fc.tuple(sample, sample, sample, fc.oneof(fc.constant(255), sample)));
  const side = fc.integer({ min: 1, max: 14 });
  const property = fc.asyncProperty(
    grids(side),
    fc.array(color, { minLength: 3, maxLength: 3 }),
    async (grid, colors) => {
      const seen = new Set();
      const { data, warnings } = await read(grid.width, grid.height, (x, y) => {
        const color = colors[grid.data[y * grid.width + x] * (1 + (x & 1))];
        seen.add(String(color));
        return color;
      });
      expect(seen.size === 1 || data.includes(1) || warnings.length > 0).toBe(true);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 150 });
});

test("small labels of 16 bits are not rounded away", () => {
  const file = writePng({ width: WIDTH, height: HEIGHT, depth: 16, pixel: (x, y) => [isRing(x, y) ? 1 + x : 0] });
  expect(gridFromPng(file)).toEqual({ ...paint(WIDTH, HEIGHT, isRing), warnings: [] });
});

test("a PBM's 1 is cheese, with a warning only if most of its edge is, and no option is given", () => {
  for (const file of ["P1 3 3 111 101 000", Buffer.from("P4 3 3\n\xe0\xa0\x00", "latin1")]) {
    expect(parseGrid(file)).toMatchObject({
      data: Uint8Array.of(1, 1, 1, 1, 0, 1, 0, 0, 0),
      warnings: doubt(/`invert`/),
    });
    expect(parseGrid(file, { mask: true }).warnings).toEqual([]);
  }
  expect(parseGrid("P1 3 3 111 110 000").warnings).toEqual([]);
});

describe("a picture that is too large to hold", () => {
  const [width, height] = [8192, 4200];
  /** Its cheese and warnings, from memory and from a PNG. `bands` are [top, bottom, level], in the middle columns. */
  async function readLarge(ground, bands) {
    const filtered = new Uint8Array((width + 1) * height);
    const data = new Uint8Array(width * height).fill(ground);
    for (const [top, bottom, level] of bands) {
      for (let y = top; y < bottom; y++) data.fill(level, y * width + 4000, y * width + 4010);
    }
    for (let y = 0; y < height; y++) filtered.set(data.subarray(y * width, (y + 1) * width), y * (width + 1) + 1);
    const file = writePng({ width, height, alterCompressed: () => deflateSync(filtered, { level: 1 }) });
    const results = [melt({ width, height, channels: 1, data }), await meltPng(file)];
    expect(results[1]).toEqual(results[0]);
    return [results[0].melted.reduce((sum, cells) => sum + cells, 0), results[0].warnings];
  }

  test.each([
    [0, 1],
    [0, 255],
    [255, 240],
  ])("is judged from its first row that is not blank: on %i, %i", async (ground, level) => {
    expect(await readLarge(ground, [[4180, 4190, level]])).toEqual([100, []]);
  });

  test("keeps the rule of its first 2^24 pixels, in memory too", async () => {
    // Seen whole, these would be labels, and the grey would be cheese.
    expect(
      await readLarge(0, [
        [5, 15, 255],
        [2052, 2062, 60],
      ]),
    ).toEqual([100, []]);
    expect(
      await readLarge(0, [
        [5, 15, 255],
        [2042, 2052, 60],
      ]),
    ).toEqual([200, []]);
  });
});

test("a dot that the sample misses on a speckled ground is cheese, and the specks are not", () => {
  const data = new Uint8Array(500 * 500).map(() => (next() < 0.1 ? 254 : 255)).with(499 * 499, 0);
  const grid = gridFromImage({ width: 500, height: 500, data });
  expect([grid.data.indexOf(1), grid.data.lastIndexOf(1), grid.warnings]).toEqual([
    499 * 499,
    499 * 499,
    doubt(/little/),
  ]);
});
