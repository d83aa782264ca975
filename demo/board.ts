// Draws a scene through a camera. The cell under each pixel is looked up only when the camera
// moves, so drawing another hour costs the same on a grid of any size.

import type { Scene } from "./messages.js";
import { BEYOND_GRID, CHEESE } from "./palette.js";

export interface Point {
  x: number;
  y: number;
}

/** In canvas pixels for each cell. */
const MAX_SCALE = 160;
const GRID_LINES_FROM = 12;

export class Board {
  /** The cell that the keyboard would mark, if it is drawing. */
  pen: Point | undefined;
  private scene: Scene | undefined;
  private palette: Uint32Array = new Uint32Array(0);
  private scale = 1;
  /** The grid's position at the middle of the canvas. */
  private middle: Point = { x: 0, y: 0 };
  private keys: Uint32Array | undefined;
  private image = new ImageData(1, 1);
  private frame = 0;

  constructor(readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  show(scene: Scene): void {
    const sameSize = scene.grid.width === this.scene?.grid.width && scene.grid.height === this.scene.grid.height;
    this.scene = scene;
    if (sameSize) this.cellsChanged();
    else this.fit();
  }

  paintWith(palette: Uint32Array): void {
    this.palette = palette;
    this.redraw();
  }

  cellsChanged(): void {
    this.keys = undefined;
    this.redraw();
  }

  fit(): void {
    this.scale = this.fittingScale();
    this.pen = undefined;
    this.lookAt({ x: (this.scene?.grid.width ?? 0) / 2, y: (this.scene?.grid.height ?? 0) / 2 });
  }

  /** Zooms so that the grid's position `about` stays where it is on the screen. */
  zoom(factor: number, about: Point = this.middle): void {
    const before = this.scale;
    this.scale = Math.min(MAX_SCALE, Math.max(this.fittingScale() / 2, before * factor));
    const kept = before / this.scale;
    this.lookAt({ x: about.x + (this.middle.x - about.x) * kept, y: about.y + (this.middle.y - about.y) * kept });
  }

  /** Moves the picture by CSS pixels. */
  pan(right: number, down: number): void {
    const cells = this.cellsPerCssPixel();
    this.lookAt({ x: this.middle.x - right * cells, y: this.middle.y - down * cells });
  }

  /** Puts a position in the middle, as far as the grid reaches. */
  lookAt({ x, y }: Point): void {
    const { width = 0, height = 0 } = this.scene?.grid ?? {};
    this.middle = { x: Math.min(width, Math.max(0, x)), y: Math.min(height, Math.max(0, y)) };
    this.cellsChanged();
  }

  cellsPerCssPixel(): number {
    return this.canvas.width / this.canvas.clientWidth / this.scale;
  }

  /** The grid's position under a point of the window, or in the middle. */
  positionAt(point?: Point): Point {
    if (!point) return this.middle;
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const cells = this.cellsPerCssPixel();
    return {
      x: this.middle.x + (point.x - left - width / 2) * cells,
      y: this.middle.y + (point.y - top - height / 2) * cells,
    };
  }

  private fittingScale(): number {
    const { width = 1, height = 1 } = this.scene?.grid ?? {};
    return Math.min(MAX_SCALE, 0.96 * Math.min(this.canvas.width / width, this.canvas.height / height));
  }

  private resize(): void {
    const { canvas } = this;
    const zoom = this.scale / this.fittingScale();
    // Every pixel is coloured in script, so a large screen gets no more than about two million.
    const density = Math.min(devicePixelRatio, Math.sqrt(2e6 / (canvas.clientWidth * canvas.clientHeight)));
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
    this.image = new ImageData(canvas.width, canvas.height);
    this.scale = this.fittingScale() * zoom;
    this.cellsChanged();
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.scene) this.draw(this.scene);
    });
  }

  private draw(scene: Scene): void {
    const { canvas, palette, scale } = this;
    const left = Math.round(canvas.width / 2 - this.middle.x * scale);
    const top = Math.round(canvas.height / 2 - this.middle.y * scale);
    this.keys ??= this.lookUp(scene, left, top);
    const { keys } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[keys[i]];

    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.putImageData(this.image, 0, 0);
    if (scale >= GRID_LINES_FROM) {
      const [width, height] = [scene.grid.width * scale, scene.grid.height * scale];
      context.fillStyle = "#0002";
      for (let x = Math.max(left, left % scale); x < Math.min(left + width + 1, canvas.width); x += scale)
        context.fillRect(Math.ceil(x - 0.01), top, 1, height);
      for (let y = Math.max(top, top % scale); y < Math.min(top + height + 1, canvas.height); y += scale)
        context.fillRect(left, Math.ceil(y - 0.01), width, 1);
    }
    if (this.pen) {
      context.lineWidth = 2;
      context.strokeRect(left + this.pen.x * scale - 2, top + this.pen.y * scale - 2, scale + 4, scale + 4);
    }
  }

  private lookUp({ grid, outsideAt }: Scene, left: number, top: number): Uint32Array {
    const { width, height } = this.canvas;
    const keys = new Uint32Array(width * height).fill(BEYOND_GRID);
    const columns = Int32Array.from({ length: width }, (_, x) => Math.floor((x - left) / this.scale));
    for (let y = Math.max(0, top); y < height; y++) {
      const row = Math.floor((y - top) / this.scale);
      if (row >= grid.height) break;
      for (let x = Math.max(0, left); x < width && columns[x] < grid.width; x++) {
        const cell = row * grid.width + columns[x];
        keys[y * width + x] = outsideAt[cell] + grid.data[cell] * CHEESE;
      }
    }
    return keys;
  }
}
