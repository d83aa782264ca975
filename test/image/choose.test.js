// The default for pictures: each kind, through each door.
import { gridFromImage, parseGrid } from "cheese-melt";
import { gridFromPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grids, paint, random, SEED, same } from "../support/grids.js";
import {
  adviceOf,
  BLACK,
  box,
  grey,
  imageOf,
  layers,
  TRANSPARENT,
  throughEveryDoor,
  WHITE,
  YELLOW,
} from "../support/pictures.js";
import { writePng } from "../support/png.js";

const [WIDTH, HEIGHT] = [60, 50];
const next = random(SEED);
const grain = (level, by) => grey(level + Math.floor((2 * by + 1) * next()) - by);

/** How far a pixel is within a ring, which has a hole. */
const depthAt = (x, y) => 8 - Math.abs(Math.hypot(x - 30, y - 25) - 12);
const isRing = (x, y) => depthAt(x, y) > 0;
const ring = (inside, background) => layers(background, [isRing, inside]);
/** From 0 to 255, with a soft rim that passes 128 where the ring begins. */
const cover = (x, y) => Math.max(0, Math.min(255, Math.ceil(127 + 128 * depthAt(x, y))));
const outlined = (x, y) => (depthAt(x, y) < 2 ? BLACK : YELLOW);
const isCorner = (x, y) => x % (WIDTH - 2) < 2 && y % (HEIGHT - 2) < 2;
const isDisc = (x, y) => Math.hypot(x - 30, y - 25) < 20;
const isBevel = (x, y) => Math.min(x, WIDTH - 1 - x) + Math.min(y, HEIGHT - 1 - y) < 6;
const isBust = (x, y) => y > 20 && x > 10 && x < 50;
const isWall = (x, y) => x % (WIDTH - 1) === 0 || y % (HEIGHT - 1) === 0 || (x % 3 === 0 && (x + y) % 6 > 0);

const doubt = (pattern) => [{ code: "NO_GROUND", message: expect.stringMatching(pattern) }];

