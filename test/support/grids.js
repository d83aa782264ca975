import fc from "fast-check";

export const SEED = 2638;

export function paint(width, height, isCheese) {
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data[y * width + x] = +isCheese(x, y);
  return { width, height, data };
}

/** A grid from a drawing, with # for cheese. */
export function drawn(...rows) {
  return paint(rows[0].length, rows.length, (x, y) => rows[y][x] === "#");
}

export function rowsOf({ width, height, data }) {
  return Array.from({ length: height }, (_, y) => [...data.subarray(y * width, (y + 1) * width)]);
}

/** The cells as text, such as "011/100". */
export function shape(grid) {
  return rowsOf(grid)
    .map((row) => row.join(""))
    .join("/");
}

export function random(seed) {
  let state = (seed % 2147483646) + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** Noise with boxes of cheese and air over it, so that there are walls, holes and corridors at every scale. */
export function grids(widths, heights = widths) {
  const density = fc.constantFrom(0, 0.1, 0.3, 0.42, 0.5, 0.6, 0.7, 0.9, 0.98, 1);
  return fc.tuple(widths, heights, density, fc.nat(12), fc.nat()).map(([width, height, share, boxes, seed]) => {
    const next = random(seed);
    const below = (limit) => Math.floor(next() * limit);
    const grid = paint(width, height, () => next() < share);
    for (let box = 0; box < boxes; box++) {
      const [left, top, value] = [below(width), below(height), below(2)];
      const right = left + 1 + below(next() < 0.3 ? Math.min(2, width - left) : width - left);
      const bottom = top + 1 + below(next() < 0.3 ? Math.min(2, height - top) : height - top);
      for (let y = top; y < bottom; y++) grid.data.fill(value, y * width + left, y * width + right);
    }
    return grid;
  });
}

export const aroundTileEdges = fc.oneof(fc.constantFrom(1, 2, 15, 16, 17, 31, 32, 33), fc.integer({ min: 1, max: 50 }));

/** Whether two typed arrays are equal. `toEqual` takes seconds on large ones. */
export function same(a, b) {
  const bytes = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
  return a.constructor === b.constructor && bytes(a).equals(bytes(b));
}
