import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { COMMAND, runScript, SAMPLE } from "../support/command.js";

function attempt(call, { after, flags }) {
  const script = `
    const { melt, parseGrid } = await import("cheese-melt");
    const { meltBaseline } = await import("cheese-melt/bench");
    try { ${call} } catch (error) { console.log(error.code, error.message); }
    console.log(${after});`;
  return runScript(script, flags).stdout;
}

const withoutWasm = 'meltBaseline(parseGrid("1 1 1")).hours';

test("without WebAssembly the error says so, and what still works does", () => {
  expect(attempt("melt([[1]])", { after: withoutWasm, flags: ["--jitless"] })).toMatch(
    /^WASM_UNAVAILABLE WebAssembly is missing.*parseGrid.*meltBaseline.*\n1\n$/,
  );
});

test.runIf(process.arch === "x64")("without SIMD the error says so", () => {
  expect(attempt("melt([[1]])", { after: withoutWasm, flags: ["--no-enable-sse4-1"] })).toMatch(
    /^WASM_UNAVAILABLE .*SIMD is missing: turn off any JIT-less.*\n1\n$/,
  );
});

test.each([
  ["packing", "melt({ width: 30000, height: 30000, row() {} })"],
  ["placing the tiles", "melt({ width: 8000, height: 8000, row() {} })"],
  ["recording times", "melt({ width: 4000, height: 4000, row: (y, cells) => cells.fill(1) }, { times: true })"],
])("running out of memory while %s is OUT_OF_MEMORY, and the next call works", (_, call) => {
  const after = "melt([[1, 1, 1]]).hours";
  expect(attempt(call, { after, flags: ["--wasm-max-mem-pages=256"] })).toMatch(/^OUT_OF_MEMORY .*\n1\n$/);
});

test.each([
  ["WebKit's refusal under a CSP", 'new WebAssembly.CompileError("Refused")', /^WASM_UNAVAILABLE .*'wasm-unsafe-eval'/],
  [
    "old Chrome's refusal on the main thread",
    'new RangeError("WebAssembly.Instance is disallowed on the main thread, if the buffer size is larger than 4KB.")',
    /^WASM_UNAVAILABLE .*main thread.*Worker/,
  ],
  ["Firefox's bare string", '"out of memory"', /^OUT_OF_MEMORY .*address space.*Close the held melts.*ulimit/],
])("%s at instantiation becomes a CheeseError", (_, thrown, message) => {
  const call = `WebAssembly.Instance = function () { throw ${thrown}; }; melt([[1]])`;
  expect(attempt(call, { after: withoutWasm })).toMatch(message);
});

test.runIf(process.platform === "linux" && process.arch === "x64")("a limit on address space is named", () => {
  const args = ["-c", 'ulimit -v 8000000; exec "$0" "$1"', process.execPath, COMMAND];
  expect(String(spawnSync("sh", args, { input: SAMPLE }).stderr)).toMatch(/address space.*ulimit -v/);
});

test("importing the package compiles nothing and sets no global", () => {
  const { stdout } = runScript(`
    const names = Reflect.ownKeys(globalThis).length;
    WebAssembly.Module = WebAssembly.Instance = undefined;
    await import("cheese-melt");
    console.log(Reflect.ownKeys(globalThis).length - names);`);
  expect(stdout).toBe("0\n");
});
