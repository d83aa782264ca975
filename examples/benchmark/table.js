// Draws the results. Each column of gains has a scale of its own, which starts at zero.
const figure = (value) => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
const geomean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** `most` is the gain that fills the cell. A geomean has no interval. */
function gainCell({ speedup, speedupRange }, most) {
  const [low, high] = speedupRange ?? [0, 0];
  const cell = element("td", { className: "gain", textContent: `${figure(speedup)}×` });
  cell.style.cssText = `--gain: ${speedup}; --low: ${low}; --high: ${high}; --most: ${most}`;
  cell.append(element("div", { className: "bar" }));
  if (speedupRange) {
    const interval = element("small", { textContent: `(${figure(low)}–${figure(high)})` });
    cell.append(element("div", { className: "interval" }), interval);
  }
  return cell;
}

function rowOf(name, times, gainCells) {
  const row = element("tr");
  row.append(element("th", { scope: "row", textContent: name }), element("td", { textContent: times }), ...gainCells);
  return row;
}

function timesOf(comparison) {
  const solvers = ["kernel", "baseline", "rival"].filter((solver) => comparison[solver]);
  return solvers.map((solver) => `${solver} ${figure(comparison[solver].medianMs)}`).join("\n");
}

/** `results` are the Worker's, each with its `kind` and `comparison`. Once they are all in, a geomean ends them. */
export function drawTable(table, results, areAllIn) {
  table.hidden = results.length === 0;
  table.tBodies[0].replaceChildren();
  table.tFoot.replaceChildren();
  if (table.hidden) return;
  const comparisons = results.map(({ comparison }) => comparison);
  const hasRival = "rival" in comparisons[0];
  table.querySelector("#rivalHeading").hidden = !hasRival;
  const columns = hasRival ? [comparisons, comparisons.map(({ rival }) => rival)] : [comparisons];
  const scales = columns.map((gains) => Math.max(...gains.map(({ speedupRange }) => speedupRange[1])));

  const rows = results.map(({ kind, comparison }, row) => {
    const cells = columns.map((gains, i) => gainCell(gains[row], scales[i]));
    return rowOf(`${kind}\n${comparison.width} × ${comparison.height}`, timesOf(comparison), cells);
  });
  table.tBodies[0].append(...rows);
  const means = columns.map((gains, i) => gainCell({ speedup: geomean(gains.map((gain) => gain.speedup)) }, scales[i]));
  if (areAllIn) table.tFoot.append(rowOf("geomean", "", means));
}
