import { PassThrough } from "node:stream";
import { CheeseError, formatGrid, melt } from "cheese-melt";
import { gridFromPng, meltFile, meltPng } from "cheese-melt/png";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SAMPLE } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { chunkSizes, inChunks } from "../support/forms.js";
import { drawn, grids, paint, random, SEED } from "../support/grids.js";
import { chunk, gridAsPng, writePng } from "../support/png.js";

describe("gridFromPng", () => {
  // For each form: the samples of cheese and of air, where air is dark but transparent if the form allows.
  const forms = [
    ...[1, 2, 4, 8, 16].map((depth) => ({
      colorType: 0,
      depth,
      cheese: [2 ** (depth - 1) - 1],
      air: [2 ** (depth - 1)],
    })),
    ...[2, 4, 8, 16].map((depth) => ({ colorType: 0, depth, cheese: [0], air: [1], transparent: [0, 1] })),
    ...[1, 2, 4, 8].map((depth) => ({ colorType: 3, depth, cheese: [1], air: [0], palette: [255, 255, 0, 0, 0, 255] })),
    ...[1, 2, 4, 8].map((depth) => ({
      colorType: 3,
      depth,
      cheese: [1],
      air: [0],
      palette: [0, 0, 0, 9, 9, 9],
      transparent: [40],
    })),
    ...[
      [8, 255],
      [16, 65535],
    ].flatMap(([depth, full]) => [
      { colorType: 2, depth, cheese: [full, 0, full], air: [0, full, 0] },
      { colorType: 2, depth, cheese: [1, 2, 4], air: [1, 2, 3], transparent: [0, 1, 0, 2, 0, 3] },
      { colorType: 4, depth, cheese: [0, full], air: [0, full >> 2] },
      { colorType: 6, depth, cheese: [full, 0, 0, full], air: [0, 0, 0, full >> 2] },
    ]),
  ];

  test.each(forms)("reads colour type $colorType at depth $depth with tRNS $transparent, interlaced or not", (form) => {
    const property = fc.property(grids(fc.integer({ min: 1, max: 19 })), fc.boolean(), (grid, interlaced) => {
      const pixel = (x, y) => (grid.data[y * grid.width + x] ? form.cheese : form.air);
      expect(gridFromPng(writePng({ ...form, ...grid, interlaced, pixel }), { threshold: 128 })).toMatchObject(grid);
    });
    fc.assert(property, { seed: SEED, numRuns: 25 });
  });

  /** The colour type, depth and channels of pixels that fill whole bytes. */
  const PIXEL_SIZES = [
    [0, 8, 1],
    [4, 8, 2],
    [2, 8, 3],
    [6, 8, 4],
    [2, 16, 3],
    [6, 16, 4],
  ];

  test.each([1, 2, 3, 4])("undoes filter %i at every pixel size", async (filter) => {
    for (const [colorType, depth, channels] of [[0, 2, 1], ...PIXEL_SIZES]) {
      const next = random(filter);
      const pixels = Array.from({ length: 19 * 9 }, () =>
        Array.from({ length: channels }, () => Math.floor(next() * 2 ** depth)),
      );
      const form = { width: 19, height: 9, colorType, depth, pixel: (x, y) => pixels[19 * y + x - (x % 3 === 2)] };
      for (const threshold of [90, 150, 200]) {
        expect(gridFromPng(writePng({ ...form, filter }), { threshold })).toEqual(
          gridFromPng(writePng({ ...form, filter: 0 }), { threshold }),
        );
      }
    }
  });

  test.each(PIXEL_SIZES)(
    "undoes Paeth where rows are mostly alike, in colour type %i at depth %i",
    (colorType, depth, channels) => {
      const property = fc.property(grids(fc.integer({ min: 1, max: 40 })), fc.nat(channels - 1), (grid, channel) => {
        // Cheese differs from air in one sample alone.
        const air = Array(channels).fill(2 ** depth - 1);
        const pixel = (x, y) => (grid.data[y * grid.width + x] ? air.with(channel, 0) : air);
        const [paeth, none] = [4, 0].map((filter) => writePng({ ...grid, colorType, depth, pixel, filter }));
        expect(gridFromPng(paeth, { background: "ffffff" })).toEqual(gridFromPng(none, { background: "ffffff" }));
      });
      fc.assert(property, { seed: SEED, numRuns: 30 });
    },
  );

  test("takes an index past the palette for opaque black, and ignores the unused bits of a transparent colour", () => {
    const row = { width: 3, height: 1, pixel: (x) => [x] };
    expect([
      ...gridFromPng(writePng({ ...row, colorType: 3, palette: [255, 255, 255], transparent: [0, 0] }), {
        threshold: 128,
      }).data,
    ]).toEqual([0, 1, 1]);
    expect([...gridFromPng(writePng({ ...row, transparent: [0xff, 1] }), { threshold: 128 }).data]).toEqual([1, 0, 1]);
  });

  test("looks up every index of a palette, in rows that are wider than the kernel takes at once", async () => {
    const shades = fc.sample(fc.constantFrom(0, 255), { numRuns: 256, seed: 1 });
    const palette = shades.flatMap((shade) => [shade, shade, shade]);
    const index = (x, y) => (x * 7 + y) % 256;
    const file = writePng({ width: 33001, height: 2, colorType: 3, palette, pixel: (x, y) => [index(x, y)] });
    for (const invert of [false, true]) {
      const { left } = await meltPng(file, { until: 0, threshold: 128, invert });
      expect(formatGrid(left)).toBe(formatGrid(paint(33001, 2, (x, y) => !shades[index(x, y)] !== invert)));
    }
  });

  const white = { width: 4, height: 4, pixel: () => [255] };
  test.each([
    ["TOO_LARGE", /width/, writePng({ width: 65536, height: 1 })],
    ["BAD_INPUT", /fewer pixels/, writePng({ ...white, alter: (bytes) => bytes.slice(0, -1) })],
    ["BAD_INPUT", /more pixels/, writePng({ ...white, alter: () => new Uint8Array(2 ** 24) })],
    ["BAD_INPUT", /cannot be decoded/, writePng({ ...white, alter: (bytes) => bytes.with(0, 9) })],
    ["BAD_INPUT", /palette/, writePng({ ...white, colorType: 3 })],
    ["BAD_INPUT", /critical chunk.*"ABCD"/, writePng({ ...white, extra: "ABCD" })],
    ["BAD_INPUT", /checksum/, writePng({ ...white, alterCompressed: (bytes) => bytes.with(-1, ~bytes.at(-1)) })],
    ["BAD_INPUT", /cannot be decoded/, writePng({ ...white, alterCompressed: (bytes) => bytes.with(1, 0xbb) })],
    ["BAD_INPUT", /cannot be decoded/, writePng({ ...white, alterCompressed: (bytes) => bytes.subarray(0, -1) })],
    ["TOO_LARGE", /2\^28/, writePng({ width: 16385, height: 16384, interlaced: true })],
    ["BAD_INPUT", /not a PNG/, Buffer.from("1 1\n1\n")],
  ])("refuses with %s: %s", async (code, message, file) => {
    expect(errorOf(() => gridFromPng(file))).toMatchObject(refusal(code, message));
    await expect(meltPng(file)).rejects.toMatchObject(refusal(code, message));
  });

  test("refuses a file that is cut or changed at any byte", () => {
    const file = gridAsPng(drawn("#.#", ".##"));
    for (let at = 0; at < file.length; at++) {
      expect(() => gridFromPng(file.subarray(0, at))).toThrow(CheeseError);
      expect(() => gridFromPng(Uint8Array.from(file).with(at, file[at] ^ 1))).toThrow(CheeseError);
    }
  });
});

