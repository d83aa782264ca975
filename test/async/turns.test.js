// How calls share the thread, and what becomes of the others when one never resumes.
import { melt, meltAsync } from "cheese-melt";
import { generateGrid } from "cheese-melt/bench";
import { afterEach, expect, test, vi } from "vitest";
import { runScript, SAMPLE } from "../support/command.js";

const swiss = generateGrid("swiss", { width: 300, height: 200 });
const { hours } = melt(swiss);
const many = (count, call) => Array.from({ length: count }, call);
const hoursOf = async (calls) => (await Promise.all(calls)).map((result) => result.hours);
const aMoment = () => new Promise((resolve) => process.nextTick(resolve));

/** A clock that goes on by `ms` each time that it is read. Returns a function that only looks at it. */
function tickingClock(ms) {
  let now = performance.now();
  vi.spyOn(performance, "now").mockImplementation(() => (now += ms));
  return () => now;
}

/** Timers that never fire, and a clock that ends every turn. */
function stopTheTimers() {
  vi.useFakeTimers({ toFake: ["setImmediate", "setTimeout", "clearTimeout"] });
  tickingClock(11);
}

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("under fake timers, calls of any size and number finish and leave no timer", async () => {
  vi.useFakeTimers();
  expect(await hoursOf([meltAsync([[1]]), meltAsync(new Blob([SAMPLE]))])).toEqual([1, 4]);
  expect(await hoursOf(many(40, () => meltAsync(swiss)))).toEqual(many(40, () => hours));
  expect(vi.getTimerCount()).toBe(0);
});

test("a turn that was used up before the clock stopped holds up no call", async () => {
  stopTheTimers();
  many(2, () => meltAsync(swiss));
  await aMoment();
  performance.now.mockReturnValue(0);
  expect((await meltAsync(swiss)).hours).toBe(hours);
});

test("calls that never resume hold up no later call", async () => {
  stopTheTimers();
  many(60, () => meltAsync(swiss));
  await aMoment();
  vi.useRealTimers();
  expect(await hoursOf([meltAsync([[1]]), ...many(20, () => meltAsync(swiss))])).toEqual([1, ...many(20, () => hours)]);
});

test("an abort rejects calls that would never resume", async () => {
  stopTheTimers();
  const controller = new AbortController();
  const calls = many(40, () => meltAsync(swiss, { signal: controller.signal }));
  await aMoment();
  controller.abort("enough");
  expect(await Promise.allSettled(calls)).toEqual(many(40, () => ({ status: "rejected", reason: "enough" })));
});

test("streams that are dropped while they wait give their permits back", () => {
  // A stream with a permit has its instance before its first chunk.
  const { stdout } = runScript(
    `import { meltAsync } from "cheese-melt";
     let instances = 0;
     WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct: (Instance, args) => (instances++, new Instance(...args)) });
     for (let batch = 0; batch < 2; batch++) {
       for (let i = 0; i < 20; i++) meltAsync((async function* () { await new Promise(() => {}); })());
       await new Promise((resolve) => setTimeout(resolve, 200));
       console.log(instances);
       gc();
     }`,
    ["--expose-gc"],
  );
  expect(stdout).toBe("16\n32\n");
});

test.each([
  ["at once", () => Promise.all(many(400, () => meltAsync(swiss)))],
  [
    "one after another",
    async () => {
      for (let i = 0; i < 2000; i++) await meltAsync([[1]]);
    },
  ],
])("the event loop runs about every 10 ms of calls that are made %s", async (_, work) => {
  // A waiting call's timer reads the clock too, and how many fire in a round would depend on the machine.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const look = tickingClock(0.05);
  const seen = [look()];
  let watch = setImmediate(function again() {
    seen.push(look());
    watch = setImmediate(again);
  });
  await work();
  clearImmediate(watch);
  const gaps = [...seen.slice(1), look()].map((time, i) => time - seen[i]);
  expect(gaps.length).toBeGreaterThan(10);
  expect(Math.max(...gaps)).toBeLessThan(25);
});

test("large calls take turns, so a shorter one that starts later ends first", async () => {
  tickingClock(1);
  const ended = [];
  const call = (side) => meltAsync(generateGrid("solid", { width: side, height: side })).then(() => ended.push(side));
  await Promise.all([call(3000), call(2000), call(1000)]);
  expect(ended).toEqual([1000, 2000, 3000]);
});

/** Makes 300 calls, 20 at a time, and gives the order in which they began. */
async function queueCalls() {
  tickingClock(1);
  const begun = [];
  let made = 0;
  const loop = async () => {
    while (made < 300) {
      const ticket = made++;
      await meltAsync({ width: 9, height: 9, row: (y) => void (y === 0 && begun.push(ticket)) });
    }
  };
  await Promise.all(many(20, loop));
  return begun;
}

test("calls that queue begin in the order in which they were made", async () => {
  // A call whose timer fires looks for lapsed permits, and may begin a few rounds late. A busy machine makes that happen.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  expect(await queueCalls()).toEqual(many(300, (_, ticket) => ticket));
});

test("calls that queue set no timer that is too long", async () => {
  const timers = vi.spyOn(globalThis, "setTimeout");
  await queueCalls();
  expect(Math.max(...timers.mock.calls.map(([, ms]) => ms))).toBeLessThanOrEqual(10_000);
});

test("calls that are dropped in the queue hold up no later call", async () => {
  const { race } = Promise;
  stopTheTimers();
  // A call waits for its permit in a race, and these never hear the end of it.
  const dropping = vi.spyOn(Promise, "race").mockImplementation(() => new Promise(() => {}));
  many(200, () => meltAsync(swiss));
  await aMoment();
  expect(dropping.mock.calls.length).toBeGreaterThan(150);
  dropping.mockImplementation(race);
  vi.useRealTimers();
  expect((await meltAsync(swiss)).hours).toBe(hours);
});

test.each([[["setImmediate"]], [["setImmediate", "MessageChannel"]]])("calls take turns where %j throw", (names) => {
  const { stdout } = runScript(
    `for (const name of ${JSON.stringify(names)}) globalThis[name] = function () { throw new Error("not supported"); };
     let now = 0;
     performance.now = () => (now += 4);
     const [{ meltAsync }, { heatmapPng, meltPng }] = [await import("cheese-melt"), await import("cheese-melt/png")];
     const row = await meltAsync(["1".repeat(512)], { times: true });
     console.log("%s %s", row.hours, (await meltPng(heatmapPng(row), { mask: true })).hours);`,
  );
  expect(stdout).toBe("1 1\n");
});
