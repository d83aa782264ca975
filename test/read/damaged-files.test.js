// Seeded mutations. For a longer run: FUZZ_RUNS=100000 FUZZ_SEED=7 npx vitest run damaged --testTimeout 0
import { crc32 } from "node:zlib";
import { CheeseError, melt, meltAsync, parseGrid } from "cheese-melt";
import { gridFromPng, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chunkSizes, filesOf, inChunks } from "../support/forms.js";
import { grids, rowsOf, SEED } from "../support/grids.js";
import { writePng } from "../support/png.js";

const numRuns = Number(process.env.FUZZ_RUNS ?? 3000);
const seed = Number(process.env.FUZZ_SEED ?? SEED);
const byte = fc.oneof(fc.constantFrom(...Buffer.from('0125 \t\r\n,;.#"[]e-')), fc.nat(255));
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.array(byte, { maxLength: 3 })), { minLength: 1, maxLength: 3 });
const small = grids(fc.integer({ min: 1, max: 19 }), fc.integer({ min: 1, max: 5 }));

function edited(file, edits) {
  const bytes = [...Buffer.from(file)];
  for (const [at, removed, added] of edits) bytes.splice(at % (bytes.length + 1), removed, ...added);
  return Buffer.from(bytes);
}

async function outcome(read) {
  try {
    const result = await read();
    return result.data ? { ...melt(result, { times: true }), warnings: result.warnings } : result;
  } catch (error) {
    expect(error).toBeInstanceOf(CheeseError);
    if (error.code === "BAD_INPUT") expect([error.line, error.column].every((place) => place >= 1)).toBe(true);
    return error.message;
  }
}

test("damaged text, netpbm or .npy gives a grid or a CheeseError, the same however it is read", async () => {
  const property = fc.asyncProperty(filesOf(small), edits, chunkSizes, async ({ file }, edits, sizes) => {
    const damaged = edited(file, edits);
    const whole = await outcome(() => melt(damaged, { times: true }));
    expect(await outcome(() => parseGrid(damaged))).toEqual(whole);
    expect(await outcome(() => meltAsync(inChunks(damaged, sizes), { times: true }))).toEqual(whole);
  });
  await fc.assert(property, { seed, numRuns });
});

/** Mends the chunks' checksums, so that damage reaches what is behind them. */
function resealed(png) {
  for (let at = 8, end; at + 12 <= png.length; at = end + 4) {
    end = at + 8 + png.readUInt32BE(at);
    if (end + 4 <= png.length) png.writeUInt32BE(crc32(png.subarray(at + 4, end)), end);
  }
  return png;
}

test("a damaged PNG gives a grid or a CheeseError, the same from both of its readers", async () => {
  const forms = fc.constantFrom(
    { depth: 1 },
    { depth: 16, transparent: [0, 1] },
    { colorType: 3, depth: 2, palette: [9, 9, 9] },
  );
  const property = fc.asyncProperty(
    small,
    forms,
    fc.boolean(),
    fc.boolean(),
    edits,
    async (grid, form, interlaced, inPixels, edits) => {
      const swaps = edits.map(([at, , added]) => [at, added.length, added]);
      const alter = inPixels ? (bytes) => edited(bytes, swaps) : undefined;
      const png = writePng({ ...grid, ...form, interlaced, alter, pixel: (x, y) => [grid.data[y * grid.width + x]] });
      const damaged = inPixels ? png : resealed(edited(png, swaps));
      const [whole, streamed] = [
        await outcome(() => gridFromPng(damaged)),
        await outcome(() => meltPng(damaged, { times: true })),
      ];
      expect(streamed).toEqual(whole);
    },
  );
  await fc.assert(property, { seed, numRuns: numRuns / 5 });
});

test("with no size line, damage to one row leaves the whole grid, a warning or an error", () => {
  const word = fc.constantFrom(
    "nan",
    "O",
    "#",
    "###",
    "#NV",
    "#¡VALOR!",
    "x",
    "2",
    "-",
    "",
    '""',
    "// top",
    "row 1:",
    "?",
  );
  const damage = fc.oneof(
    fc.tuple(word, fc.nat()).map(
      ([word, at]) =>
        (cells, gap) =>
          cells.with(at % cells.length, word).join(gap),
    ),
    word
      .filter((word) => /^[^\s"]+$/.test(word))
      .map((word) => (cells, gap) => cells.map(() => (gap ? word : word[0])).join(gap)),
    fc.tuple(word, fc.constantFrom("", " ")).map(
      ([word, space]) =>
        (cells, gap) =>
          word + space + cells.join(gap),
    ),
    word.map((word) => (cells, gap) => `${cells.join(gap)} ${word}`),
    fc.constantFrom("", " ", ",", ";", "|", "-").map((other) => (cells) => cells.join(other)),
    edits.map((edits) => (cells, gap) => String(edited(cells.join(gap), edits.slice(0, 1))).replace(/[\r\n]/g, "?")),
  );
  const style = fc.constantFrom(
    [" ", 0, 1],
    [",", 0, 1],
    ["", 0, 1],
    ["\t", 0, 255],
    [";", "0.0", "1.0"],
    [",", "FALSE", "TRUE"],
  );
  const shapes = grids(fc.integer({ min: 4, max: 9 }), fc.integer({ min: 3, max: 6 }));
  const property = fc.property(shapes, style, fc.nat(), damage, (grid, [gap, ...spelling], y, damage) => {
    const rows = rowsOf(grid).map((row) => row.map((cell) => spelling[cell]));
    const text = rows.map((cells, i) => (i === y % grid.height ? damage(cells, gap) : cells.join(gap))).join("\n");
    // Damage that makes a size line, as `21 1 …` is, gives a file that has one.
    fc.pre(!/^(?!1\W1\b|255\W255\b)[1-9]\d*\W[1-9]/.test(text));
    // A comment is passed over whatever it holds.
    fc.pre(!/(^|\s)#/.test(text));
    let read;
    try {
      read = parseGrid(text);
    } catch (error) {
      expect(error).toBeInstanceOf(CheeseError);
      return;
    }
    if (read.warnings.length === 0) expect([read.width, read.height], text).toEqual([grid.width, grid.height]);
  });
  fc.assert(property, { seed, numRuns });
});
