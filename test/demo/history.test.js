import { expect, test } from "vitest";
import { History } from "../../demo/history.ts";

test.each([
  [10, 200],
  [2 ** 23, 16],
])("the history of grids of %i bytes keeps the last %i", (length, kept) => {
  const history = new History();
  for (let i = 0; i < 300; i++) {
    history.insert([{ origin: { bits: { length } } }]);
    history.prune();
  }
  expect(history.entries).toHaveLength(kept);
});

test("a grid under both rules takes the history's room once", () => {
  const [history, origin] = [new History(), { bits: { length: 2 ** 26 } }];
  history.insert([2, 1, 2, 1].map((sides) => ({ origin, sides })));
  history.prune();
  expect(history.entries).toHaveLength(4);
});

test.each([
  [10, 200],
  [2 ** 23, 16],
])("among grids of %i bytes, the last stroke of each unsaved drawing is one of the %i kept", (length, kept) => {
  const history = new History();
  const entry = (family, unsaved) => ({ origin: { bits: { length } }, family, unsaved });
  const strokes = [{}, {}].flatMap((family) => [entry(family, true), entry(family, true)]);
  for (const added of [...strokes, ...Array.from({ length: 300 }, () => entry({}, false))]) {
    history.insert([added]);
    history.prune();
  }
  expect(history.entries).toHaveLength(kept);
  expect(strokes.map((stroke) => history.entries.includes(stroke))).toEqual([false, true, false, true]);
});

test("unsaved drawings that fill the history do not push out the grid on show", () => {
  const history = new History();
  history.insert(
    [true, true, false].map((unsaved) => ({ origin: { bits: { length: 2 ** 26 } }, family: {}, unsaved })),
  );
  history.prune();
  expect(history.entries.map(({ unsaved }) => unsaved)).toEqual([true, true, false]);
});