test.each([
  ["black on white", ring(BLACK, WHITE)],
  ["black on white with a soft rim", (x, y) => grey(255 - cover(x, y))],
  ["black on white with a stray transparent pixel", (x, y) => (x + y === 0 ? TRANSPARENT : ring(BLACK, WHITE)(x, y))],
  ["black lines around a pale fill", layers(WHITE, [isRing, BLACK], [isDisc, grey(200)]), isDisc],
  ["black on a page that fades to cream", ring(BLACK, (_, y) => [255 - (y >> 1), 255 - (y >> 1), 255 - y, 255])],
  ["an outlined cheese on a grainy page", ring(outlined, () => grain(245, 8))],
  [
    "a pale cheese cropped tightly on white",
    layers(YELLOW, [isBevel, WHITE]),
    (x, y) => !isBevel(x, y),
    doubt(/#ffffff/),
  ],
  ["a mask whose transparent corners hide a colour", layers(ring(WHITE, BLACK), [isCorner, [76, 105, 113, 0]])],
  ["labels 50, 100 and 250", ring((x) => grey([50, 100, 250][Math.floor(x / 20)]), BLACK)],
  ["a robot's map", layers(grey(205), [isRing, BLACK], [isDisc, grey(254)])],
  [
    "black on a white page with transparent corners",
    (x, y) => (isCorner(x, y) ? TRANSPARENT : ring(BLACK, WHITE)(x, y)),
  ],
  [
    "a black dot on a tinted panel",
    (x, y) => grey(x === 8 && y === 6 ? 0 : x > 5 && x < 55 && y > 5 && y < 45 ? 235 : 255),
    (x, y) => x === 8 && y === 6,
  ],
  [
    "a dark photograph",
    ring(
      () => grain(45, 3),
      () => grain(4, 4),
    ),
  ],
  [
    "a faint shape in faint grain",
    ring(
      () => grain(220, 2),
      () => grain(240, 2),
    ),
  ],
  ["black on a transparent background with a soft rim", (x, y) => [0, 0, 0, cover(x, y)]],
  ["faint ink on a transparent background", ring([0, 0, 0, 90], TRANSPARENT)],
  ["a white icon on a transparent background", ring(WHITE, [255, 255, 255, 0])],
  ["an outlined sprite", ring(outlined, TRANSPARENT)],
  ["a cut-out with a halo", ring(YELLOW, [90, 90, 90, 30])],
  ["a tight sprite", (x, y) => (isCorner(x, y) ? TRANSPARENT : WHITE), (x, y) => !isCorner(x, y)],
  ["yellow on white", ring(YELLOW, WHITE)],
  ["outlined yellow on white", ring(outlined, WHITE)],
  ["yellow on a key colour", ring(outlined, [255, 0, 255, 255])],
  [
    "yellow on a background with the specks of a JPEG",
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
])("%s is read with no option", async (_, colorAt, isCheese = isRing, warnings = []) => {
  expect(await throughEveryDoor(WIDTH, HEIGHT, colorAt)).toEqual({ ...paint(WIDTH, HEIGHT, isCheese), warnings });
});

describe("a picture whose background is in doubt gets a warning, whose options read it the other way:", () => {
  const isWayIn = (x, y) => x === 0 && y === 25;
  const isMaze = (x, y) => isWall(x, y) && !isWayIn(x, y);
  const isWide = (x, y) => y > 33 || (y > 28 && x < 30);
  const isBlock = (x, y) => box(1, 1, WIDTH - 2, HEIGHT - 2)(x, y) && !isRing(x, y);
  const isLargeMaze = (x, y) => (x % 14 < 4 || y % 23 < 4) && !box(0, 6, 4, 8)(x, y);
  test.each([
    ["a maze", WHITE, BLACK, isMaze, "#ffffff"],
    ["a maze that is drawn large", WHITE, BLACK, isLargeMaze, "#ffffff"],
    ["a pale maze", grey(250), grey(150), isMaze, "#fafafa"],
    ["a tight crop", BLACK, WHITE, isWide, "#000000"],
    ["a block in a border of air", BLACK, WHITE, isBlock, "#000000"],
    ["a grey label that fills most of the edge", grey(100), BLACK, layers(false, [isBlock, true]), "#646464"],
  ])("%s", async (_, air, cheese, isCheese, background) => {
    const colorAt = layers(air, [isCheese, cheese]);
    const grid = await throughEveryDoor(WIDTH, HEIGHT, colorAt);
    expect(grid).toEqual({ ...paint(WIDTH, HEIGHT, isCheese), warnings: doubt(`${background} was taken`) });
    expect(gridFromImage(imageOf(WIDTH, HEIGHT, colorAt), adviceOf(grid.warnings[0]))).toEqual({
      ...paint(WIDTH, HEIGHT, (x, y) => !isCheese(x, y)),
      warnings: [],
    });
  });

  test("grey labels on black, one of which has most of the edge", () => {
    const isLarge = (x, y) => y < 6 || x < 4 || (y > 43 && x < 20);
    const image = imageOf(WIDTH, HEIGHT, layers(BLACK, [isLarge, WHITE], [isRing, (x) => grey(x < 30 ? 30 : 90)]));
    const [warning] = gridFromImage(image).warnings;
    expect(gridFromImage(image, adviceOf(warning)).data).toEqual(gridFromImage(image, { mask: true }).data);
  });

  test("a blank page with grain", async () => {
    const image = imageOf(WIDTH, HEIGHT, () => grain(240, 6));
    const { data, warnings } = gridFromImage(image);
    expect([data.includes(1), warnings]).toEqual([false, doubt(/nothing stands out/)]);
    expect(gridFromImage(image, adviceOf(warnings[0])).data).toContain(1);
  });
});

test.each([
  [WHITE, 0, []],
  [TRANSPARENT, 0, []],
  [YELLOW, 0, []],
  [BLACK, 0, []],
  [grey(2), 0, []],
  [grey(1), 1, []],
])("a picture that is all %j is all %i", async (color, cell, warnings) => {
  expect(await throughEveryDoor(7, 5, () => color)).toEqual({ ...paint(7, 5, () => cell), warnings });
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
      const { data, warnings } = await throughEveryDoor(grid.width, grid.height, (x, y) => {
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

test.each([
  [1, 2],
  [2, 1],
  [1, 257],
  [1000, 1001],
])("labels of 16 bits with no 0 are told apart: %i around %i", (air, cheese) => {
  const file = writePng({ width: WIDTH, height: HEIGHT, depth: 16, pixel: (x, y) => [isRing(x, y) ? cheese : air] });
  const text = `P2 ${WIDTH} ${HEIGHT} 65535 ${[...paint(WIDTH, HEIGHT, isRing).data].map((cell) => (cell ? cheese : air)).join(" ")}`;
  for (const grid of [gridFromPng(file), parseGrid(text)])
    expect(grid).toEqual({ ...paint(WIDTH, HEIGHT, isRing), warnings: [] });
});

test.each([0, 1])("in a palette of one transparent colour and one opaque, the opaque is cheese: all %i", (index) => {
  const form = { colorType: 3, depth: 1, palette: [0, 0, 0, 255, 255, 255], transparent: [0] };
  const expected = { ...paint(9, 4, () => index), warnings: [] };
  expect(gridFromPng(writePng({ ...form, width: 9, height: 4, pixel: () => [index] }))).toEqual(expected);
  expect(gridFromImage({ ...expected, palette: [TRANSPARENT, WHITE] })).toEqual(expected);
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

test.each([
  ["white", 255, 254, 0],
  ["black", 0, 3, 255],
])("a dot on speckled %s is cheese wherever it is, and the specks are not", (_, paper, speck, dot) => {
  const speckled = new Uint8Array(300 * 300).map(() => (next() < 0.1 ? speck : paper));
  for (let at = 1000; at < 89_000; at += 8837) {
    const { data, warnings } = gridFromImage({ width: 300, height: 300, data: speckled.with(at, dot) });
    expect([data.indexOf(1), data.lastIndexOf(1), warnings]).toEqual([at, at, []]);
  }
});

describe("the reading of a drawn shape", () => {
  const looks = fc.constantFrom(
    [WHITE, BLACK, BLACK],
    [WHITE, BLACK, YELLOW],
    [WHITE, BLACK, grey(190)],
    [
      [250, 240, 200, 255],
      [90, 40, 0, 255],
      [230, 160, 30, 255],
    ],
    [BLACK, WHITE, WHITE],
    [BLACK, grey(250), grey(50)],
    [[255, 0, 255, 255], BLACK, YELLOW],
    [TRANSPARENT, BLACK, YELLOW],
  );
  const side = fc.integer({ min: 60, max: 300 });
  /** An outlined oval, off the middle of a page whose corners may be transparent. */
  const drawings = fc
    .tuple(side, side, looks, fc.boolean(), fc.nat())
    .map(([width, height, [paper, line, fill], isRounded, seed]) => {
      const next = random(seed);
      next();
      const [cx, cy, radius] = [0.45 + next() / 10, 0.45 + next() / 10, 0.15 + next() / 7];
      const within = (share) => (x, y) => Math.hypot(x / width - cx, y / height - cy) < share * radius;
      const isCut = (x, y) =>
        isRounded && paper[0] === paper[1] && Math.min(x, width - 1 - x) + Math.min(y, height - 1 - y) < 3;
      return {
        width,
        height,
        next,
        isCheese: within(1),
        colorAt: layers(paper, [isCut, TRANSPARENT], [within(0.8), fill], [within(1), line]),
      };
    });
  const holds = (check) => fc.assert(fc.property(drawings, check), { seed: SEED, numRuns: 60 });
  function expectShape({ width, height }, colorAt, isCheese, exceptAt = -1) {
    const { data, warnings } = gridFromImage(imageOf(width, height, colorAt));
    const expected = paint(width, height, isCheese).data;
    expected[exceptAt] = data[exceptAt];
    expect([same(data, expected), warnings]).toEqual([true, []]);
  }

  test("does not turn on one pixel", () => {
    holds((drawing) => {
      const { width, height, next, colorAt, isCheese } = drawing;
      // A quarter of them are on the edge, and some in a corner.
      const [x, y] = [width, height].map((length) => Math.max(0, Math.floor((1.2 * next() - 0.2) * length)));
      const odd = [0, 0, 0, 0].map(() => [0, 255, 256 * next()][Math.floor(3 * next())]);
      expectShape(drawing, layers(colorAt, [box(x, y, 1), odd]), isCheese, y * width + x);
    });
  });

  test("is the same when it is flipped", () => {
    holds((drawing) => {
      const { width, height, colorAt, isCheese } = drawing;
      for (const flip of [(at) => (x, y) => at(width - 1 - x, y), (at) => (x, y) => at(x, height - 1 - y)]) {
        expectShape(drawing, flip(colorAt), flip(isCheese));
      }
    });
  });

  test("is the same whatever its transparent pixels hide", () => {
    holds((drawing) => {
      const { next, colorAt, isCheese } = drawing;
      const hidden = () => [256 * next(), 256 * next(), 256 * next(), 0];
      expectShape(drawing, layers(colorAt, [(x, y) => colorAt(x, y)[3] === 0, hidden]), isCheese);
    });
  });
});
