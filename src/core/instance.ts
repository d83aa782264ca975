// Compiles, instantiates and reuses the kernel. No other file knows of the loader or WebAssembly.

import { instantiateSync } from "@assemblyscript/loader";
import { CheeseError } from "../base/errors.js";
import { base64 } from "./binary.js";

/** Exported integers are signed, so read them with `>>> 0`. */
interface Exported {
  value: number;
}

/** The exports of `assembly/index.ts`. */
export type Instance = {
  memory: { buffer: ArrayBuffer };
  open(width: number, least: number): number;
  packRows(count: number): void;
  packBits(): void;
  convertBytes(count: number, table: number): void;
  convertNumbers(count: number, size: number, isFloat: boolean): number;
  widenPixels(count: number, channels: number): void;
  convertDark(count: number, least: number, invert: boolean): void;
  convertDistant(count: number, background: number, least: number, alpha: number, invert: boolean): void;
  adler32(count: number, before: number): number;
  findChanges(count: number, above: number, first: number): number;
  match(tokens: number, from: number, to: number, x: number): number;
  start(sides: number, times: boolean, overview: boolean): void;
  run(visits: number, until: number, andFlood: boolean): number;
  sample(left: number, y: number, step: number, count: number): number;
  unpackOutside(top: number, invert: boolean): number;
  unpackLeft(top: number): number;
  unpackOverview(top: number): number;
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

const NO_JIT = "turn off any JIT-less or lockdown mode";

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

/** Says why an engine would not compile or instantiate the kernel. Each throws something else. */
function explain(error: unknown): CheeseError {
  if (/main thread/i.test(String(error))) {
    return unavailable("this browser will not compile the kernel on the main thread", "melt in a Worker");
  }
  if (error instanceof RangeError || /out of memory/i.test(String(error))) {
    return new CheeseError(
      "OUT_OF_MEMORY",
      "WebAssembly cannot reserve address space, which is up to 10 GiB for each melt. Close the held melts that you are done with, or raise any ulimit -v.",
    );
  }
  // A policy forbids compiling or instantiating, but not validating.
  return WebAssembly.validate(binary())
    ? unavailable(
        "compiling WebAssembly is forbidden",
        "add 'wasm-unsafe-eval' to script-src in the Content Security Policy (CSP)",
      )
    : unavailable(
        "WebAssembly SIMD is missing",
        `${NO_JIT}, or use a runtime and a processor (SSE4.1 or NEON) with it`,
      );
}

function binary(): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** An instance that is the caller's alone until it is given back. */
export function takeInstance(): Instance {
  const spare = idle?.deref();
  idle = undefined;
  if (spare) return spare;
  if (typeof WebAssembly !== "object")
    throw unavailable("WebAssembly is missing", `${NO_JIT}, or use a runtime with it`);
  try {
    compiled ??= new WebAssembly.Module(binary());
    return instantiateSync<Instance>(compiled).exports;
  } catch (error) {
    throw explain(error);
  }
}

export function giveBack(instance: Instance): void {
  const bytes = instance.memory.buffer.byteLength;
  if (bytes <= KEEP_BYTES) idle = { deref: () => instance };
  else if (bytes <= REUSE_BYTES && typeof WeakRef === "function") idle = new WeakRef(instance);
}
