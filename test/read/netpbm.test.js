import { Readable } from "node:stream";
import { meltAsync, parseGrid } from "cheese-melt";
import { describe, expect, test } from "vitest";
import { errorOf, refusal } from "../support/errors.js";
import { inChunks } from "../support/forms.js";
import { shape } from "../support/grids.js";

describe("a raw image that went through a text conversion is refused, with that cause", () => {
  const pbm = "P4\n8 3\n\x0a\xf0 ";
  const latin1 = (text) => Buffer.from(text, "latin1");
  test.each([
    [/UTF-16/, Buffer.from(`\ufeff${pbm}`, "utf16le")],
    [/UTF-16/, Buffer.from("\ufeffP5 1 1 255\na", "utf16le").swap16()],
    [/string.*bytes/, pbm],
    [/string.*bytes/, latin1("P5 2 1 255\n\xffa").toString("utf8")],
    [/CRLF/, latin1(pbm.replaceAll("\n", "\r\n"))],
    [/CRLF/, latin1("P4\r\n8 1\r\n\r\n")],
    [/CRLF/, latin1("P4 8 2\r\na\r")],
    [/CRLF/, latin1("P5\r\n1 1\r\n255\r\nab")],
  ])("%s, case %#", async (cause, file) => {
    expect(errorOf(() => parseGrid(file))).toMatchObject(refusal("BAD_INPUT", cause));
    await expect(meltAsync(inChunks(file, [1]))).rejects.toMatchObject(refusal("BAD_INPUT", cause));
  });

  test("but not for an accent in a comment, a second image, or a header that comes as a string", async () => {
    expect(shape(parseGrid("P4 # Käse\n8 1\nU"))).toBe("01010101");
    expect(parseGrid(latin1("P4\r\n8 1\r\n\rP4\r\n8 1\r\n\r")).warnings).toHaveLength(1);
    expect((await meltAsync(Readable.from(["P4 8 1\n", Buffer.of(0xf0)]))).melted).toEqual(Uint32Array.of(4));
  });
});
