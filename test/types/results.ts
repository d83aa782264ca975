// The types of results, options and sources, as a program meets them.
import { createReadStream } from "node:fs";
import * as main from "cheese-melt";
import { CheeseError, fillHoles, gridAt, gridFromImage, melt, meltAsync, parseGrid, startMelt } from "cheese-melt";
import { compareThroughput, computeGrid, generateGrid, meltBaseline } from "cheese-melt/bench";
import * as core from "cheese-melt/core";
import * as png from "cheese-melt/png";
import * as standalone from "cheese-melt/standalone";
import { typeOf } from "./same.js";

const grid: main.Grid = gridAt(melt([[true]], { times: true }), 0);
declare const bytes: Uint8Array;
declare const maybe: boolean;

// A result has what its options ask for, and no more.
for (const solve of [melt, core.melt, standalone.melt]) {
  typeOf(solve(grid)).is<main.MeltResult>(true);
  typeOf(solve(grid, { times: maybe })).is<main.MeltResult>(true);
  typeOf(solve(grid, { times: true })).is<main.TimedMeltResult>(true);
  typeOf(solve(grid, { overview: true })).is<main.MeltResult & main.WithOverview>(true);
  typeOf(solve(grid, { until: 1 })).is<main.MeltResult & main.WithLeft>(true);
  typeOf(solve(grid, { times: true, overview: true })).is<main.TimedMeltResult & main.WithOverview>(true);
}
for (const solve of [meltAsync, png.meltPng]) {
  typeOf(solve(bytes)).is<Promise<main.MeltResult>>(true);
  typeOf(await solve(bytes, { times: true })).is<main.TimedMeltResult>(true);
  typeOf(await solve(bytes, { overview: true })).is<main.MeltResult & main.WithOverview>(true);
  typeOf(await solve(bytes, { until: 1 })).is<main.MeltResult & main.WithLeft>(true);
  typeOf(await solve(bytes, { times: true, overview: true })).is<main.TimedMeltResult & main.WithOverview>(true);
}
// @ts-expect-error
melt(grid, { times: true }).left.width;
// @ts-expect-error
melt(grid).times.length;
// @ts-expect-error
melt(grid, { sides: 3 });
// @ts-expect-error
core.melt("1");
// @ts-expect-error
png.meltPng("1");

// @ts-expect-error
melt(grid, { times: true, side: 1 });
// @ts-expect-error
core.melt(grid, { times: true, mask: true });
// @ts-expect-error
core.fillHoles(grid, { mask: false });
// @ts-expect-error
meltBaseline(grid, { times: true, until: 1 });
// @ts-expect-error
["1"].map(parseGrid);
for (const solve of [melt, meltBaseline]) solve(grid, { times: true }).times.buffer satisfies ArrayBuffer;
await meltAsync(grid, { times: true, maxCells: 9, onProgress: ({ done }) => done.toFixed() }).then(
  ({ times }) => times.length,
);

// Sources.
await Promise.all([new Blob([]), new Blob([]).stream(), createReadStream("")].map((file) => meltAsync(file)));
await Promise.all([new Blob([]), new Blob([]).stream(), createReadStream("")].map((file) => png.meltPng(file)));
melt(new ImageData(1, 1));
melt(computeGrid("maze", { width: 9, height: 9 }));
gridFromImage(new ImageData(1, 1));
gridAt(melt(melt(grid, { until: 1 }).left, { overview: true }).overview, 0);
startMelt(startMelt(fillHoles({ width: 1, height: 1, channels: 3, data: bytes }, { alpha: true })).left());
core.startMelt(core.fillHoles(grid), { sides: 1 }).view({ step: 2 }, bytes);
for (const read of [fillHoles(grid), core.fillHoles(grid), parseGrid(""), png.gridFromPng(bytes)]) {
  typeOf(read).is<main.Grid & { warnings: main.Warning[] }>(true);
}

// What is made from melt hours.
const hours = { width: 1, height: 1, hours: 1, times: new Uint16Array(new SharedArrayBuffer(2)) };
main.meltOrder({ width: 1, height: 1, times: hours.times });
for (const draw of [main.heatmapPixels, png.heatmapPng]) {
  draw(melt(grid, { times: true }));
  draw(melt(grid, { overview: true }));
  draw({ overview: hours });
  draw({ width: 1, height: 1, hours: 1, times: hours.times });
  // @ts-expect-error
  draw(melt(grid));
}
new ImageData(main.heatmapPixels(hours).data, 1);
new Blob([png.heatmapPng(hours)]);

// An option may be undefined, even under exactOptionalPropertyTypes.
const unset = { sides: undefined, times: undefined, until: undefined, threshold: undefined, mask: undefined };
melt(grid, unset);
await meltAsync(grid, { ...unset, signal: undefined, onProgress: undefined });
await compareThroughput(generateGrid("noise", { width: 9, height: 9, seed: undefined }), { time: undefined });

// A rival is given the grid in the form that was passed.
(await compareThroughput([[1]], { rival: async (rows) => ({ hours: rows[0][0] }) })).rival.speedup.toFixed();
(await compareThroughput(grid, { rival: ({ data }) => data.byteLength })).rival.medianMs.toFixed();
await compareThroughput(grid, { rival: meltBaseline });
await compareThroughput(grid, { rival: meltAsync });

export class Refusal extends CheeseError {
  constructor() {
    super("BAD_INPUT", "no", { line: 1, column: 1, binary: true });
  }
}
