// NumPy's .npy files.
import { melt, parseGrid } from "cheese-melt";
import fc from "fast-check";
import { expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { asNpy } from "../support/forms.js";
import { aroundTileEdges, drawn, grids, SEED } from "../support/grids.js";

const encoder = (air, cheese, littleEndian) => (cell) => {
  const bytes = Buffer.from(cell ? cheese : air, "hex");
  return littleEndian ? bytes.reverse() : bytes;
};

// Each value is written highest byte first. For floats, air is minus zero.
test.each([
  ["b1", "00", "01"],
  ["i1", "00", "7f"],
  ["u1", "00", "80"],
  ["u2", "0000", "8000"],
  ["i4", "00000000", "00000080"],
  ["u8", "0000000000000000", "8000000000000100"],
  ["i8", "0000000000000000", "0000000080000000"],
  ["f2", "8000", "3c00"],
  ["f2", "0000", "7c00"],
  ["f4", "80000000", "40000000"],
  ["f8", "8000000000000000", "7ff0000000000000"],
])("%s is read in either byte order and either axis order", (kind, air, cheese) => {
  const property = fc.property(
    grids(aroundTileEdges),
    fc.boolean(),
    fc.boolean(),
    fc.constantFrom(1, 2, 3),
    (grid, little, byColumn, version) => {
      const file = asNpy(grid, {
        type: (little ? "<" : ">") + kind,
        byColumn,
        version,
        encode: encoder(air, cheese, little),
      });
      expect(parseGrid(file)).toEqual({ ...grid, warnings: [] });
      expect(melt(file, { times: true })).toEqual(melt(grid, { times: true }));
    },
  );
  fc.assert(property, { seed: SEED, numRuns: 20 });
});

const grid = drawn("..#", "...");

test.each([
  ...["(1, 2, 3)", "(2, 3, 1)", "(1, 2, 1, 3, 1)"].flatMap((shape) => [{ shape }, { shape, byColumn: true }]),
  ...["?", "|?", "B", "b", "uint8"].map((type) => ({ type })),
  { type: ">f", encode: encoder("80000000", "3f800000") },
])("a header with %j is read, with or without a space before each colon", (form) => {
  const file = asNpy(grid, form);
  const spaced = Buffer.from(file.toString("latin1").replaceAll("': ", "' :"), "latin1");
  for (const each of [file, spaced]) expect(parseGrid(each)).toEqual({ ...grid, warnings: [] });
});

test.each([
  [
    /^the value at \[0,2\] is NaN/,
    asNpy(grid, { type: ">f8", byColumn: true, encode: encoder("0".repeat(16), "fff0000000000001") }),
  ],
  [/NaN/, asNpy(grid, { type: ">f2", encode: encoder("0000", "7e00") })],
  [/shape \(1, 2, 2, 3\)/, asNpy(grid, { shape: "(1, 2, 2, 3)" })],
  [/shape \(6,\)/, asNpy(grid, { shape: "(6,)" })],
  [/type "l"/, asNpy(grid, { type: "l" })],
  [/shape \(0, 3\)/, asNpy(grid, { shape: "(0, 3)" })],
  [/type "<c8"/, asNpy(grid, { type: "<c8" })],
  [/cut short: it has 1 of its 2 rows/, asNpy(grid).subarray(0, -1)],
  [/header/, asNpy(grid).subarray(0, 30)],
])("refuses with %s", (message, file) => {
  expect(errorOf(() => melt(file))).toMatchObject(refusal("BAD_INPUT", message));
});

test("a size past the limit is refused from the header, and a second array is warned of", () => {
  expect(errorOf(() => melt(asNpy(grid, { shape: "(65536, 1)" })))).toMatchObject(refusal("TOO_LARGE", /height/));
  expect(melt(Buffer.concat([asNpy(grid), asNpy(grid)])).warnings).toEqual([
    { message: expect.stringMatching(/after the array/) },
  ]);
});
