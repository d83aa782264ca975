// The engines in which a job can run, and how it is handed to each.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { build } from "rolldown";
import { BROWSERS, type Browser, versionOf } from "../scripts/browsers/launch.js";
import { reporting, visit } from "../scripts/browsers/visit.js";
import type { Job } from "./in-engine.js";

const FOLDER = "build/engines";
/** A round of nine grids at 4096² takes about a tenth of this. */
const PATIENCE_MS_A_ROUND = 90_000;
/** For its first seconds, Firefox is so busy starting that a Worker runs at a third of its speed. */
const SETTLE_MS = 5000;

export interface Engine {
  /** With its version. */
  name: string;
  /** Gives the job's samples as JSON. */
  run(job: Job): string | Promise<string>;
}

/** Writes a module that does the job, and calls the function named `deliver` with the outcome. */
function writeMain(job: Job, deliver: string): string {
  const outcome = `${job.measure}(${JSON.stringify(job)}).then(JSON.stringify, String)`;
  writeFileSync(`${FOLDER}/main.js`, `import { ${job.measure} } from "./in-engine.js"; ${deliver}(await ${outcome});`);
  return `${FOLDER}/main.js`;
}

function runtime(name: string, ...args: string[]): Engine | undefined {
  const program = name.toLowerCase();
  const version = versionOf(program);
  if (!version) return undefined;
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  return {
    name: `${name} ${version}`,
    run: (job) => execFileSync(program, [...args, writeMain(job, "console.log")], { env, encoding: "utf8" }),
  };
}

/** A browser works in a Worker, as a page should. */
function inWorker(browser: Browser): Engine {
  const script = reporting(`async function check() {
    await new Promise((resolve) => setTimeout(resolve, ${SETTLE_MS}));
    const worker = new Worker("/main.js", { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(message ?? "the Worker could not load");
    });
  }`);
  const run = (job: Job): Promise<string> => {
    writeMain(job, "postMessage");
    const patienceMs = PATIENCE_MS_A_ROUND * job.rounds * Math.ceil((job.side / 4096) ** 2);
    return visit(browser, script, { root: FOLDER, patienceMs });
  };
  return { name: browser.name, run };
}

/** Bundles the measurement, and gives the engines that are installed. It says which are not. */
export async function prepareEngines(): Promise<Engine[]> {
  // esbuild would slow the solvers, by turning each top-level `const` into a `var`.
  await build({ input: "bench/in-engine.ts", output: { dir: FOLDER } });
  const sought: [name: string, engine: Engine | undefined, needs: string][] = [
    ["Node", runtime("Node"), "node on the PATH"],
    ["Bun", runtime("Bun"), "bun on the PATH (npm install --global bun)"],
    ["Deno", runtime("Deno", "run"), "deno on the PATH (npm install --global deno)"],
  ];
  for (const [name, { find, needs }] of Object.entries(BROWSERS)) {
    const browser = find();
    sought.push([name, browser && inWorker(browser), needs]);
  }
  for (const [name, engine, needs] of sought) if (!engine) console.error(`${name}: skipped, since it needs ${needs}`);
  return sought.flatMap(([, engine]) => engine ?? []);
}