describe("meltPng", () => {
  test("gives what melt does, however the file is cut", async () => {
    const property = fc.asyncProperty(
      grids(fc.integer({ min: 1, max: 40 })),
      fc.boolean(),
      fc.boolean(),
      chunkSizes,
      async (grid, interlaced, invert, sizes) => {
        const file = writePng({
          ...grid,
          depth: 1,
          interlaced,
          extra: "teXt",
          pixel: (x, y) => [+invert ^ 1 ^ grid.data[y * grid.width + x]],
        });
        const options = { times: true, threshold: 128, invert };
        expect(await meltPng(inChunks(file, sizes), options)).toEqual(melt(grid, { times: true }));
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: 100 });
  });

  test.each([1, 14, 15, 16, 32766, 32767, 32768, 65535])(
    "checks the sum of the greatest bytes, in rows of %i",
    async (width) => {
      const form = { width, height: 3, filter: 0, pixel: () => [255] };
      expect((await meltPng(writePng(form))).hours).toBe(0);
      const alterCompressed = (bytes) => bytes.with(-3, bytes.at(-3) ^ 1);
      await expect(meltPng(writePng({ ...form, alterCompressed }))).rejects.toMatchObject(
        refusal("BAD_INPUT", /checksum/),
      );
    },
  );

  test("takes more pixels than gridFromPng", async () => {
    const [width, height] = [65535, 4097];
    const file = writePng({ width, height, depth: 1, alter: () => new Uint8Array(8193 * height) });
    expect(errorOf(() => gridFromPng(file))).toMatchObject(refusal("TOO_LARGE", /2\^28.*meltPng/));
    expect(await meltPng(file, { invert: true })).toMatchObject({ width, height, hours: 0 });
  });

  test("reports rows, and an abort releases a stalled stream", async () => {
    const file = gridAsPng(drawn("...", ".#.", "..."));
    const reports = [];
    await meltPng(new Blob([file]), { onProgress: (progress) => reports.push(progress) });
    expect(reports).toContainEqual({ phase: "read", done: 3, total: 3 });
    const stream = new PassThrough();
    stream.write(file.subarray(0, 55));
    await expect(meltPng(stream, { signal: AbortSignal.timeout(30) })).rejects.toMatchObject({ name: "TimeoutError" });
    expect(stream.destroyed).toBe(true);
  });
});

