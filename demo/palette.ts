// Colours for the canvas, looked up by a key that says what a cell is and when it turns to outside air.

import { heatColor } from "cheese-melt/png";
import { byId, element } from "./dom.js";
import { BEYOND_GRID, CHEESE } from "./keys.js";

type Rgb = [number, number, number];

const STATES = {
  "Outside air": [226, 238, 247],
  "Sealed air": [75, 58, 143],
  Cheese: [247, 200, 72],
  "About to melt": [214, 66, 32],
} satisfies Record<string, Rgb>;
const BACKDROP: Rgb = [240, 238, 233];
const WHITE: Rgb = [255, 255, 255];

function pixel(color: Rgb): number {
  return new Uint32Array(Uint8Array.of(...color, 255).buffer)[0];
}

function paletteOn(air: Rgb): Uint32Array {
  return new Uint32Array(BEYOND_GRID + 1).fill(pixel(air)).fill(pixel(BACKDROP), BEYOND_GRID);
}

export function meltPalette(hour: number): Uint32Array {
  return paletteOn(STATES["Outside air"])
    .fill(pixel(STATES["Sealed air"]), hour + 1, CHEESE)
    .fill(pixel(STATES.Cheese), CHEESE + hour + 1, BEYOND_GRID)
    .fill(pixel(STATES["About to melt"]), CHEESE + hour + 1, CHEESE + hour + 2);
}

/** The whole heatmap, with what has melted by `hour` faded. */
export function heatPalette(hour: number, hours: number): Uint32Array {
  const colors = Array.from({ length: 256 }, (_, shade) => heatColor(shade / 255));
  const shades = colors.map(pixel);
  const faded = colors.map((color) => pixel(color.map((value) => 170 + value / 3) as Rgb));
  const palette = paletteOn(WHITE).fill(pixel(STATES.Cheese), CHEESE + hours + 1, BEYOND_GRID);
  for (let melts = 1; melts <= hours; melts++) {
    palette[CHEESE + melts] = (melts > hour ? shades : faded)[Math.round((255 * (melts - 1)) / Math.max(1, hours - 1))];
  }
  return palette;
}

export function drawLegends(): void {
  for (const [name, color] of Object.entries(STATES)) {
    byId("melt-legend").appendChild(element("li", name)).style.setProperty("--swatch", `rgb(${color})`);
  }
  const stops = Array.from({ length: 11 }, (_, stop) => `rgb(${heatColor(stop / 10)})`);
  byId("ramp").style.background = `linear-gradient(to right, ${stops})`;
}
