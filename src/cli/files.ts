// Opens the command's input, and tells a PNG, which is read whole, from what is streamed.

import { createReadStream } from "node:fs";
import type { Readable } from "node:stream";
import { getSystemErrorMap } from "node:util";
import { CheeseError } from "../base/errors.js";
import type { Grid, ImageOptions, Warning } from "../base/types.js";
import { HEADER_BYTES, isPng, readHeader } from "../png/container.js";
import { PBM } from "../read/formats.js";

/** Above the largest PNG within the pixel limit that is compressed at all. */
const MAX_PNG_BYTES = 2 ** 31;

export type Opened = { grid: Grid & { warnings: Warning[] } } | { chunks: AsyncIterable<Uint8Array>; isPbm: boolean };

export function isStdin(path: string | undefined): path is "-" | undefined {
  return path === undefined || path === "-";
}

/** A system error in words, without its code and call. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** The stream's chunks, with the first long enough to hold a PNG's header if the stream is. */
async function* chunksOf(stream: Readable, name: string): AsyncGenerator<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array(0);
  try {
    for await (const chunk of stream) {
      const whole: Uint8Array = head ? Buffer.concat([head, chunk]) : chunk;
      head = head && whole.length < HEADER_BYTES ? whole : undefined;
      if (!head) yield whole;
    }
  } catch (error) {
    throw new Error(`cannot read ${name}: ${causeOf(error)}`);
  }
  if (head) yield head;
}

/** In any encoding: byte order marks and the zeros of UTF-16 are left out. */
function startsAsPbm(head: Uint8Array): boolean {
  return PBM.test(String.fromCharCode(...head.subarray(0, HEADER_BYTES).filter((byte) => byte > 0 && byte < 0x80)));
}

/** Hands the input to `use`, and closes it afterwards, read to its end or not. */
export async function withInput<T>(
  path: string | undefined,
  image: ImageOptions,
  use: (opened: Opened) => Promise<T>,
): Promise<T> {
  const stream = isStdin(path) ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  try {
    const rest = chunksOf(stream, isStdin(path) ? "standard input" : path);
    const head = (await rest.next()).value as Uint8Array;
    const chunks = (async function* (): AsyncGenerator<Uint8Array> {
      yield head;
      yield* rest;
    })();
    if (!isPng(head)) return await use({ chunks, isPbm: startsAsPbm(head) });
    readHeader(head);
    const { gridFromPng } = await import("../png/grid.js");
    return await use({ grid: gridFromPng(await readWhole(chunks), image) });
  } finally {
    stream.destroy();
  }
}

async function readWhole(chunks: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    parts.push(chunk);
    length += chunk.length;
    if (length > MAX_PNG_BYTES) throw new CheeseError("TOO_LARGE", "this PNG is past the limit of 2 GiB");
  }
  return Buffer.concat(parts);
}
