import { getEventListeners } from "node:events";
import { createReadStream, openAsBlob, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { formatGrid, melt, meltAsync } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runScript, SAMPLE, SAMPLE_PATH, scratchFolder } from "../support/command.js";
import { refusal } from "../support/errors.js";
import { asRawPgm, inChunks } from "../support/forms.js";
import { rowsOf, same } from "../support/grids.js";

const folder = scratchFolder();
const swiss = generateGrid("swiss", { width: 900, height: 700 });
const reason = new Error("enough");

/** Makes every pause the end of a turn, however fast the machine. */
function hurryTheClock() {
  let now = performance.now();
  vi.spyOn(performance, "now").mockImplementation(() => (now += 11));
}
afterEach(() => vi.restoreAllMocks());

test.each([
  ["text", () => SAMPLE],
  ["a Blob", () => new Blob([SAMPLE])],
  ["a ReadableStream", () => new Blob([SAMPLE]).stream()],
  ["a Node stream of bytes", () => createReadStream(SAMPLE_PATH, { highWaterMark: 7 })],
  ["a Node stream of strings", () => createReadStream(SAMPLE_PATH, "utf8")],
  [
    "chunks that share one buffer",
    async function* () {
      const buffer = new Uint8Array(1);
      for (const char of SAMPLE) yield buffer.fill(char.charCodeAt(0));
    },
  ],
])("meltAsync takes %s", async (_, source) => {
  expect(await meltAsync(source(), { sides: 1, times: true })).toEqual(melt(SAMPLE, { sides: 1, times: true }));
});

describe("a large Blob", () => {
  const text = formatGrid(generateGrid("noise", { width: 4500, height: 1000 }));
  /** Its slices are counted, and those from `failsAt` on cannot be read. */
  function watched(failsAt, ...parts) {
    const blob = new Blob(parts);
    const slice = vi.fn((start, end) =>
      start < failsAt ? Blob.prototype.slice.call(blob, start, end) : { arrayBuffer: () => Promise.reject(reason) },
    );
    return Object.assign(blob, { slice });
  }

  test("is read in slices, whose own error comes through", async () => {
    expect(await meltAsync(watched(Infinity, text))).toEqual(melt(text));
    await expect(meltAsync(watched(1, text))).rejects.toBe(reason);
  });

  test("of raw samples is read whole", async () => {
    const grid = generateGrid("noise", { width: 1500, height: 1500 });
    const { times } = await meltAsync(new Blob([asRawPgm(grid)]), { times: true });
    expect(same(times, melt(grid, { times: true }).times)).toBe(true);
  });

  test("from a file is not sliced, since past 4 GiB its size is wrong", async () => {
    const path = join(folder, "grid.txt");
    writeFileSync(path, text);
    const blob = Object.assign(await openAsBlob(path), { slice: vi.fn() });
    expect([await meltAsync(blob), blob.slice.mock.calls]).toEqual([melt(text), []]);
  });

  test("is sliced no more after an abort", async () => {
    const [blob, controller] = [watched(Infinity, text), new AbortController()];
    const call = meltAsync(blob, { signal: controller.signal });
    const slices = blob.slice.mock.calls.length;
    controller.abort(reason);
    await expect(call).rejects.toBe(reason);
    // By the time that this is read, so is the slice that was on its way.
    await new Blob([text]).arrayBuffer();
    expect([slices, blob.slice.mock.calls.length]).toEqual([1, 1]);
  });

  test("is read no further than its grid", async () => {
    const blob = watched(1, SAMPLE, "done\n", text);
    expect((await meltAsync(blob)).hours).toBe(4);
    expect(blob.slice).toHaveBeenCalledTimes(1);
  });
});

test("progress counts rows and then cells, up to the totals", async () => {
  hurryTheClock();
  const reports = [];
  await meltAsync(formatGrid(swiss).replace(/.*\n/, ""), { onProgress: (progress) => reports.push(progress) });
  const [read, melting] = ["read", "melt"].map((phase) => reports.filter((report) => report.phase === phase));
  const cheese = swiss.data.reduce((sum, cell) => sum + cell, 0);
  expect(reports).toEqual([...read, ...melting]);
  expect([read[0].total, read.at(-1)]).toEqual([undefined, { phase: "read", done: 700, total: 700 }]);
  expect(melting.at(-1)).toEqual({ phase: "melt", done: cheese, total: cheese });
  for (const counts of [read, melting].map((phase) => phase.map(({ done }) => done))) {
    expect(new Set(counts).size).toBeGreaterThan(5);
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  }
});

test("the event loop runs while reading, flooding and melting", async () => {
  hurryTheClock();
  const seen = new Set();
  const onProgress = ({ phase, done }) =>
    setImmediate(() => seen.add(phase === "melt" && done === 0 ? "flood" : phase));
  await meltAsync(generateGrid("noise", { width: 1500, height: 1500, density: 0.3 }), { onProgress });
  expect([...seen]).toEqual(["read", "flood", "melt"]);
});

