import { gridAt, melt, outsideAir, startMelt } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { startMelt as startInCore } from "cheese-melt/core";
import { expect, test } from "vitest";
import { runScript, SAMPLE } from "../support/command.js";
import { errorOf, refusal } from "../support/errors.js";
import { same } from "../support/grids.js";
import { checkStepping } from "../support/stepping.js";

test("every hour's view and counts are the oracle's, with several melts open", () => checkStepping(80));

test.each(["swiss", "noise", "rings"])("strides of hours hold on a large %s, with other calls between", (kind) => {
  const grid = generateGrid(kind, { width: 1301, height: 707, density: 0.7 });
  const timed = meltBaseline(grid, { times: true });
  const cheese = startInCore(grid);
  for (const hours of [0, 1, 2, 16, 47]) {
    const due = timed.melted.slice(cheese.hour, cheese.hour + hours).reduce((sum, cells) => sum + cells, 0);
    expect(cheese.advance(hours)).toBe(due);
    const left = gridAt(timed, cheese.hour);
    const states = outsideAir(left).data.map((outside, i) => (outside ? 0 : 2 - left.data[i]));
    expect(same(cheese.view().states, states)).toBe(true);
  }
  cheese.advance(Infinity);
  expect([cheese.hour, cheese.remaining, cheese.melted]).toEqual([timed.hours, 0, timed.melted]);
});

test("it takes what melt takes, and keeps the warnings", () => {
  const white = { width: 2, height: 1, data: new Uint8ClampedArray(8).fill(255) };
  expect(startMelt(`${SAMPLE}4`)).toMatchObject({ width: 9, height: 8, remaining: 21, warnings: [{ line: 10 }] });
  expect(startMelt(white, { invert: true })).toMatchObject({ remaining: 2, warnings: [] });
  expect(startMelt(melt(SAMPLE, { until: 1 }).left).advance()).toBe(5);
  expect(errorOf(() => startInCore(SAMPLE))).toMatchObject(refusal("BAD_GRID", /parseGrid/));
  expect(errorOf(() => startMelt(SAMPLE, { times: true }))).toMatchObject(refusal("BAD_OPTION", /"times"/));
});

test("left is a result's left at that hour, and changing it does not change the melt", () => {
  const cheese = startMelt(SAMPLE);
  cheese.advance(2);
  const expected = melt(SAMPLE, { until: 2 }).left;
  expect(cheese.left()).toEqual({ ...expected, row: expect.any(Function) });
  cheese.left().bits.fill(255);
  expect([cheese.left().bits, cheese.advance(Infinity)]).toEqual([expected.bits, 6]);
});

test("a view reaches the far edges by default, and may lie anywhere", () => {
  const cheese = startMelt(["11111", "11111", "11111"]);
  const shape = (options) => Object.values(cheese.view(options)).join(" ");
  expect(shape({ x: -1, step: 2 })).toBe("3 2 0,1,1,0,1,1");
  expect(shape({ x: 5 })).toBe("0 3 ");
  expect(shape({ x: 2 ** 32, y: 2 ** 32, width: 2, height: 1 })).toBe("2 1 0,0");
  expect(shape({ x: -(2 ** 32), step: 2 ** 32, width: 3 })).toBe("3 1 0,1,0");
  expect(cheese.view({ x: -70000, height: 1 }).states.indexOf(1)).toBe(70000);
});

test.each([
  [(cheese) => cheese.advance(-1), "BAD_OPTION", /hours/],
  [(cheese) => cheese.advance(1.5), "BAD_OPTION", /hours/],
  [(cheese) => cheese.advance(Number.NaN), "BAD_OPTION", /hours/],
  [(cheese) => cheese.view(null), "BAD_OPTION", /an object/],
  [(cheese) => cheese.view({ left: 1 }), "BAD_OPTION", /"left"/],
  [(cheese) => cheese.view({ x: 0.5 }), "BAD_OPTION", /x must/],
  [(cheese) => cheese.view({ y: "1" }), "BAD_OPTION", /y must/],
  [(cheese) => cheese.view({ step: 0 }), "BAD_OPTION", /step must/],
  [(cheese) => cheese.view({ width: -1 }), "BAD_OPTION", /width must/],
  [(cheese) => cheese.view({}, new Uint8Array(71)), "BAD_OPTION", /72, not 71/],
  [(cheese) => cheese.view({}, new Uint8ClampedArray(72)), "BAD_OPTION", /a Uint8Array/],
  [(cheese) => cheese.view({ width: 32768, height: 32769 }), "TOO_LARGE", /larger step/],
  [(cheese) => melt(cheese.view()), "BAD_GRID", /expected/],
])("wrong call %# leaves the melt usable", (call, code, message) => {
  const cheese = startMelt(SAMPLE);
  expect(errorOf(() => call(cheese))).toMatchObject(refusal(code, message));
  expect([cheese.advance(), cheese.hour]).toEqual([10, 1]);
});

test("a closed melt keeps its counts, refuses work, and cannot touch the next", () => {
  const cheese = startMelt(SAMPLE);
  cheese.advance(2);
  cheese.close();
  const next = startMelt([[1, 1, 1]]);
  cheese.close();
  melt(SAMPLE);
  for (const call of [() => cheese.advance(), () => cheese.view(), () => cheese.left()])
    expect(errorOf(call)).toMatchObject(refusal("BAD_GRID", /closed/));
  expect([cheese.hour, cheese.remaining, [...cheese.melted]]).toEqual([2, 6, [10, 5]]);
  expect(next.view().states.join("")).toBe("111");
});

test("it works behind a Proxy that wraps all it reaches, as Vue's does, and a copy holds plain data", () => {
  const wrap = (value) =>
    /Object|Array/.test(Object.prototype.toString.call(value)) && !ArrayBuffer.isView(value)
      ? new Proxy(value, { get: (...args) => wrap(Reflect.get(...args)) })
      : value;
  const cheese = wrap(startMelt(["111", "101", "111"]));
  expect([cheese.advance(), cheese.hour, cheese.remaining, [...cheese.melted]]).toEqual([4, 1, 4, [4]]);
  expect(cheese.view().states.join("")).toBe("010121010");
  cheese.close();
  expect(errorOf(() => cheese.advance())).toMatchObject(refusal("BAD_GRID", /closed/));
  expect(structuredClone(startMelt([[1]]))).toEqual({ width: 1, height: 1, warnings: [] });
  const keys = [];
  for (const key in cheese) keys.push(key);
  expect(keys).toEqual(["warnings", "width", "height"]);
});

test("the memory goes when a melt is closed, or is dropped", () => {
  const { stdout } = runScript(
    `import { startMelt } from "cheese-melt";
     const memories = [];
     WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
       const instance = new Instance(...args);
       memories.push(new WeakRef(instance.exports.memory));
       return instance;
     } });
     const start = () => startMelt({ width: 12000, height: 12000, row: (y, cells) => cells.fill(1) });
     start();
     globalThis.kept = [start(), start()];
     kept[1].close();
     await new Promise(setImmediate);
     gc();
     console.log(memories.map((memory) => memory.deref() !== undefined).join());`,
    ["--expose-gc"],
  );
  expect(stdout).toBe("false,true,false\n");
});
