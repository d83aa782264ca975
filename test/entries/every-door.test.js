// Every form of a grid goes through every door, and all must give the same cells and the same warnings.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gridFromImage, melt, meltAsync, parseGrid, startMelt } from "cheese-melt";
import { gridFromPng, meltFile, meltPng } from "cheese-melt/png";
import { describe, expect, test } from "vitest";
import { ARRAYS } from "../../bench/arrays.ts";
import { FILES } from "../../bench/files.ts";
import { run, scratchFolder } from "../support/command.js";
import { inChunks } from "../support/forms.js";
import { paint, random, SEED, same } from "../support/grids.js";
import { writePng } from "../support/png.js";

/** On both sides of where a quick loop begins, and of where 8, 4, 2 and 1 bytes a cell fill the kernel's piece. */
const WIDTHS = [3, 47, 48, 4096, 4097, 8193, 16385, 32769, 65535];
const CHUNKS = [1, 7, 4093, 65537];
const next = random(SEED);
/** Air is most of each edge, so that it is a picture's background. */
const GRIDS = [
  paint(3, 3, () => false),
  ...WIDTHS.map((width) => paint(width, 3, () => next() < (width > 3 ? 0.35 : 0.2))),
];
const folder = scratchFolder();

const png = (form, air, cheese) => (grid) =>
  writePng({ ...grid, ...form, filter: 0, pixel: (x, y) => (grid.data[y * grid.width + x] ? cheese : air) });

/** Every binary form, and one dialect of text for each layout and each of the matcher's loops. */
const ALL_FILES = {
  ...Object.fromEntries(Object.entries(FILES).filter(([name]) => /^(P|\.npy|JSON|one line|0 and 255)/.test(name))),
  "text with an answer after it": (grid) => Buffer.from(`${FILES["the problem's text"](grid)}4\n`),
  ".npy, by column": ({ width, height, data }) => {
    const file = Buffer.from(FILES[".npy, bool"]({ width, height, data }));
    file.write("True ", file.indexOf("False"));
    file.set(
      data.map((_, i) => data[(i % height) * width + Math.floor(i / height)]),
      file.length - data.length,
    );
    return file;
  },
  "P1, a line for each row": ({ width, height, data }) =>
    Buffer.from(`P1\n${width} ${height}\n${data.join("").replace(RegExp(`.{${width}}`, "g"), "$&\n")}`),
  "P5, 16 bits": ({ width, height, data }) =>
    Buffer.concat([
      Buffer.from(`P5 ${width} ${height} 65535\n`),
      new Uint8Array(new Int16Array(data).map((cell) => cell - 1).buffer),
    ]),
  "PNG, RGB": png({ colorType: 2 }, [250, 240, 230], [10, 20, 30]),
  "PNG, indexed and interlaced": png({ colorType: 3, interlaced: true, palette: [255, 255, 255, 0, 0, 0] }, [0], [1]),
};

/** Dark cheese on light air. With two channels, the second is alpha. */
function pixelsOf({ width, height, data }, channels) {
  const sample = (_, i) => (data[Math.floor(i / channels)] && i % channels !== channels - 1 ? 9 : 250);
  return { width, height, channels, data: new Uint8Array(data.length * channels).map(sample) };
}

const ALL_ARRAYS = {
  ...ARRAYS,
  ...Object.fromEntries(
    [2, 3].map((channels) => [`pixels of ${channels} channels`, { make: (grid) => pixelsOf(grid, channels) }]),
  ),
  "computed rows": {
    make: ({ width, height, data }) => ({
      width,
      height,
      row: (y, cells) => cells.set(data.subarray(y * width, (y + 1) * width)),
    }),
  },
};

const bitsOf = (grid) => melt(grid, { until: 0 }).left.bits;
const inverted = (grid) => ({ ...grid, data: grid.data.map((cell) => 1 - cell) });

// Each door gives the cells as bits, and the warnings.
const fromMelt = ({ left, warnings }) => ({ bits: left.bits, warnings });
const fromGrid = ({ warnings, ...grid }) => ({ bits: bitsOf(grid), warnings });
function fromHeld(cheese) {
  const { width, height, states } = cheese.view();
  cheese.close();
  return fromGrid({ width, height, data: states.map((state) => state & 1), warnings: cheese.warnings });
}

