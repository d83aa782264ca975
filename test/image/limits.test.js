// Each number in the default rule for pictures, with a picture on either side of it.
import { gridFromImage } from "cheese-melt";
import { describe, expect, test } from "vitest";
import { random, SEED } from "../support/grids.js";
import { BLACK, box, grey, imageOf, layers, TRANSPARENT, WHITE, YELLOW } from "../support/pictures.js";

const SIDE = 120;
const [BLUE, RED] = [
  [40, 60, 200, 255],
  [220, 30, 30, 255],
];
const next = random(SEED);
const grain = (level, by) => () => grey(level + Math.floor((2 * by + 1) * next()) - by);

/** Most pictures have this shape, and are asked about a pixel in it or in the `patch`. */
const [shape, patch] = [box(30, 30, 30), box(70, 70, 20)];
const [IN_SHAPE, IN_PATCH, OUTSIDE] = [
  [45, 45],
  [80, 80],
  [25, 95],
];
const frame = (thickness) => (x, y) => !box(thickness, thickness, SIDE - 2 * thickness)(x, y);
/** So much of the edge and of all within it, as a slice of a pie that starts at the middle of the top. */
const slice =
  (share, start = 0) =>
  (x, y) => {
    const [dx, dy] = [x - 59.5, y - 59.5];
    const along = Math.abs(dy) >= Math.abs(dx) ? (dy < 0 ? 0 : 4) - dx / dy : (dx > 0 ? 2 : 6) + dy / dx;
    return (along / 8 - start + 2) % 1 < share;
  };

const read = (colorAt) => gridFromImage(imageOf(SIDE, SIDE, colorAt));
const cellAt = ([x, y], colorAt) => read(colorAt).data[y * SIDE + x];
const warns = (colorAt) => read(colorAt).warnings.length;

describe("a sprite", () => {
  const holed = (paper, side) => layers(paper, [shape, RED], [box(70, 70, side), TRANSPARENT]);
  test("has 1 pixel in 500 transparent", () => {
    expect([4, 8].map((side) => cellAt(OUTSIDE, holed(BLUE, side)))).toEqual([0, 1]);
  });

  test.each([[WHITE], [BLACK]])("on a page of %j has 1 in 50", (paper) => {
    expect([12, 22].map((side) => cellAt(OUTSIDE, holed(paper, side)))).toEqual([0, 1]);
  });

  test("of one colour has any, wherever it is", () => {
    for (let y = 50; y < 56; y++) expect(cellAt(OUTSIDE, layers(WHITE, [box(9, y, 1), TRANSPARENT]))).toBe(1);
  });

  test("is not a page with a thin line on it, wherever that is", () => {
    for (let y = 50; y < 56; y++) {
      expect(cellAt(OUTSIDE, layers(WHITE, [box(0, 0, 2), TRANSPARENT], [box(9, y, 90, 1), BLACK]))).toBe(0);
    }
  });

  test("is cut at an alpha of 128, or at half the greatest if all is fainter", () => {
    const inked = (strong, weak) => layers(TRANSPARENT, [shape, [9, 9, 9, strong]], [patch, [9, 9, 9, weak]]);
    expect(
      [inked(130, 127), inked(255, 128), inked(100, 49), inked(100, 50)].map((at) => cellAt(IN_PATCH, at)),
    ).toEqual([0, 1, 0, 1]);
  });
});

test("small labels end at 31", () => {
  const around = (label) => layers(grey(label), [patch, BLACK]);
  expect([31, 32].map((label) => cellAt(OUTSIDE, around(label)))).toEqual([1, 0]);
});

