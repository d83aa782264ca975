// The kernel against the baseline, for each form in which a program may hold a grid.

import { type Grid, type GridLike, gridFromImage, melt } from "cheese-melt";
import { meltBaseline } from "cheese-melt/bench";
import { inTurn, type Sampler } from "../src/bench/timing.js";
import { imageOf } from "./grids.js";
import { checked, ratios, throughputs } from "./measure.js";
import type { Samples } from "./table.js";

interface Form {
  make(grid: Grid): GridLike;
  /** What the baseline needs first, which is timed with it. */
  prepare?(source: GridLike): GridLike;
}

function rows(convert: (cells: Uint8Array) => ArrayLike<number | boolean | string>): Form {
  return {
    make: ({ width, height, data }) =>
      Array.from({ length: height }, (_, y) => convert(data.subarray(y * width, (y + 1) * width))),
  };
}

export const ARRAYS: Record<string, Form> = {
  "`Uint8Array`": { make: (grid) => grid },
  "packed `bits`": {
    make: (grid) => ({ width: grid.width, height: grid.height, bits: melt(grid, { until: 0 }).left.bits }),
  },
  "`Uint16Array`": { make: (grid) => ({ ...grid, data: new Uint16Array(grid.data) }) },
  "`Float32Array`": { make: (grid) => ({ ...grid, data: new Float32Array(grid.data) }) },
  "`Float64Array`": { make: (grid) => ({ ...grid, data: new Float64Array(grid.data) }) },
  "rows of `Uint8Array`": rows((cells) => cells.slice()),
  "rows as strings": rows((cells) => cells.join("")),
  "`number[][]`": rows((cells) => [...cells]),
  "`boolean[][]`": rows((cells) => [...cells].map(Boolean)),
  "`ImageData`": { make: imageOf, prepare: (image) => gridFromImage(image as ImageData) },
};

/** Both solvers, without `times` or with it. */
export async function compareOn(grid: Grid, form: Form, times: boolean, rounds: number): Promise<Samples> {
  const { make, prepare = (source) => source } = form;
  const source = make(grid);
  const expected = meltBaseline(grid, { times });
  const samplers: Sampler[] = [
    await checked(() => meltBaseline(prepare(source), { times }), expected),
    await checked(() => melt(source, { times }), expected),
  ];
  const [baseline, kernel] = await inTurn(samplers, rounds);
  const suffix = times ? ", times" : "";
  return {
    [`TypeScript ms${suffix}`]: baseline,
    [`kernel ms${suffix}`]: kernel,
    [`kernel Mcells/s${suffix}`]: throughputs(grid.width * grid.height, kernel),
    [`×${suffix}`]: ratios(baseline, kernel),
  };
}
