import { startMelt } from "../../dist/standalone.js";

const PLOT = 1024;
/** RGBA for each state of a view: outside air, cheese and sealed air. */
const COLORS = new Uint32Array(Uint8Array.of(240, 240, 240, 255, 247, 200, 72, 255, 70, 130, 200, 255).buffer);
let cheese;

/** A disc with a hole in each plot. It is computed a row at a time, so it is never held at a byte a cell. */
function wheelOfCheese(side) {
  function row(y, cells) {
    const disc = (value, middleX, middleY, radius) => {
      const reach = Math.sqrt(radius ** 2 - (y - middleY) ** 2);
      if (reach > 0) cells.fill(value, middleX - reach, middleX + reach);
    };
    disc(1, side / 2, side / 2, side / 2);
    const middleY = y - (y % PLOT) + PLOT / 2;
    for (let x = PLOT / 2; x < side; x += PLOT) disc(0, x, middleY, 250 + 200 * Math.sin(x * middleY));
  }
  return { width: side, height: side, row };
}

/** With `side`, this starts a new cheese first. */
function sendFrame({ side, hours = 0, view }) {
  if (side) {
    cheese?.close();
    cheese = startMelt(wheelOfCheese(side));
  }
  cheese.advance(hours);
  const { width, height, states } = cheese.view(view);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < states.length; i++) pixels[i] = COLORS[states[i]];
  postMessage({ image, hour: cheese.hour, remaining: cheese.remaining }, [image.data.buffer]);
}

/** Each message gets one frame in reply, or a `fault`, as it does where there is no WebAssembly. */
addEventListener("message", ({ data }) => {
  try {
    sendFrame(data);
  } catch ({ message }) {
    postMessage({ fault: message });
  }
});