describe("the background", () => {
  test("is the edge's commonest colour, where those within 24 count as one", () => {
    const edged = (apart) => layers(BLUE, [slice(0.3), grey(100)], [slice(0.6), grey(100 + apart)]);
    expect([20, 30].map((apart) => cellAt([5, 5], edged(apart)))).toEqual([1, 0]);
  });

  test("is found among the many colours of a noisy edge", () => {
    const noisy = layers(grain(160, 10), [slice(0.3), grain(60, 10)]);
    expect([cellAt([100, 20], noisy), cellAt(OUTSIDE, noisy)]).toEqual([1, 0]);
  });

  test("is white if a corner is, and a twentieth of the edge, unless it would be black", () => {
    const cropped = (color, share, start) => layers(color, [slice(share, start), WHITE]);
    const pictures = [
      cropped(YELLOW, 0.02, 0.115),
      cropped(YELLOW, 0.09, 0.08),
      cropped(YELLOW, 0.09, 0.2),
      cropped(BLACK, 0.2, 0.08),
    ];
    expect(pictures.map((at) => cellAt(OUTSIDE, at))).toEqual([0, 1, 0, 0]);
  });

  test("is black around a white shape only while white has less than half of the edge", () => {
    const beside = (share) => layers(BLACK, [slice(share), grain(243, 12)]);
    expect([0.4, 0.6].map((share) => cellAt([100, 20], beside(share)))).toEqual([1, 0]);
  });

  test("is white within a black wall, however little of that there is, but not within another frame", () => {
    const walled = (wall) => layers(YELLOW, [frame(2), wall], [slice(0.15), WHITE]);
    expect([BLACK, BLUE].map((wall) => cellAt(OUTSIDE, walled(wall)))).toEqual([1, 0]);
  });

  test("is the 0 of a mask, though a dark label has more of the edge", () => {
    expect(cellAt(OUTSIDE, layers(grey(9), [shape, WHITE], [slice(0.2), BLACK]))).toBe(1);
  });

  test("is inside a frame of up to an eighth of the side", () => {
    const framed = (thickness) => layers(WHITE, [frame(thickness), BLUE], [shape, RED]);
    expect([14, 20].map((thickness) => cellAt([0, 0], framed(thickness)))).toEqual([1, 0]);
  });

  test("is not inside a white frame, which is a margin", () => {
    const margin = layers(BLUE, [frame(3), WHITE], [shape, RED]);
    expect([cellAt(OUTSIDE, margin), warns(margin)]).toEqual([1, 0]);
  });

  test("is inside a frame only if that has few gaps", () => {
    const gapped = (share) => layers(YELLOW, [slice(share), YELLOW], [frame(3), BLUE], [shape, RED]);
    expect([0.08, 0.24].map((share) => cellAt(OUTSIDE, gapped(share)))).toEqual([0, 1]);
  });

  test("is inside a frame only if that ends all at once", () => {
    const ending = (share) => layers(YELLOW, [frame(3), BLUE], [slice(share), BLUE], [shape, RED]);
    expect([0.3, 0.55].map((share) => warns(ending(share)))).toEqual([1, 0]);
  });

  test("is a border of one colour around one other, but not with a way in or a third colour", () => {
    const bordered = layers(WHITE, [frame(1), BLACK]);
    const pictures = [
      bordered,
      layers(bordered, [box(0, 61, 1), WHITE]),
      layers(bordered, [box(61, 0, 1), WHITE]),
      layers(bordered, [shape, RED]),
    ];
    expect(pictures.map((at) => cellAt(OUTSIDE, at))).toEqual([1, 0, 0, 0]);
  });
});

