// Runs the package's main paths on whatever platform loads this, and throws if one goes wrong.
import { formatGrid, melt, meltAsync, outsideAir } from "cheese-melt";
import { generateGrid, meltBaseline } from "cheese-melt/bench";
import { gridFromPng, heatmapPng, meltPng } from "cheese-melt/png";

export async function smoke() {
  const grid = generateGrid("swiss", { width: 1300, height: 900 });
  const expected = meltBaseline(grid, { times: true });
  const text = formatGrid(grid);
  const results = [
    melt(grid, { times: true }),
    melt(text, { times: true }),
    await meltAsync(new Blob([text]), { times: true }),
    await meltPng(new Blob([heatmapPng(expected)]), { times: true, mask: true }),
  ];
  const checks = {
    times: results.every(({ times }) => times.every((hour, i) => hour === expected.times[i])),
    flood:
      outsideAir([
        [1, 1, 1],
        [1, 0, 1],
        [0, 1, 1],
      ]).data.join("") === "000000100",
    png: gridFromPng(heatmapPng(expected), { threshold: 255 }).data.every((cell, i) => cell === grid.data[i]),
  };
  if (Object.values(checks).includes(false)) throw new Error(JSON.stringify(checks));
  return "ok";
}