describe("both PNG readers", () => {
  const row = { width: 3, height: 1, pixel: (x) => [x] };
  const dark = { threshold: 128 };
  const withLast = (png, ...chunks) => Buffer.concat([png.subarray(0, -12), ...chunks, png.subarray(-12)]);

  test.each([
    [
      "bytes after the zlib stream",
      writePng({ ...row, alterCompressed: (bytes) => Buffer.concat([bytes, Buffer.of(7, 7)]) }),
    ],
    ["a further IDAT", withLast(writePng(row), chunk("IDAT", [7]))],
    ["a tRNS after the pixels", withLast(writePng(row), chunk("tRNS", [0, 1]))],
    ["20 MB of metadata", withLast(writePng(row), chunk("zTXt", new Uint8Array(2e7)))],
    ["an animation's further frames", withLast(writePng(row), chunk("fdAT", [0]), Buffer.from("not read"))],
  ])("ignore %s", async (_, file) => {
    expect([[...gridFromPng(file, dark).data], [...(await meltPng(file, dark)).melted]]).toEqual([[1, 1, 1], [3]]);
  });

  test.each([
    [/no palette before/, withLast(writePng({ ...row, colorType: 3 }), chunk("PLTE", [0, 0, 0]))],
    [/PNG is damaged: its signature/, writePng(row).with(0, 0x09)],
    [/PNG is damaged: its signature/, Buffer.from(writePng(row).toString("latin1").replace("\r\n", "\n"), "latin1")],
  ])("refuse with %s, and melt names the format", async (message, file) => {
    expect(errorOf(() => gridFromPng(file))).toMatchObject(refusal("BAD_INPUT", message));
    await expect(meltPng(file)).rejects.toMatchObject(refusal("BAD_INPUT", message));
    expect(errorOf(() => melt(file))).toMatchObject(refusal("BAD_INPUT", /this is PNG data/));
  });

  test.each([
    ["before the pixels", 33, "tEXt", 0],
    ["before the pixels", 33, "IDAT", 0],
    ["after the pixels", -12, "IDAT", 65536],
  ])("endless chunks %s are refused: %i, %s", async (_, cut, type, length) => {
    const filler = Buffer.concat(Array(length ? 16 : 65536).fill(chunk(type, new Uint8Array(length))));
    async function* endless() {
      yield writePng(row).subarray(0, cut);
      for (let sent = 0; sent < (length ? 70 : 4) * 2 ** 20; sent += filler.length) yield filler;
      throw new Error("read too far");
    }
    await expect(meltPng(endless())).rejects.toMatchObject(refusal("BAD_INPUT", /no row of pixels/));
  });
});

test("meltFile takes a file's text too, with the options of meltAsync, and refuses a grid", async () => {
  const reports = [];
  const options = { sides: 1, times: true };
  expect(await meltFile(SAMPLE, { ...options, onProgress: (report) => reports.push(report) })).toEqual(
    melt(SAMPLE, options),
  );
  expect(reports.at(-1).phase).toBe("melt");
  await expect(meltFile(SAMPLE, { signal: AbortSignal.abort(7) })).rejects.toBe(7);
  await expect(meltFile([[1]])).rejects.toMatchObject(refusal("BAD_INPUT", /not an Array.*meltAsync/));
  await expect(meltFile(Uint8Array.of(0xff, 0xd8))).rejects.toMatchObject(refusal("BAD_INPUT", /JPEG/));
});
