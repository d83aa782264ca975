// In a checkout, `npx cheese-melt` runs the script "prepare" every time. This succeeds where that need not build.
import { existsSync } from "node:fs";

process.exitCode = process.env.npm_command === "exec" && existsSync("dist/cli/main.js") ? 0 : 1;
