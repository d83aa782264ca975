import { fillForm, readForm } from "./form.js";
import { drawTable } from "./table.js";

const { error, form, remove, run, save, status, stop, table } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
/** A browser's user agent also names those below it in this list. */
const BROWSERS = {
  Edge: /Edg\w*\/(\d+)/,
  Firefox: /(?:Firefox|FxiOS)\/(\d+)/,
  Chrome: /(?:Chrome|CriOS)\/(\d+)/,
  Safari: /Version\/([\d.]+)/,
};
let worker;
let results = [];

function browserName() {
  const [name, pattern] = Object.entries(BROWSERS).find(([, pattern]) => pattern.test(navigator.userAgent)) ?? [];
  return name ? `${name} ${pattern.exec(navigator.userAgent)[1]}` : navigator.userAgent;
}

function show(news, fault = "") {
  [status.textContent, error.textContent] = [news, fault];
  [run.disabled, stop.disabled, save.disabled] = [!!worker, !worker, results.length === 0];
}

/** Ending the Worker also ends a rival that never returns. */
function finish(news, fault) {
  worker?.terminate();
  worker = undefined;
  show(news, fault);
}

function start(job) {
  const { grids } = job;
  const goOn = () => {
    drawTable(table, results, results.length === grids.length);
    if (results.length === grids.length) return finish("Done.");
    const { kind, width, height } = grids[results.length];
    show(
      `Timing grid ${results.length + 1} of ${grids.length}: ${kind}, ${width} × ${height}. Keep this tab in front.`,
    );
  };
  worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onerror = ({ message }) =>
    finish("", message || "The Worker could not load. Run npm ci, and serve the whole package.");
  // The results have a channel of their own, since a rival's code may post messages too.
  const { port1, port2 } = new MessageChannel();
  const current = worker;
  port1.onmessage = ({ data }) => {
    if (worker !== current) return;
    if (data.fault) return finish("", data.fault);
    results.push(data);
    goOn();
  };
  worker.postMessage(job, [port2]);
  results = [];
  goOn();
}

function attempt(action) {
  try {
    action();
  } catch ({ message }) {
    show("", message);
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(() => start(readForm(form)));
};
stop.onclick = () => finish("Stopped.");
remove.onclick = () => {
  form.elements.rival.value = "";
};
save.onclick = () => {
  const runtime = browserName();
  const lines = results.map(
    ({ comparison, version, grid, date }) => `${JSON.stringify({ ...comparison, version, runtime, grid, date })}\n`,
  );
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: "cheese-melt-bench.jsonl" }).click();
};
show("");
attempt(() => fillForm(form, new URLSearchParams(location.search)));
