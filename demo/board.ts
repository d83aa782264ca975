// Draws a scene through a camera. What each pixel shows is looked up only when the camera
// moves, so drawing another hour costs the same on a grid of any size.

import type { PackedGrid } from "cheese-melt";
import { Camera, type Point } from "./camera.js";
import { pixelKeys } from "./keys.js";
import type { Scene } from "./messages.js";

export interface Cell extends Point {
  isCheese: boolean;
  outsideAt: number;
}

/** In CSS pixels: the least cell that gets lines. */
const LINES_FROM = 7;

export class Board {
  readonly camera: Camera;
  /** Where the keyboard would mark, once it has been used to draw. It is always in view. */
  pen: Point | undefined;
  private isPenShown = false;
  /** Where in the window the mouse is. */
  private mouse: Point | undefined;
  /** Where in the grid a finger was lifted, which stays true when the page scrolls. */
  private tapped: Point | undefined;
  private scene: Scene | undefined;
  /** The grid that the scene was melted from. */
  private original: PackedGrid | undefined;
  /** That grid, or one with strokes that have not been melted yet. */
  private cells: PackedGrid | undefined;
  private palette: Uint32Array = new Uint32Array(0);
  private keys: Uint32Array | undefined;
  private image = new ImageData(1, 1);
  private frame = 0;

  /** `onPoint` hears which cell the mouse, a tap or the pen points at, whenever that may have changed. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onPoint: (cell: Cell | undefined) => void,
  ) {
    this.camera = new Camera(canvas, () => {
      canvas.classList.toggle("zoomed", this.camera.zoomedIn);
      this.placePen(this.pen);
      this.redrawCells();
    });
    new ResizeObserver(() => this.resize()).observe(canvas);
  }

  show(scene: Scene, original: PackedGrid): void {
    this.scene = scene;
    this.original = original;
    this.camera.size = scene.grid;
    this.redrawCells();
  }

  showCells(cells: PackedGrid | undefined): void {
    if (cells !== this.cells) this.redrawCells();
    this.cells = cells;
  }

  placePen(position: Point | undefined): void {
    this.pen = position && this.camera.nearestCell(position);
    this.redraw();
  }

  /** The pen keeps its place while it is hidden. */
  showPen(isShown: boolean): void {
    this.isPenShown = isShown;
    this.redraw();
  }

  get shownPen(): Point | undefined {
    return this.isPenShown ? this.pen : undefined;
  }

  pointAt({ mouse, tapped }: { mouse?: Point; tapped?: Point }): void {
    [this.mouse, this.tapped] = [mouse, tapped];
    this.reportCell();
  }

  forgetTap(): void {
    this.tapped = undefined;
  }

  paintWith(palette: Uint32Array): void {
    this.palette = palette;
    this.redraw();
  }

  /** The scene's cell at a position of the grid. */
  cellAt(position: Point | undefined): Cell | undefined {
    if (!this.scene || !position) return undefined;
    const { grid, outsideAt } = this.scene;
    const [x, y] = [Math.floor(position.x), Math.floor(position.y)];
    if (x < 0 || y < 0 || x >= grid.width || y >= grid.height) return undefined;
    return { x, y, isCheese: grid.data[y * grid.width + x] === 1, outsideAt: outsideAt[y * grid.width + x] };
  }

  redrawCells(): void {
    this.keys = undefined;
    this.redraw();
  }

  /** Draws now what would be drawn in the next frame. */
  draw(): void {
    const { canvas, palette, scene, original, cells, shownPen: pen } = this;
    if (!scene || !original || !cells) return;
    const { scale, middle, density, brushRadius: radius } = this.camera;
    const left = Math.round(canvas.width / 2 - middle.x * scale.x);
    const top = Math.round(canvas.height / 2 - middle.y * scale.y);
    const view = { width: canvas.width, height: canvas.height, corner: { x: left, y: top }, scale };
    this.keys ??= pixelKeys(view, scene, original, cells);
    const { keys } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] = palette[keys[i]];

    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.putImageData(this.image, 0, 0);
    if (Math.min(scale.x, scale.y) >= LINES_FROM * density) {
      const [width, height] = [scene.grid.width * scale.x, scene.grid.height * scale.y];
      context.fillStyle = "#0002";
      for (let x = Math.max(left, left % scale.x); x < Math.min(left + width + 1, canvas.width); x += scale.x)
        context.fillRect(Math.ceil(x - 0.01), top, 1, height);
      for (let y = Math.max(top, top % scale.y); y < Math.min(top + height + 1, canvas.height); y += scale.y)
        context.fillRect(left, Math.ceil(y - 0.01), width, 1);
    }
    if (pen) {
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

  private resize(): void {
    const { canvas } = this;
    // Every pixel is coloured in script, so a large screen gets no more than about two million.
    const density = Math.min(devicePixelRatio, Math.sqrt(2e6 / (canvas.clientWidth * canvas.clientHeight)));
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
    this.image = new ImageData(canvas.width, canvas.height);
    this.camera.lookAt(this.camera.middle);
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.draw();
      this.reportCell();
    });
  }

  private reportCell(): void {
    this.onPoint(this.cellAt(this.mouse ? this.camera.positionAt(this.mouse) : (this.tapped ?? this.shownPen)));
  }
}
