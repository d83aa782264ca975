import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { instantiateSync } from "@assemblyscript/loader";
import type { Grid } from "cheese-melt";

type Linear = {
  memory: WebAssembly.Memory;
  open(width: number, cells: number): number;
  melt(branches: boolean): number;
  melted(): number;
};

const BINARY = "build/linear.wasm";
let wasm: Linear | undefined;

function build(): Linear {
  execFileSync("npx", ["asc", "--config", "bench/rivals/assembly/asconfig.json", "--outFile", BINARY]);
  return instantiateSync<Linear>(readFileSync(BINARY)).exports as Linear;
}

/** The baseline's method in WebAssembly, with the copy of the grid in and of the counts out. */
export function meltInWasm({ width, data }: Grid, branches: boolean): Uint32Array<ArrayBuffer> {
  wasm ??= build();
  const cells = wasm.open(width, data.length);
  new Uint8Array(wasm.memory.buffer).set(data, cells);
  const hours = wasm.melt(branches);
  return new Uint32Array(wasm.memory.buffer, wasm.melted(), hours).slice();
}