test("concurrent calls, and a melt between their turns, do not disturb each other", async () => {
  hurryTheClock();
  const grids = Array.from({ length: 80 }, (_, seed) =>
    generateGrid("noise", { width: 200 + seed, height: 150, seed, density: 0.7 }),
  );
  const onProgress = () => expect(melt(SAMPLE).hours).toBe(4);
  const sources = grids.map((grid, i) => (i % 2 ? grid : inChunks(formatGrid(grid), [9999])));
  const results = await Promise.all(sources.map((source) => meltAsync(source, { times: true, onProgress })));
  expect(results.map(({ times }, i) => same(times, melt(grids[i], { times: true }).times))).toEqual(
    grids.map(() => true),
  );
});

test("concurrent JSON reads keep their own places in their files", async () => {
  hurryTheClock();
  const grids = [1, 2, 3].map((seed) => generateGrid("noise", { width: 9000 + seed, height: 3, seed }));
  const results = await Promise.all(grids.map((grid) => meltAsync(JSON.stringify(rowsOf(grid)))));
  expect(results).toEqual(grids.map((grid) => melt(grid)));
});

test("stalled streams, however many, hold up no other call", async () => {
  const stalled = Array.from({ length: 100 }, () => new PassThrough());
  for (const stream of stalled) stream.write(SAMPLE.slice(0, 50));
  const calls = stalled.map((stream) => meltAsync(stream));
  expect((await meltAsync(SAMPLE)).hours).toBe(4);
  for (let i = 99; i >= 0; i--) {
    stalled[i].end(SAMPLE.slice(50));
    expect((await calls[i]).hours).toBe(4);
  }
});

describe("an abort rejects with its reason", () => {
  test.each(["read", "melt"])("during the %s phase", async (when) => {
    hurryTheClock();
    const controller = new AbortController();
    const onProgress = vi.fn(({ phase }) => phase === when && controller.abort(reason));
    await expect(meltAsync(swiss, { signal: controller.signal, onProgress })).rejects.toBe(reason);
    expect(onProgress.mock.calls.filter(([{ phase }]) => phase === when)).toHaveLength(1);
  });

  test("in calls that are running or waiting, and frees their permits", async () => {
    hurryTheClock();
    const controller = new AbortController();
    const calls = Array.from({ length: 40 }, () => meltAsync(swiss, { signal: controller.signal }));
    expect(getEventListeners(controller.signal, "abort")).toHaveLength(1);
    controller.abort(reason);
    expect(await Promise.allSettled(calls)).toEqual(calls.map(() => ({ status: "rejected", reason })));
    expect((await meltAsync(SAMPLE)).hours).toBe(4);
  });
});

