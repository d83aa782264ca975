/** The picture's side in pixels, unless a cell is larger than a pixel. */
const SIDE = 768;
const { board, file, notes, playing, status, zoom } = Object.fromEntries(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
/** The cell in the middle of the picture. */
let centre;
const cellsAcross = () => SIDE / 2 ** zoom.value;

/** One frame is asked for at a time, so a slow one never piles up others behind it. */
function askForFrame() {
  const step = Math.max(1, cellsAcross() / SIDE);
  const side = cellsAcross() / step;
  // Keeping to multiples of the step stops the picture from shimmering as it pans.
  const [x, y] = centre.map((middle) => step * Math.round(middle / step - side / 2));
  const hours = playing.checked ? Math.ceil(step / 4) : 0;
  worker.postMessage({ hours, view: { x, y, width: side, height: side, step } });
}

function opened({ width, height, warnings }) {
  if (!centre) requestAnimationFrame(askForFrame);
  centre = [width / 2, height / 2];
  zoom.value = Math.floor(Math.log2(SIDE / Math.max(width, height)));
  notes.textContent = warnings.map(({ message }) => `Warning: ${message}.`).join(" ");
}

function draw({ image, text }) {
  const start = performance.now();
  if (board.width !== image.width) board.width = board.height = image.width;
  board.getContext("2d").putImageData(image, 0, 0);
  status.value = `${text} Drawn in ${(performance.now() - start).toFixed(1)} ms.`;
  requestAnimationFrame(askForFrame);
}

worker.onmessage = ({ data }) => {
  if (data.error) notes.textContent = data.error;
  else if (data.image) draw(data);
  else opened(data);
};
file.onchange = () => file.files[0] && worker.postMessage({ file: file.files[0] });
board.onpointerdown = ({ pointerId }) => board.setPointerCapture(pointerId);
board.onpointermove = ({ buttons, movementX, movementY }) => {
  const scale = cellsAcross() / board.clientWidth;
  if (buttons && centre) centre = [centre[0] - movementX * scale, centre[1] - movementY * scale];
};
board.onwheel = (event) => {
  event.preventDefault();
  zoom.valueAsNumber -= Math.sign(event.deltaY);
};
worker.postMessage({});
