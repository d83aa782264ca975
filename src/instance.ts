// Compiles, instantiates and reuses the kernel. No other file knows of the loader or WebAssembly.

import { instantiateSync } from "@assemblyscript/loader";
import { hex } from "./binary.js";
import { CheeseError } from "./errors.js";
import { outOfMemory } from "./limits.js";

/** Exported integers are signed, so read them with `>>> 0`. */
interface Exported {
  value: number;
}

/** The exports of `assembly/index.ts`. */
export type Instance = {
  memory: { buffer: ArrayBuffer };
  open(width: number, batch: number): number;
  packRows(count: number): void;
  scanRow(separator: number): number;
  start(sides: number, times: boolean): void;
  run(visits: number): number;
  unpackOutside(top: number): number;
  unpackTimes(top: number): number;
  exhausted: Exported;
  cheese: Exported;
  cellsMelted: Exported;
  hours: Exported;
  melted: Exported;
};

/** Wasm memory never shrinks, so an instance that has grown past this is left to be collected. */
const KEEP_BYTES = 48 * 2 ** 20;
/** Until then it can spare a call its page faults, unless clearing it would take longer than a turn. */
const REUSE_BYTES = 128 * 2 ** 20;

let compiled: WebAssembly.Module | undefined;
let idle: { deref(): Instance | undefined } | undefined;

export function useCompiled(module: object): void {
  compiled = module;
}

function unavailable(cause: string, cure: string): CheeseError {
  return new CheeseError(
    "WASM_UNAVAILABLE",
    `${cause}: ${cure}. parseGrid, and meltBaseline from "cheese-melt/bench", work without it`,
  );
}

function compile(): WebAssembly.Module {
  if (typeof WebAssembly !== "object") {
    throw unavailable(
      "WebAssembly is missing",
      "use a runtime that has it, and turn off any JIT-less or lockdown mode",
    );
  }
  const bytes = Uint8Array.from(hex.match(/../g) ?? [], (byte) => Number.parseInt(byte, 16));
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    // A policy forbids compiling, but not validating.
    throw WebAssembly.validate(bytes)
      ? unavailable(
          "compiling WebAssembly is forbidden",
          "add 'wasm-unsafe-eval' to script-src in the Content Security Policy (CSP)",
        )
      : unavailable(
          "WebAssembly SIMD is missing",
          "use a newer browser or runtime, on a processor with SSE4.1 or NEON",
        );
  }
}

/** An instance that is the caller's alone until it is given back. */
export function takeInstance(): Instance {
  const spare = idle?.deref();
  idle = undefined;
  if (spare) return spare;
  compiled ??= compile();
  try {
    return instantiateSync<Record<string, unknown>>(compiled).exports as unknown as Instance;
  } catch (error) {
    throw error instanceof RangeError ? outOfMemory() : error;
  }
}

export function giveBack(instance: Instance): void {
  const bytes = instance.memory.buffer.byteLength;
  if (bytes <= KEEP_BYTES) idle = { deref: () => instance };
  else if (bytes <= REUSE_BYTES && typeof WeakRef === "function") idle = new WeakRef(instance);
}