test("calls leave no listener on their signal, and a later call still hears it", async () => {
  hurryTheClock();
  const controller = new AbortController();
  const { signal } = controller;
  await Promise.all([meltAsync(SAMPLE, { signal }), meltAsync(new Blob([SAMPLE]), { signal })]);
  expect(getEventListeners(signal, "abort")).toEqual([]);
  const stalled = meltAsync(new PassThrough(), { signal });
  setImmediate(() => controller.abort(reason));
  await expect(stalled).rejects.toBe(reason);
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

describe.each([
  ["data", (cells) => ({ width: 400, height: 400, data: cells })],
  ["wider data", ({ buffer }) => ({ width: 400, height: 100, data: new Float32Array(buffer) })],
  ["bits", (bits) => ({ width: 8000, height: 160, bits })],
  ["rows", (cells) => [0, 1, 2, 3].map((y) => cells.subarray(40000 * y, 40000 * (y + 1)))],
  ["pixels", ({ buffer }) => ({ width: 400, height: 100, data: new Uint8ClampedArray(buffer) })],
  ["a file", ({ buffer }) => Buffer.from(buffer).fill(`${"0".repeat(99)}\n`)],
])("an array of %s that is transferred", (_, sourceOf) => {
  const transfer = ({ buffer }) => buffer.byteLength && structuredClone(buffer, { transfer: [buffer] });

  test("before or while it is read is BAD_GRID", async () => {
    hurryTheClock();
    const [early, midway] = [new Uint8Array(160000), new Uint8Array(160000)];
    const call = meltAsync(sourceOf(early));
    transfer(early);
    await expect(call).rejects.toMatchObject({ code: "BAD_GRID" });
    const onProgress = ({ done }) => done > 0 && transfer(midway);
    await expect(meltAsync(sourceOf(midway), { onProgress })).rejects.toMatchObject({ code: "BAD_GRID" });
  });

  test("once it has been read does no harm", async () => {
    hurryTheClock();
    const cells = new Uint8Array(160000);
    const expected = melt(sourceOf(cells));
    const onProgress = ({ phase }) => phase === "melt" && transfer(cells);
    expect(await meltAsync(sourceOf(cells), { onProgress })).toEqual(expected);
  });
});

test.each([
  ["byteLength", (count) => ({ byteLength: count })],
  ["length", (count) => ({ length: count })],
  ["data that is no array", (count, { data }) => ({ data: Object.assign(data ?? {}, { length: count }) })],
])("a computed grid may change its own %s", async (_, stateOf) => {
  const row = (y, cells) => {
    Object.assign(grid, stateOf(y + 1, grid));
    cells.fill(1);
  };
  const grid = { width: 3, height: 3, row, ...stateOf(0, {}) };
  expect((await meltAsync(grid)).hours).toBe(3);
});

describe.each([
  ["an abort while it is stalled", "3 3\n", () => ({ signal: AbortSignal.timeout(20) }), { name: "TimeoutError" }],
  ["an abort before the start", "", () => ({ signal: AbortSignal.abort(reason) }), reason],
  ["bad input", "3 3\n0 0 0\n0 2 0\n0 0 0\n", () => ({}), refusal("BAD_INPUT", /neither/)],
  ["a bad option", "", () => ({ onProgress: 1 }), refusal("BAD_OPTION", /onProgress/)],
])("%s releases", (_, text, options, error) => {
  test("a Node stream", async () => {
    const stream = new PassThrough();
    stream.write(text);
    await expect(meltAsync(stream, options())).rejects.toMatchObject(error);
    expect(stream.destroyed).toBe(true);
  });

  test("a web stream", async () => {
    const cancel = vi.fn();
    const stream = new ReadableStream({ start: (controller) => controller.enqueue(text), cancel });
    await expect(meltAsync(stream, options())).rejects.toMatchObject(error);
    expect(stream.locked).toBe(false);
    await expect.poll(() => cancel.mock.calls.length).toBe(1);
  });
});

test("a stream's own error comes through, and a wrong chunk is named", async () => {
  await expect(meltAsync(createReadStream(`${SAMPLE_PATH}.missing`))).rejects.toMatchObject({ code: "ENOENT" });
  await expect(meltAsync(inChunks([0, 1], [2]))).rejects.toMatchObject(
    refusal("BAD_INPUT", /bytes or strings, not an Array/),
  );
});

test("a locked stream, and a source that is none, are told what to do", async () => {
  const stream = new Blob([SAMPLE]).stream();
  stream.getReader();
  await expect(meltAsync(stream)).rejects.toMatchObject(refusal("BAD_INPUT", /locked/));
  await expect(meltAsync(new Response(SAMPLE))).rejects.toMatchObject(
    refusal("BAD_GRID", /^(?!.*meltAsync).*not a Response.*body/),
  );
});

describe("an async onProgress", () => {
  test.each([
    ["at once", () => Promise.reject(reason)],
    ["after the work is done", () => new Promise((_, reject) => setTimeout(reject, 20, reason))],
  ])("that rejects %s rejects the call", async (_, onProgress) => {
    await expect(meltAsync(SAMPLE, { onProgress })).rejects.toBe(reason);
  });

  test("that rejects ends a call whose stream is stalled", async () => {
    hurryTheClock();
    const stream = new PassThrough();
    stream.write("3 3\n");
    await expect(meltAsync(stream, { onProgress: () => Promise.reject(reason) })).rejects.toBe(reason);
    expect(stream.destroyed).toBe(true);
  });

  test("may wait for the call's own result", async () => {
    const call = meltAsync(SAMPLE, { onProgress: () => call });
    expect((await call).hours).toBe(4);
  });
});

test("the instance that a large grid grew is let go, even by an error that is kept, and a small one is kept", () => {
  const { stdout } = runScript(
    `import { melt, meltAsync } from "cheese-melt";
     const memories = [];
     WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
       const instance = new Instance(...args);
       memories.push(new WeakRef(instance.exports.memory));
       return instance;
     } });
     for (const side of [17000, 12000]) await meltAsync({ width: side, height: side, row() {} });
     const row = "1".repeat(30000) + "\\n";
     globalThis.keptError = await meltAsync(new Blob(["20000 30000\\n", ...Array(15000).fill(new Blob([row]))])).catch((error) => error);
     await new Promise(setImmediate);
     gc();
     melt([[1]]);
     melt([[1]]);
     await new Promise(setImmediate);
     gc();
     console.log(memories.map((memory) => memory.deref() !== undefined).join());`,
    ["--expose-gc"],
  );
  expect(stdout).toBe("false,false,true\n");
});

test("with times, progress is not done until those have been moved out", async () => {
  const reports = [];
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 20));
  const onProgress = ({ phase, done, total }) => phase === "melt" && reports.push(done / total);
  await meltAsync(swiss, { times: true, onProgress }).finally(() => clock.mockRestore());
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect([reports.at(-1), reports.at(-3) < 1]).toEqual([1, true]);
});
