import { melt, meltOrder } from "../../dist/standalone.js";

const MS_PER_HOUR = 40;
const [button, canvas, hint, error] = ["button", "canvas", "#hint", "#error"].map((name) =>
  document.querySelector(name),
);
const context = canvas.getContext("2d");
let timer;

/** A yellow face with a black outline and white eyes. */
function drawSprite() {
  const face = new Path2D("M4 32a28 28 0 1 0 56 0a28 28 0 1 0-56 0");
  const eyes = new Path2D("M18 25a5 6 0 1 0 10 0a5 6 0 1 0-10 0M36 25a5 6 0 1 0 10 0a5 6 0 1 0-10 0");
  const smile = new Path2D("M18 40q14 16 28 0");
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.lineWidth = 2;
  context.fillStyle = "gold";
  context.fill(face);
  context.fillStyle = "white";
  context.fill(eyes);
  for (const outline of [face, eyes, smile]) context.stroke(outline);
}

function dissolve() {
  const sprite = context.getImageData(0, 0, canvas.width, canvas.height);
  // With `alpha`, even the faintest pixels of the rim are cheese, so that none is left behind.
  const result = melt(sprite, { alpha: true, times: true });
  const order = meltOrder(result);
  let [hour, gone] = [0, 0];
  // Each hour touches only the pixels that melt in it.
  timer = setInterval(() => {
    const melting = order.subarray(gone, gone + result.melted[hour++]);
    for (const pixel of melting) sprite.data[4 * pixel + 3] = 0;
    gone += melting.length;
    context.putImageData(sprite, 0, 0);
    if (hour >= result.hours) clearInterval(timer);
  }, MS_PER_HOUR);
}

button.onclick = () => {
  clearInterval(timer);
  drawSprite();
  try {
    dissolve();
  } catch ({ message }) {
    // A browser may have WebAssembly turned off.
    error.textContent = message;
  }
};
[hint.hidden, button.hidden] = [true, false];
drawSprite();
