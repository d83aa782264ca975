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
