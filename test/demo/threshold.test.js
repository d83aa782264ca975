import { expect, test } from "vitest";
import { findThreshold } from "../../demo/threshold.ts";

/** A pixel at each level from `first` to `last`, `times` over. */
const shade = (first, last, times) =>
  Array.from({ length: (last - first + 1) * times }, (_, i) => first + Math.floor(i / times));

test.each([
  ["two grainy shades", shade(185, 214, 10), shade(230, 255, 30)],
  ["a shade with a far darker speck", [130, ...shade(195, 205, 50)], shade(250, 255, 200)],
  ["two dark shades", shade(3, 20, 10), shade(41, 70, 10)],
  ["one dot a level below the paper", [254], shade(255, 255, 10_000)],
])("the threshold that is offered parts %s", async (_, ink, paper) => {
  const pixels = [...ink, ...paper];
  const darkerThan = (level) => pixels.filter((pixel) => pixel < level);
  expect(darkerThan(await findThreshold(async (level) => darkerThan(level).length / pixels.length))).toEqual(ink);
});