const MELTS = {
  melt: (source, options) => fromMelt(melt(source, { ...options, until: 0 })),
  meltAsync: (source, options) => meltAsync(source, { ...options, until: 0 }).then(fromMelt),
  startMelt: (source, options) => fromHeld(startMelt(source, options)),
};
const ANY_FILE_DOORS = {
  meltFile: (file, options) => meltFile(file, { ...options, until: 0 }).then(fromMelt),
  "meltFile, as a Blob": (file, options) => ANY_FILE_DOORS.meltFile(new Blob([file]), options),
};
const FILE_DOORS = {
  parseGrid: (file, options) => fromGrid(parseGrid(file, options)),
  ...MELTS,
  "meltAsync in chunks": (file, options) => MELTS.meltAsync(inChunks(file, CHUNKS), options),
  ...ANY_FILE_DOORS,
};
const PNG_DOORS = {
  gridFromPng: (file, options) => fromGrid(gridFromPng(file, options)),
  meltPng: (file, options) => meltPng(file, { ...options, until: 0 }).then(fromMelt),
  "meltPng in chunks": (file, options) => PNG_DOORS.meltPng(inChunks(file, CHUNKS), options),
  ...ANY_FILE_DOORS,
};
const IMAGE_DOORS = { gridFromImage: (image, options) => fromGrid(gridFromImage(image, options)), ...MELTS };

/** Holds every door to the grid's cells and to the first door's warnings, which it returns. */
async function throughDoors(doors, source, grid, options) {
  const bits = bitsOf(options.invert ? inverted(grid) : grid);
  let first;
  for (const [door, open] of Object.entries(doors)) {
    const got = await open(source, options);
    first ??= got.warnings;
    const where = `${door}, ${grid.width} wide`;
    expect([where, same(got.bits, bits), got.warnings]).toEqual([where, true, first]);
  }
  return first;
}

function asPrinted(path, { message, line }) {
  return `cheese-melt: ${path}: warning: ${line ? `line ${line}: ` : ""}${message.replace(/`(\w+):?(.*?)`/g, "--$1$2")}\n`;
}

describe.each([
  ["as they are", {}, /^/],
  ["inverted", { invert: true }, /^P[145]$|^P1|^PNG, (1 bit|RGBA)/],
])("files, %s", (_, options, forms) => {
  const flags = options.invert ? ["--invert"] : [];
  const grids = options.invert ? GRIDS.filter(({ width }) => width < 50 || width > 60000) : GRIDS;
  const expected = grids.map((grid) => [...melt(options.invert ? inverted(grid) : grid).melted].join());

  test.each(Object.keys(ALL_FILES).filter((name) => forms.test(name)))("%s", async (name) => {
    const paths = grids.map((_, i) => join(folder, `grid-${i}`));
    let printed = "";
    for (const [i, grid] of grids.entries()) {
      const file = ALL_FILES[name](grid);
      const warnings = await throughDoors(name.startsWith("PNG") ? PNG_DOORS : FILE_DOORS, file, grid, options);
      printed += warnings.map((warning) => asPrinted(paths[i], warning)).join("");
      writeFileSync(paths[i], file);
    }
    // With many files the command prints no cells, but it gives the count for each hour.
    const { stdout, stderr } = run([...paths, "--json", ...flags]);
    const counts = stdout.match(/.+/g).map((line) => JSON.parse(line).melted.join());
    expect([counts, stderr]).toEqual([expected, printed]);
  });
});

test.each(Object.keys(ALL_ARRAYS))("in memory, %s", async (name) => {
  const isImage = /ImageData|pixels/.test(name);
  for (const grid of GRIDS) await throughDoors(isImage ? IMAGE_DOORS : MELTS, ALL_ARRAYS[name].make(grid), grid, {});
});

test("a wide plain PBM has its own hours", () => {
  expect(melt(`P1\n40000 3\n${`${"1".repeat(40000)}\n`.repeat(3)}`).hours).toBe(20001);
});
