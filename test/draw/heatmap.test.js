import { heatmapPixels, melt } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { heatColor, heatmapPng } from "cheese-melt/png";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { drawn, paint, same } from "../support/grids.js";

describe("heatmapPng", () => {
  test("leaves air transparent, spans the scale, and scales a small grid up", () => {
    const png = decode(heatmapPng(melt(drawn("###.", "###.", "###."), { times: true })), { checkCrc: true });
    const colorAt = (x, y) => png.palette[png.data[y * png.width + x]];
    expect([png.width, png.height]).toEqual([512, 384]);
    expect([colorAt(127, 127), colorAt(128, 127), colorAt(128, 128)]).toEqual(
      [0, 0.5, 1].map((at) => [...heatColor(at), 255]),
    );
    expect(colorAt(384, 0)[3]).toBe(0);
  });

  test("of a large grid has a pixel for each cell, even with no cheese", () => {
    const png = decode(
      heatmapPng(
        melt(
          paint(600, 2, () => false),
          { times: true },
        ),
      ),
    );
    expect([png.width, png.height, png.data.some((index) => png.palette[index][3] > 0)]).toEqual([600, 2, false]);
  });

  test("has a scale whose CIE lightness rises evenly", () => {
    const lightness = (color) => {
      const [r, g, b] = color.map((value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4));
      return 116 * Math.cbrt(0.2126 * r + 0.7152 * g + 0.0722 * b) - 16;
    };
    const steps = Array.from(
      { length: 10 },
      (_, i) => lightness(heatColor((i + 1) / 10)) - lightness(heatColor(i / 10)),
    );
    expect(Math.min(...steps) / Math.max(...steps)).toBeGreaterThan(0.8);
  });
});

describe("heatmapPixels", () => {
  const result = melt(generateGrid("swiss", { width: 601, height: 70 }), { times: true, overview: true });

  test("has the colours of heatmapPng, with air transparent", () => {
    const { data, palette } = decode(heatmapPng(result));
    const expected = Uint8ClampedArray.from([...data].flatMap((shade) => (shade ? palette[shade] : [0, 0, 0, 0])));
    const pixels = heatmapPixels(result);
    expect([pixels.width, pixels.height, same(pixels.data, expected)]).toEqual([601, 70, true]);
  });

  test("fills an array at any offset, and nothing around it", () => {
    const around = new Uint8ClampedArray(4 * 601 * 70 + 2).fill(9);
    const into = around.subarray(1, -1);
    expect(heatmapPixels(result, into).data).toBe(into);
    expect([around[0], same(into, heatmapPixels(result).data), around.at(-1)]).toEqual([9, true, 9]);
  });

  test("leaves transparent a cell past the hours that it is given, whatever it drew before", () => {
    const drawUpTo = (hours) => heatmapPixels({ width: 2, height: 1, hours, times: Uint16Array.of(1, 9) }).data;
    expect([...drawUpTo(9).subarray(4)]).toEqual([...heatColor(1), 255]);
    expect([...drawUpTo(2).subarray(4)]).toEqual([0, 0, 0, 0]);
  });

  test("draws an overview, alone or in a result with no times", () => {
    expect(heatmapPixels(result.overview)).toMatchObject({ width: 38, height: 5 });
    expect(heatmapPixels({ ...result, times: undefined })).toEqual(heatmapPixels(result.overview));
  });

  test.each([
    [() => heatmapPixels(melt([[1]])), "BAD_GRID", /times: true/],
    [() => heatmapPixels({ ...result, hours: undefined }), "BAD_GRID", /hours/],
    [() => heatmapPixels(result, new Uint8Array(4 * 601 * 70)), "BAD_OPTION", /Uint8ClampedArray/],
    [() => heatmapPixels(result, new Uint8ClampedArray(4)), "BAD_OPTION", /168280, not 4/],
  ])("refuses call %#", (call, code, message) => {
    expect(errorOf(call)).toMatchObject(refusal(code, message));
  });
});
