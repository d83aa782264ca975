import { inputOf, openStream, type Stream } from "../async/streams.js";
import { Turns } from "../async/turns.js";
import { CheeseError, show } from "../base/errors.js";
import { checkLimits, PER_CELL_OUTPUT } from "../base/limits.js";
import type { ComputedGrid, Grid, ImageOptions } from "../base/types.js";
import { DEFAULTS, KINDS } from "../bench/generate.js";
import {
  type CompareOptions,
  type Comparison,
  compareThroughput,
  computeGrid,
  type GridKind,
  type Rival,
} from "../bench/index.js";
import { WrongRival } from "../bench/rival.js";
import { collect } from "../grid/collect.js";
import { parse } from "../read/parse.js";
import {
  DECIMAL,
  IMAGE_FLAGS,
  imageFlags,
  numberFlag,
  parseArguments,
  SEED_FLAGS,
  seedFlags,
  sidesFlag,
  sizeArgument,
  UsageError,
} from "./arguments.js";
import { jsonLine, report, tableFoot, tableHead, tableRow } from "./bench-report.js";
import { chunksOf, readStream } from "./files.js";
import { print, printWarnings } from "./output.js";
import { bar } from "./progress.js";
import { messageOf, withRival } from "./rival.js";

const FLAGS = {
  kind: { type: "string", multiple: true },
  size: { type: "string", multiple: true },
  ...SEED_FLAGS,
  ...IMAGE_FLAGS,
  sides: { type: "string" },
  times: { type: "boolean" },
  time: { type: "string" },
  rival: { type: "string" },
  json: { type: "boolean" },
} as const;

/** A grid to be timed. A generated one is made only when its turn comes, so that one is held at a time. */
interface Entry {
  /** The file's name, or all that is needed to generate the grid again. */
  name: string;
  kind: string;
  source: Grid | ComputedGrid;
}

type Seeds = ReturnType<typeof seedFlags>;

function listOf(flags: string[]): string[] {
  return flags.flatMap((flag) => flag.split(",").map((item) => item.trim()));
}

function settingsOf(kinds: string[], { seed = DEFAULTS.seed, density = DEFAULTS.density }: Seeds): string {
  return `seed ${seed}${kinds.includes("noise") ? `, density ${density}` : ""}`;
}

/** Every kind at every size, each of them checked. */
function generatedEntries(kinds: string[], sizes: string[], settings: Seeds): Entry[] {
  const grouped = sizes.find((size) => /,0\d/.test(size));
  if (grouped) throw new UsageError(`a comma separates two sizes, so write ${show(grouped)} without one`);
  return listOf(kinds)
    .flatMap((kind) => (kind === "all" ? KINDS : kind))
    .flatMap((kind) =>
      listOf(sizes).map((size) => {
        const source = computeGrid(kind as GridKind, { ...sizeArgument(size), ...settings });
        checkLimits(source.width, source.height, PER_CELL_OUTPUT);
        return { name: `${kind}, ${settingsOf([kind], settings)}`, kind, source };
      }),
    );
}

/** A file is read at once, since it may be standard input, which is withdrawn when a rival is loaded. */
async function fileEntry(path: string, options: ImageOptions): Promise<Entry> {
  if (path !== "-" || !process.stdin.isTTY) bar.show("reading");
  const stream = openStream(chunksOf(path)) as Stream;
  const reading = new Turns().run(parse((sink) => readStream(inputOf(stream), sink, options)));
  const { warnings, ...grid } = await reading.finally(stream.release);
  printWarnings(warnings);
  return { name: path, kind: "file", source: grid };
}

function gridOf({ source }: Entry, place: string): Grid {
  if ("data" in source) return source;
  bar.show(`generating${place}`);
  return collect(source);
}

/** `place` says which of many grids this is. */
async function measure(entry: Entry, options: CompareOptions<Grid>, place: string): Promise<Comparison> {
  const grid = gridOf(entry, place);
  const label = `timing${place}`;
  bar.show(label);
  try {
    return await compareThroughput(grid, { ...options, onRound: (share) => bar.update(label, share, 1) });
  } catch (error) {
    const isAboutRival = error instanceof WrongRival || !(error instanceof CheeseError);
    if (!options.rival || !isAboutRival) throw error;
    throw new Error(`racing the rival on ${entry.name}, ${grid.width} × ${grid.height}: ${messageOf(error)}`);
  }
}

async function measureAll(
  entries: Entry[],
  options: CompareOptions<Grid>,
  settings: Seeds,
  json = false,
): Promise<void> {
  const isTable = entries.length > 1 && !json;
  const rows: Comparison[] = [];
  for (const [i, entry] of entries.entries()) {
    const row = await measure(entry, options, entries.length > 1 ? ` grid ${i + 1} of ${entries.length}` : "");
    rows.push(row);
    if (isTable) await print((i === 0 ? tableHead(row) : "") + tableRow(entry.kind, row));
    else await print((json ? jsonLine : report)(entry.name, row));
  }
  const kinds = entries.map(({ kind }) => kind);
  if (isTable) await print(tableFoot(rows, settingsOf(kinds, settings)));
}

export async function benchCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArguments(args, FLAGS, 1);
  const [path] = positionals;
  if (path !== undefined && (values.kind ?? values.size ?? values.seed ?? values.density) !== undefined) {
    throw new UsageError("--kind, --size, --seed and --density generate a grid, so they do not go with a file");
  }
  if (path === undefined && Object.keys(IMAGE_FLAGS).some((name) => name in values)) {
    throw new UsageError("flags such as --threshold and --background are for a picture, so they need a file");
  }
  const settings = seedFlags(values);
  const options = {
    sides: sidesFlag(values.sides),
    times: values.times,
    time: numberFlag("time", values.time, DECIMAL, "a number of milliseconds"),
  };
  const entries =
    path === undefined
      ? generatedEntries(values.kind ?? ["swiss"], values.size ?? ["2048"], settings)
      : [await fileEntry(path, imageFlags(values))];
  const run = (rival?: Rival<Grid>): Promise<void> => measureAll(entries, { ...options, rival }, settings, values.json);
  await (values.rival === undefined ? run() : withRival(values.rival, run));
}
