// Standard output and standard error.

import { fstatSync, writeSync } from "node:fs";
import { printable } from "../base/errors.js";
import type { Warning } from "../base/types.js";
import { causeOf } from "./files.js";
import { bar } from "./progress.js";

/** Every message goes this way, since it may quote a file's name or an argument. */
export function complain(...lines: string[]): void {
  bar.clear();
  process.stderr.write(`cheese-melt: ${lines.map(printable).join("\n")}\n`);
}

/** `prefix` names the file, where there are many. */
export function printWarnings(warnings: Warning[], prefix = ""): void {
  for (const { message, line, code } of warnings) {
    // A picture's warning names options, which are flags here.
    const text = code ? message.replace(/`(\w+):?(.*?)`/g, "--$1$2") : message;
    complain(`${prefix}warning: ${line ? `line ${line}: ` : ""}${text}`);
  }
}

/** A line of JSON. `stringify` alone would leave in a file's name some codes that a terminal acts on. */
export function asJson(value: object): string {
  return `${JSON.stringify(value).replace(/\p{Cc}/gu, (code) => `\\u00${code.charCodeAt(0).toString(16)}`)}\n`;
}

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;
export type Standard = typeof process.stdout | typeof process.stderr;

/** Writes every byte, no faster than they are taken, or else throws. */
export async function writeAll(stream: Standard, chunks: Chunks): Promise<void> {
  const stats = fstatSync(stream.fd);
  for await (const chunk of chunks) {
    if (stream.isTTY || stats.isFIFO() || stats.isSocket()) {
      await new Promise((resolve, reject) => stream.write(chunk, (error) => (error ? reject(error) : resolve(null))));
    } else {
      // To a file, the stream would take a short write for a whole one. Writing the rest brings out the cause.
      for (let at = 0; at < chunk.length; ) at += writeSync(stream.fd, chunk, at);
    }
  }
}

/** A closed pipe ends the command quietly. */
export async function print(output: string | Chunks): Promise<void> {
  bar.clear();
  await writeAll(process.stdout, typeof output === "string" ? [Buffer.from(output)] : output).catch((error) => {
    if (error.code === "EPIPE") process.exit();
    throw new Error(`cannot write the output: ${causeOf(error)}`);
  });
  bar.clear();
}