describe("the tolerance", () => {
  /** A line is too thin to be an area. */
  const line = box(80, 70, 1, 20);
  const lined = (strong, weak) => layers(WHITE, [shape, strong], [line, weak]);

  test("is half the strongest contrast", () => {
    expect([128, 127].map((level) => cellAt(IN_PATCH, lined(BLACK, grey(level))))).toEqual([0, 1]);
  });

  test("is a third of it in a picture with colour", () => {
    expect([171, 170].map((level) => cellAt(IN_PATCH, lined([255, 0, 0, 255], grey(level))))).toEqual([0, 1]);
  });

  test("leaves out the strongest fiftieth", () => {
    const specked = (length) => layers(lined(grey(155), grey(200)), [box(100, 10, 1, length), BLACK]);
    expect([8, 45].map((length) => cellAt(IN_PATCH, specked(length)))).toEqual([1, 0]);
  });

  test("is lower for a paler area, but not for a tint", () => {
    const filled = (level) => layers(WHITE, [shape, BLACK], [patch, grey(level)]);
    expect([232, 231].map((level) => cellAt(IN_PATCH, filled(level)))).toEqual([0, 1]);
  });

  test("begins at three fifths of that area's contrast", () => {
    const beside = (level) => layers(lined(BLACK, grey(level)), [box(30, 70, 30), grey(155)]);
    expect([196, 195].map((level) => cellAt(IN_PATCH, beside(level)))).toEqual([0, 1]);
  });

  test("takes an area to be even within a quarter", () => {
    const striped = (other) => layers(WHITE, [shape, BLACK], [patch, (x) => grey(255 - (x % 2 ? 100 : other))]);
    expect([68, 82].map((other) => cellAt([81, 80], striped(other)))).toEqual([0, 1]);
  });

  test("takes a band for an area if a third of it is even", () => {
    const beside = (columns) =>
      layers(
        WHITE,
        [shape, BLACK],
        [patch, grey(175)],
        [(x, y) => x % 2 === 0 && box(20, 92, 2 * columns, 20)(x, y), grey(175)],
        [(x, y) => x % 2 === 0 && box(20, 5, 2 * columns, 20)(x, y), grey(175)],
      );
    expect([28, 5].map((columns) => cellAt(IN_PATCH, beside(columns)))).toEqual([0, 1]);
  });

  test("judges an area together with the levels up to half as strong again", () => {
    const hatched = (level) =>
      layers(
        WHITE,
        [shape, BLACK],
        [box(75, 75, 10), grey(205)],
        [(x, y) => x % 2 === 0 && box(20, 92, 80, 20)(x, y), grey(255 - level)],
      );
    expect([68, 90].map((level) => cellAt(IN_PATCH, hatched(level)))).toEqual([0, 1]);
  });

  test("takes no shadow for an area", () => {
    const shadow = (x, y) => grey(255 - Math.min(110, 200 * Math.exp(-Math.hypot(x - 60, y - 60) / 16)));
    expect(cellAt([60, 78], layers(shadow, [box(48, 48, 24), BLACK]))).toBe(0);
  });

  test("takes nothing within twice the noise for an area", () => {
    const noisy = (level) =>
      layers((x, y) => grey(200 + 20 * (((x + 2 * y) % 3) - 1)), [shape, BLACK], [box(65, 65, 45), grey(200 - level)]);
    expect([36, 60].map((level) => cellAt(IN_PATCH, noisy(level)))).toEqual([0, 1]);
  });

  test("is 0 on black, if half of the faint pixels are flat", () => {
    const labelled = (rows) =>
      layers(BLACK, [shape, WHITE], [patch, grey(5)], [(x, y) => x % 2 === 0 && box(20, 92, 80, rows)(x, y), grey(7)]);
    expect([20, 3].map((rows) => cellAt(IN_PATCH, labelled(rows)))).toEqual([0, 1]);
  });

  /** A page with so much noise, and a ramp of every contrast up to the `strongest`. */
  const ramped = (noise, strongest) =>
    layers(
      (x, y) => grey(150 + noise * (((x + 2 * y) % 3) - 1)),
      [box(10, 30, 100, 9), (x) => grey(150 - Math.min(strongest, x - 9))],
    );

  /** The same with a ramp that is one pixel thick, and so has no area. */
  const specked = (noise, strongest) =>
    layers(ramped(noise, 0), [(x, y) => y === 35 && x > 9, (x) => grey(150 - Math.min(strongest, x - 9))]);

  test("leaves no cheese, and warns, where nothing is five times as strong as the noise", () => {
    const pictures = [specked(3, 12), specked(3, 20)];
    expect(pictures.map((at) => [cellAt([109, 35], at), warns(at)])).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  test("takes no contrast past 72 for noise", () => {
    expect([60, 85].map((level) => cellAt([109, 35], specked(20, level)))).toEqual([0, 1]);
  });

  test("takes no strong shape on the edge for noise", () => {
    expect(cellAt(IN_PATCH, layers(WHITE, [patch, grey(200)], [slice(0.35, 0.6), BLUE]))).toBe(1);
  });

  test.each([221, 240])("takes no shape of grey %i for noise, though it has much of the edge", (level) => {
    const depth = (x, y) => Math.max(0, Math.min(1, 63 - Math.hypot(x - 59.5, y - 59.5)));
    expect(cellAt(IN_SHAPE, (x, y) => grey(255 - (255 - level) * depth(x, y)))).toBe(1);
  });

  test("takes nothing for noise that is well apart from it", () => {
    expect(cellAt(IN_SHAPE, layers(ramped(4, 4), [box(30, 42, 20), grey(140)]))).toBe(1);
  });
});

describe("a warning is given", () => {
  test("if half the edge is cheese", () => {
    const split = (share) => layers(BLUE, [slice(share / 2), RED], [slice(share), YELLOW]);
    expect([0.42, 0.58].map((share) => warns(split(share)))).toEqual([0, 1]);
  });

  test("if black and white each have a quarter of it", () => {
    for (const [most, rest] of [
      [WHITE, BLACK],
      [BLACK, WHITE],
    ]) {
      expect([0.19, 0.31].map((share) => warns(layers(most, [slice(share), rest])))).toEqual([0, 1]);
    }
  });
});

test.each([
  [1, 9],
  [9, 1],
  [2, 700],
  [700, 3],
  [4, 4],
])("a picture of %i × %i is read like any other", (width, height) => {
  const isDot = box(width >> 1, height >> 1, 1);
  for (const [air, cheese] of [
    [WHITE, BLACK],
    [BLACK, WHITE],
    [BLACK, grey(1)],
    [BLUE, RED],
  ]) {
    const { data, warnings } = gridFromImage(imageOf(width, height, layers(air, [isDot, cheese])));
    const at = (height >> 1) * width + (width >> 1);
    expect([data.indexOf(1), data.lastIndexOf(1), warnings]).toEqual([at, at, []]);
  }
});
