import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { LEAST_ROUNDS } from "../src/bench/timing.js";
import { buildAside, compareBuilds } from "./against.js";
import { SUITES } from "./cases.js";
import { compiler } from "./rivals/native.js";
import { SECTIONS } from "./sections.js";
import { asMarkdown, type Table } from "./table.js";

const FLAGS = {
  help: { type: "boolean", short: "h" },
  json: { type: "boolean" },
  against: { type: "string" },
  rounds: { type: "string" },
  size: { type: "string" },
  chart: { type: "string" },
} as const;

const listed = (choices: Record<string, { about: string }>): string =>
  Object.entries(choices)
    .map(([name, { about }]) => `  ${name.padEnd(15)}${about}`)
    .join("\n");

const HELP = `Usage: npm run bench -- [SECTION...] [--against REF] [--rounds N] [--size N] [--chart FILE] [--json]

With no arguments, runs the section 4096, in about two minutes. The headline is the section engines.

  --against REF  build that commit aside, and compare the working tree with it
  --rounds N     how often each case is timed (default ${LEAST_ROUNDS}, the fewest that give a 95% interval)
  --size N       the side of the grids in the section engines
  --chart FILE   draw the section engines as an SVG chart; the manual's is docs/performance.svg
  --json         print one JSON object; add --silent after "npm run" for nothing else

Sections, or "all":
${listed(SECTIONS)}

Sections with --against, or "all":
${listed(SUITES)}`;

function refuse(message: string): never {
  console.error(`${message}\n\n${HELP}`);
  process.exit(2);
}

function parse(): ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>> {
  try {
    return parseArgs({ options: FLAGS, allowPositionals: true });
  } catch (error) {
    refuse((error as Error).message);
  }
}

const { values, positionals } = parse();
if (values.help) {
  console.log(HELP);
  process.exit();
}
const ref = values.against;
const known = Object.keys(ref === undefined ? SECTIONS : SUITES);
const names = positionals.includes("all") ? known : positionals.length > 0 ? positionals : ["4096"];
for (const name of names) if (!known.includes(name)) refuse(`There is no section "${name}".`);
const rounds = Number(values.rounds ?? LEAST_ROUNDS);
if (!Number.isInteger(rounds) || rounds < 1) refuse("--rounds must be a whole number from 1 up.");
const side = values.size === undefined ? undefined : Number(values.size);
if (side !== undefined) {
  if (!Number.isInteger(side) || side < 1 || side > 32768) refuse("--size must be a whole number from 1 to 32768.");
  if (names.join() !== "engines") refuse("--size goes with the section engines alone.");
}
if (values.chart !== undefined && (ref !== undefined || !names.includes("engines")))
  refuse("--chart goes with the section engines.");
const theirs = ref === undefined ? undefined : (buildAside(ref) ?? refuse(`"${ref}" is not a commit.`));

const versionIn = (folder: string): string => JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).version;
const about = {
  version: `cheese-melt ${versionIn(".")}`,
  cpu: `${cpus()[0]?.model}, ${cpus().length} cores`,
  runtime: `Node ${process.version}`,
  compiler: compiler ?? "no g++ on the PATH, so C++ is skipped",
  openCv: `OpenCV.js ${versionIn("node_modules/@techstark/opencv-js")}`,
  sharp: `sharp ${versionIn("node_modules/sharp")}`,
};
if (!values.json) console.log(Object.values(about).join("; "));
const tables: Table[] = [];
for (const name of names) {
  const table =
    ref && theirs ? compareBuilds(name, ref, theirs, rounds) : await SECTIONS[name].run(rounds, side, values.chart);
  tables.push(table);
  if (!values.json) console.log(asMarkdown(table));
}
if (values.json) console.log(JSON.stringify({ ...about, tables }));
