// Draws a scene through a camera. The cell under each pixel is looked up only when the camera
// moves, so drawing another hour costs the same on a grid of any size.

import type { Grid } from "cheese-melt";
import type { Scene } from "./messages.js";
import { BEYOND_GRID, CHEESE, NEW_CHEESE } from "./palette.js";

export interface Point {
  x: number;
  y: number;
}

/** In canvas pixels for each cell. */
const MAX_SCALE = 160;
/** In CSS pixels: the cells that get lines, the brush where cells are too small to hit, and the thinnest grid. */
const [LINES_FROM, BRUSH_RADIUS, THINNEST] = [7, 3, 24];

export class Board {
  /** The scene's grid with strokes that have not been melted yet. */
  draft: Grid | undefined;
  /** The cell that the keyboard would mark, if it is drawing. */
  private pen: Point | undefined;
  private scene: Scene | undefined;
  private palette: Uint32Array = new Uint32Array(0);
  /** 1 fits the grid to the canvas. */
  private magnification = 1;
  /** The grid's position at the middle of the canvas. */
  private middle: Point = { x: 0, y: 0 };
  private keys: Uint32Array | undefined;
  private image = new ImageData(1, 1);
  private frame = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  get size(): { width: number; height: number } {
    return this.scene?.grid ?? { width: 1, height: 1 };
  }

  get zoomedIn(): boolean {
    return this.magnification > 1.01;
  }

  show(scene: Scene): void {
    this.scene = scene;
    this.showDraft(undefined);
  }

  showDraft(draft: Grid | undefined): void {
    this.draft = draft;
    this.cellsChanged();
  }

  showPen(pen: Point | undefined): void {
    this.pen = pen;
    this.redraw();
  }

  paintWith(palette: Uint32Array): void {
    this.palette = palette;
    this.redraw();
  }

  fit(): void {
    this.magnification = 1;
    this.lookAt({ x: this.size.width / 2, y: this.size.height / 2 });
  }

  /** Zooms so that the grid's position `about` stays where it is on the screen. */
  zoom(factor: number, about: Point = this.middle): void {
    const before = this.scale();
    this.magnification = Math.min(MAX_SCALE / this.fittingScale(), Math.max(0.5, this.magnification * factor));
    const along = (axis: "x" | "y"): number =>
      about[axis] + ((this.middle[axis] - about[axis]) * before[axis]) / this.scale()[axis];
    this.lookAt({ x: along("x"), y: along("y") });
  }

  /** Moves the picture by CSS pixels. */
  pan(right: number, down: number): void {
    const cell = this.cellSize();
    this.lookAt({ x: this.middle.x - right / cell.x, y: this.middle.y - down / cell.y });
  }

  /** Puts a position in the middle, as far as the grid reaches. */
  lookAt({ x, y }: Point): void {
    this.middle = { x: Math.min(this.size.width, Math.max(0, x)), y: Math.min(this.size.height, Math.max(0, y)) };
    this.canvas.classList.toggle("zoomed", this.zoomedIn);
    this.cellsChanged();
  }

  /** In cells: 0 wherever one cell can be seen. */
  brushRadius(): number {
    const { x, y } = this.cellSize();
    return Math.min(x, y) > 2 ? 0 : Math.floor(BRUSH_RADIUS / Math.min(x, y));
  }

  /** The grid's position under a point of the window, or in the middle. */
  positionAt(point?: Point): Point {
    if (!point) return this.middle;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const cell = this.cellSize();
    return {
      x: this.middle.x + (point.x - left - width / 2) / cell.x,
      y: this.middle.y + (point.y - top - height / 2) / cell.y,
    };
  }

  /** Draws now what would be drawn in the next frame. */
  draw(): void {
    const { canvas, palette, scene, pen } = this;
    if (!scene) return;
    const scale = this.scale();
    const left = Math.round(canvas.width / 2 - this.middle.x * scale.x);
    const top = Math.round(canvas.height / 2 - this.middle.y * scale.y);
    this.keys ??= this.lookUp(scene, left, top);
    const { keys } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[keys[i]];

    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.putImageData(this.image, 0, 0);
    if (Math.min(scale.x, scale.y) >= LINES_FROM * this.density()) {
      const [width, height] = [scene.grid.width * scale.x, scene.grid.height * scale.y];
      context.fillStyle = "#0002";
      for (let x = Math.max(left, left % scale.x); x < Math.min(left + width + 1, canvas.width); x += scale.x)
        context.fillRect(Math.ceil(x - 0.01), top, 1, height);
      for (let y = Math.max(top, top % scale.y); y < Math.min(top + height + 1, canvas.height); y += scale.y)
        context.fillRect(left, Math.ceil(y - 0.01), width, 1);
    }
    if (pen) {
      const radius = this.brushRadius();
      const [width, height] = [(2 * radius + 1) * scale.x, (2 * radius + 1) * scale.y];
      context.lineWidth = 2;
      context.strokeRect(
        left + (pen.x - radius) * scale.x - 1,
        top + (pen.y - radius) * scale.y - 1,
        width + 2,
        height + 2,
      );
    }
  }

  private density(): number {
    return this.canvas.width / this.canvas.clientWidth;
  }

  private fittingScale(): number {
    return Math.min(
      MAX_SCALE,
      0.96 * Math.min(this.canvas.width / this.size.width, this.canvas.height / this.size.height),
    );
  }

  /** Canvas pixels for each cell. A grid that would be too thin to see is stretched across its length. */
  private scale(): Point {
    const along = (cells: number): number =>
      Math.max(this.fittingScale() * this.magnification, (THINNEST * this.density()) / cells);
    return { x: along(this.size.width), y: along(this.size.height) };
  }

  /** The same in CSS pixels. */
  private cellSize(): Point {
    const { x, y } = this.scale();
    return { x: x / this.density(), y: y / this.density() };
  }

  private resize(): void {
    const { canvas } = this;
    // Every pixel is coloured in script, so a large screen gets no more than about two million.
    const density = Math.min(devicePixelRatio, Math.sqrt(2e6 / (canvas.clientWidth * canvas.clientHeight)));
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
    this.image = new ImageData(canvas.width, canvas.height);
    this.cellsChanged();
  }

  private cellsChanged(): void {
    this.keys = undefined;
    this.redraw();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
    });
  }

  private lookUp({ grid, outsideAt }: Scene, left: number, top: number): Uint32Array {
    const { width, height } = this.canvas;
    const scale = this.scale();
    const { data } = this.draft ?? grid;
    const keys = new Uint32Array(width * height).fill(BEYOND_GRID);
    const columns = Int32Array.from({ length: width }, (_, x) => Math.floor((x - left) / scale.x));
    for (let y = Math.max(0, top); y < height; y++) {
      const row = Math.floor((y - top) / scale.y);
      if (row >= grid.height) break;
      for (let x = Math.max(0, left); x < width && columns[x] < grid.width; x++) {
        const cell = row * grid.width + columns[x];
        keys[y * width + x] =
          data[cell] === grid.data[cell] ? outsideAt[cell] + data[cell] * CHEESE : data[cell] * NEW_CHEESE;
      }
    }
    return keys;
  }
}
