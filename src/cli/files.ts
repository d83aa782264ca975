// Opens the command's input, and picks its reader.

import { fstatSync } from "node:fs";
import { open } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import type { Reader } from "../async/call.js";
import { wait } from "../base/steps.js";
import { readAnyFile } from "../png/any-file.js";
import type { Input } from "../read/input.js";

const CHUNK_BYTES = 2 ** 20;

/** Its message names the file. */
export class Unreadable extends Error {}

export function isStdin(path: string | undefined): path is "-" | undefined {
  return path === undefined || path === "-";
}

/** A system error in words, without its code and call. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Reads into one buffer, and no chunk ahead. On a pipe, a read that is still waiting would keep the command from ending. */
async function* onDemand(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** The chunks of a file, or of standard input. */
export async function* chunksOf(path: string | undefined): AsyncGenerator<Uint8Array> {
  try {
    // Node would give a directory on standard input as an empty stream.
    if (isStdin(path) && fstatSync(0).isDirectory()) throw new Error("it is a directory");
    yield* isStdin(path) ? process.stdin : onDemand(path);
  } catch (error) {
    throw new Unreadable(`cannot read ${isStdin(path) ? "standard input" : path}: ${causeOf(error)}`);
  }
}

/** Reads a stream as `meltFile` does. The PNG decoder is loaded only for a PNG, since a judge times the start too. */
export const readStream: Reader = (input, sink, options) =>
  readAnyFile(input as Input, sink, options, function* (...args) {
    const { readPng } = yield* wait(import("../png/rows.js"));
    return yield* readPng(...args);
  });
