import { gzipSync } from "node:zlib";
import { melt, meltAsync, parseGrid } from "cheese-melt";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { chunkSizes, filesOf, inChunks } from "../support/forms.js";
import { aroundTileEdges, grids, SEED } from "../support/grids.js";

test("any grid, in any accepted form, cut into any chunks, reads back the same", async () => {
  const property = fc.asyncProperty(
    filesOf(grids(aroundTileEdges, fc.integer({ min: 1, max: 20 }))),
    chunkSizes,
    async ({ grid, file }, sizes) => {
      const expected = melt(grid, { times: true });
      const { warnings, ...parsed } = parseGrid(file);
      // Only an image may be warned of, and only for its edge.
      expect([parsed, warnings.filter(({ code }) => code !== "NO_GROUND")]).toEqual([grid, []]);
      expect(melt(file, { times: true })).toEqual({ ...expected, warnings });
      expect(await meltAsync(inChunks(file, sizes), { times: true })).toEqual({ ...expected, warnings });
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 800 });
});

test.each([
  [/JPEG.*PNG/, Buffer.from("ffd8ffe000104a46", "hex")],
  [/PPM.*PGM/, Buffer.from("P3\n1 1\n1\n0 1 0\n")],
  [/gzip.*decompress/, gzipSync("1 1\n1\n")],
  [/xlsx.*CSV/, Buffer.from("504b030414000600", "hex")],
  [/PNG.*gridFromPng/, Buffer.from("89504e470d0a1a0a", "hex")],
  [/binary.*width, height, data/, Uint8Array.of(0, 1, 1, 0)],
])("another format is named, with the cure: %s", (message, bytes) => {
  expect(errorOf(() => melt(bytes))).toMatchObject(refusal("BAD_INPUT", message));
  expect(errorOf(() => melt(bytes)).message).not.toMatch(/^line/);
});

test("a size past a limit is refused from the header", () => {
  for (const call of [
    () => melt("65536 1\n"),
    () => melt("P4 65536 1\n"),
    () => melt("40000 40000\n", { times: true }),
    () => parseGrid("40000 40000\n"),
  ]) {
    expect(errorOf(call)).toMatchObject(refusal("TOO_LARGE", /past the limit of 65535|takes up to 2\^30/, { line: 1 }));
  }
});

describe("endless input is refused after a bounded part of it", () => {
  test.each([
    ["", "0 ", "TOO_LARGE"],
    ["", "1", "TOO_LARGE"],
    ["", "0 1 0\n", "TOO_LARGE"],
    ["[[", "0,", "TOO_LARGE"],
    ["[", "[0],", "TOO_LARGE"],
    ["3 3\n", "0 ", "BAD_INPUT"],
    ["3 3 ", "0 ", "BAD_INPUT"],
    ["", "x", "BAD_INPUT"],
    ["", " ", "BAD_INPUT"],
    ["", "\n", "BAD_INPUT"],
    ["", "\0", "BAD_INPUT"],
    ["", "[", "BAD_INPUT"],
    ["#", "x", "BAD_INPUT"],
    ["", "some words\n", "BAD_INPUT"],
    ["1 1\n1\n", "# more\n", "BAD_INPUT"],
    ["P1 2 2", " ", "BAD_INPUT"],
    ["P2 2 2 9", " ", "BAD_INPUT"],
    ["[[0],[0],", " ", "BAD_INPUT"],
    ["0 1\n0 1\n", "\n", "BAD_INPUT"],
  ])("%j and then %j for ever: %s", async (start, repeated, code) => {
    const chunk = repeated.repeat(Math.floor(65536 / repeated.length));
    async function* endless() {
      yield start;
      for (let sent = 0; sent < 20 * 2 ** 20; sent += chunk.length) yield chunk;
      throw new Error("read too far");
    }
    await expect(meltAsync(endless())).rejects.toMatchObject({ code });
  });
});
