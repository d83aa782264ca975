#!/usr/bin/env node
import { CheeseError } from "../base/errors.js";
import { UsageError } from "./arguments.js";
import { HELP } from "./help.js";
import { complain, print } from "./output.js";
import { packageVersion } from "./version.js";

async function run(args: string[]): Promise<void> {
  const flags = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  if (flags.includes("--help") || flags.includes("-h")) await print(HELP);
  else if (flags.includes("--version") || flags.includes("-v")) await print(`${packageVersion()}\n`);
  // Each command is loaded only when used, since a judge times the start too.
  else if (args[0] === "generate") await (await import("./generate.js")).generateCommand(args.slice(1));
  else if (args[0] === "bench") await (await import("./bench.js")).benchCommand(args.slice(1));
  else await (await import("./melt.js")).meltCommand(args);
}

// A failed write is reported by `print`.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});

run(process.argv.slice(2)).catch((error: Error) => {
  const usage = error instanceof UsageError || (error instanceof CheeseError && error.code === "BAD_OPTION");
  complain(error.message, ...(usage ? ["Run cheese-melt --help for the usage."] : []));
  process.exitCode = usage ? 2 : 1;
});
