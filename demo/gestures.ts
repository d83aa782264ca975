// Pointer, wheel and keyboard on the board.

import type { Board, Point } from "./board.js";
import { choice, onClick } from "./dom.js";

export interface Actions {
  /** Draws or erases a line of this half-width, all in cells. */
  mark(from: Point, to: Point, radius: number): void;
  endStroke(): void;
  togglePlay(): void;
}

const ZOOM_STEP = 1.5;
/** In CSS pixels. */
const PAN_STEP = 60;
const BRUSH_RADIUS = 7;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function isDrawing(): boolean {
  return choice("tool") !== "pan";
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function listenToPointers(board: Board, actions: Actions): void {
  const { canvas } = board;
  const down = new Map<number, Point>();
  const mark = (from: Point, to: Point): void =>
    actions.mark(board.positionAt(from), board.positionAt(to), BRUSH_RADIUS * board.cellsPerCssPixel());

  canvas.addEventListener("pointerdown", ({ pointerId, x, y, button }) => {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    down.set(pointerId, { x, y });
    if (isDrawing() && down.size === 1) mark({ x, y }, { x, y });
  });
  canvas.addEventListener("pointermove", ({ pointerId, x, y }) => {
    const from = down.get(pointerId);
    if (!from) return;
    const to = { x, y };
    down.set(pointerId, to);
    const other = [...down.values()].find((point) => point !== to);
    if (other) board.zoom(distance(to, other) / (distance(from, other) || 1), board.positionAt(other));
    else if (isDrawing()) mark(from, to);
    else board.pan(x - from.x, y - from.y);
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    down.delete(pointerId);
    if (down.size === 0) actions.endStroke();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      board.zoom(
        ZOOM_STEP ** -Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode ? 6 : 200))),
        board.positionAt(event),
      );
    },
    { passive: false },
  );

  onClick("zoom-in", () => board.zoom(ZOOM_STEP));
  onClick("zoom-out", () => board.zoom(1 / ZOOM_STEP));
  onClick("fit", () => board.fit());
}

export function listenToKeys(board: Board, actions: Actions): void {
  /** The pen stays in the middle of the board, and the grid moves under it. */
  const movePen = (right: number, down: number): Point => {
    const step = Math.ceil(BRUSH_RADIUS * board.cellsPerCssPixel());
    const { x, y } = board.positionAt();
    board.lookAt({ x: Math.floor(x) + right * step + 0.5, y: Math.floor(y) + down * step + 0.5 });
    const middle = board.positionAt();
    board.pen = { x: Math.floor(middle.x), y: Math.floor(middle.y) };
    return middle;
  };

  board.canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    const arrow = ARROWS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && isDrawing()) movePen(...arrow);
    else if (arrow) board.pan(-arrow[0] * PAN_STEP, -arrow[1] * PAN_STEP);
    else if (key === "+" || key === "=") board.zoom(ZOOM_STEP);
    else if (key === "-") board.zoom(1 / ZOOM_STEP);
    else if (key === " ") actions.togglePlay();
    else if (key === "Enter" && isDrawing()) {
      const at = movePen(0, 0);
      actions.mark(at, at, BRUSH_RADIUS * board.cellsPerCssPixel());
      actions.endStroke();
    } else return;
    event.preventDefault();
  });
  board.canvas.addEventListener("blur", () => {
    board.pen = undefined;
    board.cellsChanged();
  });
}
