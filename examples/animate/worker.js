import { startMelt } from "../../dist/standalone.js";

const SIDE = 32768;
const PLOT = 1024;
/** RGBA for each state of a view: outside air, cheese and sealed air. */
const COLORS = new Uint32Array(Uint8Array.of(240, 240, 240, 255, 247, 200, 72, 255, 70, 130, 200, 255).buffer);
let cheese;

/** A disc with a hole in each plot, a row at a time. */
function row(y, cells) {
  const disc = (value, middleX, middleY, radius) => {
    const reach = Math.sqrt(radius ** 2 - (y - middleY) ** 2);
    if (reach > 0) cells.fill(value, middleX - reach, middleX + reach);
  };
  disc(1, SIDE / 2, SIDE / 2, SIDE / 2);
  const middleY = y - (y % PLOT) + PLOT / 2;
  for (let x = PLOT / 2; x < SIDE; x += PLOT) disc(0, x, middleY, 250 + 200 * Math.sin(x * middleY));
}

async function pixelsOf(file) {
  const image = await createImageBitmap(file);
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

async function open(file) {
  const next = startMelt(file ? await pixelsOf(file) : { width: SIDE, height: SIDE, row });
  cheese?.close();
  cheese = next;
  postMessage({ width: cheese.width, height: cheese.height, warnings: cheese.warnings });
}

function sendFrame({ hours, view }) {
  cheese.advance(hours);
  const { width, height, states } = cheese.view(view);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < states.length; i++) pixels[i] = COLORS[states[i]];
  const text = `${cheese.width} × ${cheese.height}, hour ${cheese.hour}: ${cheese.remaining} cells left.`;
  postMessage({ image, text }, [image.data.buffer]);
}

addEventListener("message", ({ data }) => {
  if (data.view) sendFrame(data);
  else open(data.file).catch((error) => postMessage({ error: error.message }));
});
