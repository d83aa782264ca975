// What the melt command was asked for, checked before any input is read.

import { extname } from "node:path";
import { show } from "../base/errors.js";
import type { GridFormat, ImageOptions } from "../base/types.js";
import {
  formatFlag,
  IMAGE_FLAGS,
  imageFlags,
  numberFlag,
  parseArguments,
  sidesFlag,
  UsageError,
  WHOLE_NUMBER,
} from "./arguments.js";
import { complain } from "./output.js";
import { checkTarget, type Target } from "./save.js";

const FLAGS = {
  sides: { type: "string" },
  last: { type: "boolean" },
  json: { type: "boolean" },
  at: { type: "string" },
  format: { type: "string" },
  heatmap: { type: "string" },
  times: { type: "string" },
  force: { type: "boolean" },
  ...IMAGE_FLAGS,
} as const;

export interface Request {
  /** With none, the grid comes from standard input. */
  paths: string[];
  options: ImageOptions & { sides?: 1 | 2 };
  last?: boolean;
  json?: boolean;
  at?: number;
  format: GridFormat;
  heatmap?: Target;
  /** With "-", the hours are printed. */
  times?: "-" | (Target & { isNpy: boolean });
}

export function requestOf(args: string[]): Request {
  const { values, positionals } = parseArguments(args, FLAGS, Number.POSITIVE_INFINITY);
  const [path] = positionals;
  if (positionals.length > 1 && (values.at ?? values.times ?? values.heatmap) !== undefined) {
    throw new UsageError("--at, --times and --heatmap take one file");
  }
  if (positionals.filter((name) => name === "-").length > 1) throw new UsageError("- can be read only once");
  const { last, json, force } = values;
  const at = numberFlag("at", values.at, WHOLE_NUMBER, "a whole number of hours");
  const options = { sides: sidesFlag(values.sides), ...imageFlags(values) };
  if ([last, json, at !== undefined, values.times === "-"].filter(Boolean).length > 1) {
    throw new UsageError("--last, --json, --at and --times - each choose the output, so give only one");
  }
  if (values.format !== undefined && at === undefined)
    throw new UsageError("--format is for the grid that --at prints");
  const format = formatFlag(values.format);
  const times = values.times === undefined ? undefined : timesTarget(values.times, path, force);
  const heatmap =
    values.heatmap === undefined ? undefined : checkTarget("--heatmap", values.heatmap, ".png", path, force);
  if (times !== "-" && heatmap && !heatmap.isStream && heatmap.path === times?.path)
    throw new UsageError("--heatmap and --times name the same file");
  if (!/^(\.png)?$/i.test(extname(values.heatmap ?? ""))) {
    complain(
      `warning: --heatmap writes a PNG picture, though its name is ${values.heatmap}; --times writes .npy or .csv`,
    );
  }
  return { paths: positionals, options, last, json, at, format, heatmap, times };
}

function timesTarget(name: string, inputPath: string | undefined, force?: boolean): Request["times"] {
  if (name === "-") return name;
  const isNpy = /\.npy$/i.test(name);
  const target = checkTarget("--times", name, isNpy ? ".npy" : ".csv", inputPath, force);
  if (isNpy || target.isStream || /\.csv$/i.test(name)) return { ...target, isNpy };
  throw new UsageError(`--times must be a .npy file, a .csv file or -, not ${show(name)}`);
}
