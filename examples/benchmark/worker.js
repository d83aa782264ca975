import { compareThroughput, generateGrid } from "../../dist/standalone-bench.js";

const [SEED, DENSITY] = [1, 0.5];
/** The name of the rival's file, and the address from which it was imported. */
let rivalFile;

/** The innermost place in the rival's file on an error's stack, if there is one. */
function placeOf(error) {
  const [, rest] = rivalFile ? String(Object(error).stack).split(`${rivalFile.url}:`) : [];
  return rest && `${rivalFile.name}:${Number.parseInt(rest, 10)}`;
}

/** A user's code may throw anything. */
function messageOf(error) {
  const [message, place] = [String(Object(error).message ?? error), placeOf(error)];
  return place ? `${message}, at ${place}` : message;
}

/** The module's banner gives the version of the very code that is timed. */
async function versionOfModule() {
  const response = await fetch(new URL("../../dist/standalone-bench.js", import.meta.url));
  return /cheese-melt (\S+)/.exec(await response.text())[1];
}

/** What to do about a module that did not load. An error with no place in the file came before any of it ran. */
function adviceOn(error) {
  if (placeOf(error)) return "Mend that line. The file runs as an ES module in a browser, and not in Node.";
  if (error instanceof SyntaxError) return "Mend its syntax, which must be that of a JavaScript module.";
  return "It must be an ES module with no imports.";
}

async function loadRival(file) {
  const text = await file.text().catch(() => {
    throw new Error(`${file.name} has changed or moved since it was chosen. Choose it again.`);
  });
  const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  rivalFile = { name: file.name, url };
  const module = await import(url).catch((error) => {
    const cause = messageOf(error).replace(url, () => file.name);
    throw new Error(`${file.name} could not load (${cause}). ${adviceOn(error)}`);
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
    // The package throws nothing but errors.
    const culprit = placeOf(error) || !(error instanceof Error) ? `the rival ${rivalFile.name} crashed: ` : "";
    throw new Error(`On ${kind}, ${width} × ${height}: ${culprit}${messageOf(error)}`);
  }
}

/** Replies for each grid with each `share` that is done and then a result, or stops at a `fault`. */
async function runJob({ data: { grids, options, file }, ports: [port] }) {
  // Only a rival leaves timers or promises that nothing waits for.
  const onStray = (event) => {
    event.preventDefault();
    port.postMessage({ fault: `The rival ${file.name} crashed: ${messageOf(event.error ?? event.reason)}` });
  };
  if (file) for (const type of ["error", "unhandledrejection"]) addEventListener(type, onStray);
  const onRound = (share) => port.postMessage({ share });
  const settings = `seed ${SEED}${grids.some(({ kind }) => kind === "noise") ? `, density ${DENSITY}` : ""}`;
  try {
    const version = await versionOfModule();
    const rival = file && (await loadRival(file));
    for (const { kind, ...size } of grids) {
      const comparison = await measure({ kind, ...size }, { ...options, rival, onRound });
      if (file) comparison.rival.name = file.name;
      const grid = `${kind}, seed ${SEED}${kind === "noise" ? `, density ${DENSITY}` : ""}`;
      port.postMessage({ kind, comparison, settings, version, grid, date: new Date().toISOString() });
    }
  } catch (error) {
    port.postMessage({ fault: messageOf(error) });
  }
}

addEventListener("message", runJob);
