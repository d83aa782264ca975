import { compareThroughput, generateGrid } from "../../dist/standalone-bench.js";

const [SEED, DENSITY] = [1, 0.5];
/** A user's code may throw anything. */
const messageOf = (error) => String(Object(error).message ?? error);

/** The module's banner gives the version of the very code that is timed. */
async function versionOfModule() {
  const response = await fetch(new URL("../../dist/standalone-bench.js", import.meta.url));
  return /cheese-melt (\S+)/.exec(await response.text())[1];
}

async function loadRival(file) {
  const text = await file.text().catch(() => {
    throw new Error(`${file.name} has changed or moved since it was chosen. Choose it again.`);
  });
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  const module = await import(url).catch((error) => {
    const cause = messageOf(error).replace(url, file.name);
    throw new Error(`${file.name} could not load (${cause}). It must be an ES module with no imports.`);
  });
  if (typeof module.default === "function") return module.default;
  throw new Error(
    `${file.name} has no function to call. Give it a default export that takes a grid and returns the hours.`,
  );
}

async function measure({ kind, width, height }, options) {
  try {
    return await compareThroughput(generateGrid(kind, { width, height, seed: SEED, density: DENSITY }), options);
  } catch (error) {
    throw new Error(`On ${kind}, ${width} × ${height}: ${messageOf(error)}`);
  }
}

/** Replies with a result for each grid, or stops at a `fault`. */
async function runJob({ data: { grids, options, file }, ports: [port] }) {
  try {
    const version = await versionOfModule();
    const rival = file && (await loadRival(file));
    for (const { kind, ...size } of grids) {
      const comparison = await measure({ kind, ...size }, { ...options, rival });
      const grid = `${kind}, seed ${SEED}${kind === "noise" ? `, density ${DENSITY}` : ""}`;
      port.postMessage({ kind, comparison, version, grid, date: new Date().toISOString() });
    }
  } catch (error) {
    port.postMessage({ fault: messageOf(error) });
  }
}

addEventListener("message", runJob);
