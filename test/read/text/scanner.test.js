// The scanner only saves time, so turning it off must change nothing. These tests run the source, to reach it.
// For a longer run: FUZZ_RUNS=100000 FUZZ_SEED=7 npx vitest run scanner --testTimeout 0
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { withKernel } from "../../../build/modules/core/kernel.js";
import { CheeseError } from "../../../src/base/errors.ts";
import { finish } from "../../../src/base/steps.ts";
import { readFile } from "../../../src/read/file.ts";
import { Input } from "../../../src/read/input.ts";
import { chunkSizes, filesOf, untidyTextsOf } from "../../support/forms.js";
import { grids, SEED } from "../../support/grids.js";

const scanner = vi.hoisted(() => ({ isOn: true, rows: 0 }));

vi.mock("../../../src/read/text/scanner.ts", async (original) => {
  const { scan } = await original();
  return {
    *scan(reading, dialect) {
      const before = reading.table.rows;
      if (scanner.isOn) yield* scan(reading, dialect);
      scanner.rows += reading.table.rows - before;
    },
  };
});

const numRuns = Number(process.env.FUZZ_RUNS ?? 2500);
const seed = Number(process.env.FUZZ_SEED ?? SEED);

/** The scanner runs on the kernel's matcher if the sink lends one, and otherwise on its twin in JavaScript. */
const MATCHERS = ["JavaScript", "the kernel"];

/** The rows that a file gives, and then its warnings or its error. With no matcher, the scanner is off. */
function outcome(file, { matcher, sizes = [Infinity], limit }) {
  Object.assign(scanner, { isOn: matcher !== undefined, rows: 0 });
  if (matcher !== "the kernel") return readInto({ limit, open() {}, push() {}, pushBits() {} }, file, sizes);
  return withKernel(limit, (kernel) => readInto(kernel, file, sizes));
}

function readInto(sink, file, sizes) {
  const bytes = Buffer.from(file);
  let [at, turn] = [0, 0];
  const input = new Input(function* () {
    yield;
    const from = at;
    at += sizes[turn++ % sizes.length];
    return from < bytes.length ? bytes.subarray(from, at) : undefined;
  });
  const rows = [];
  const noting = (method) => (cells) => {
    rows.push(cells.join(""));
    sink[method](cells);
  };
  const { limit, simd } = sink;
  const watched = { limit, simd, open: sink.open.bind(sink), push: noting("push"), pushBits: noting("pushBits") };
  try {
    return { rows, warnings: finish(readFile(input, watched, {})) };
  } catch (error) {
    if (!(error instanceof CheeseError)) throw error;
    return { rows, code: error.code, message: error.message };
  }
}

function expectAgreement(file, options) {
  const parsed = outcome(file, { limit: options.limit });
  for (const matcher of MATCHERS) expect(outcome(file, { ...options, matcher }), matcher).toEqual(parsed);
}

test("with the scanner off or on either matcher, every text gives the same cells, warnings and errors", () => {
  // The kernel takes many cells at a step, so some rows are longer than its steps.
  const widths = fc.oneof({ arbitrary: fc.integer({ min: 1, max: 6 }), weight: 4 }, fc.integer({ min: 7, max: 40 }));
  const small = grids(widths, fc.integer({ min: 1, max: 7 }));
  const clean = filesOf(small).map(({ file }) => file);
  const files = fc.oneof({ arbitrary: untidyTextsOf(small), weight: 9 }, { arbitrary: clean, weight: 1 });
  const property = fc.property(files, fc.option(chunkSizes, { nil: undefined }), (file, sizes) =>
    expectAgreement(file, { sizes }),
  );
  fc.assert(property, { seed, numRuns });
});

test.each([
  ["lines", "0 1 0 # a\n".repeat(9)],
  ["brackets", "[0, 1, 0],\n".repeat(9)],
])("they agree on where a grid in %s passes a limit", (_, text) => {
  const limit = { cells: 2 ** 4, of: "this test", cure: "" };
  expect(outcome(text, { limit }).code).toBe("TOO_LARGE");
  expectAgreement(text, { limit });
});

test.each([
  ["a row in a comment", "[[0,1,0],", "# [1, 1, 1],\n[1,1,0]]", ["010", "110"]],
  ["an indented row", "[0,1,0]\n[0,1,0]\n", "[1,1,0]", ["010", "010", "110"]],
])("they agree on %s where the parser's part of a line ends", (_, before, after, rows) => {
  for (let blanks = 4075; blanks < 4100; blanks++) {
    const text = before + " ".repeat(blanks) + after;
    for (const matcher of [...MATCHERS, undefined]) expect(outcome(text, { matcher })).toEqual({ rows, warnings: [] });
  }
});

test.each([
  ["lines", "", (y) => `0 1 0 # row ${y}\n`, ""],
  ["lines whose comments would be broken rows if they stood alone", "", () => "0 1 0 # 1 1\n", ""],
  ["lines with tabs", "", (y) => `0\t1\t0\t# row ${y}\r\n`, ""],
  ["lines with a comment above each", "", (y) => `# row ${y}\n#0 1 1\n0 1 0\n`, ""],
  ["double-spaced lines", "", () => "010\r\n\r\n", ""],
  ["brackets", "[", (y) => `[0, 1, 0], # grid[${y}]\n`, "]"],
  ["double-spaced brackets", "", () => "[0, 1, 0]\n\n", ""],
  ["braces", "int grid[][3] = {\n", (y) => `{0, 1, 0}, # ${y}\n`, "};"],
  ["lines below a size, with rows in their comments", "120 3\n", () => "0 1 0 # 1 1 1\n", ""],
  ["run-on text", "120 3 ", (y) => `0 1 0 # row ${y}\n`, ""],
  ["P1", "P1 3 120\n", (y) => `010 # row ${y}\n`, ""],
])("the scanner takes all rows but the first in %s", (_, above, row, below) => {
  const text = above + Array.from({ length: 120 }, (_, y) => row(y)).join("") + below;
  for (const matcher of MATCHERS) {
    const { warnings } = outcome(text, { matcher });
    expect([scanner.rows, warnings.filter(({ line }) => line)], matcher).toEqual([119, []]);
  }
});
