// Which part of a grid is on a canvas, and how large.

export interface Point {
  x: number;
  y: number;
}

/** In canvas pixels for each cell. */
const MAX_SCALE = 160;
/** In CSS pixels: the brush where cells are too small to hit, and the thinnest grid. */
const [BRUSH_RADIUS, THINNEST] = [3, 24];
/** The share of the canvas that a fitted grid takes. The rest is margin. */
const FILL = 0.96;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export class Camera {
  /** The grid's size. */
  size = { width: 1, height: 1 };
  /** The grid's position at the middle of the canvas. */
  middle: Point = { x: 0, y: 0 };
  /** 1 fits the grid to the canvas. */
  private magnification = 1;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly onMove: () => void,
  ) {}

  get zoomedIn(): boolean {
    return this.magnification > 1.01;
  }

  /** Canvas pixels for each CSS pixel. */
  get density(): number {
    return this.canvas.width / this.canvas.clientWidth;
  }

  /** Canvas pixels for each cell. A grid that would be too thin to see is stretched across its length. */
  get scale(): Point {
    const along = (cells: number): number =>
      Math.max(this.fittingScale * this.magnification, (THINNEST * this.density) / cells);
    return { x: along(this.size.width), y: along(this.size.height) };
  }

  /** The same in CSS pixels. */
  get cellSize(): Point {
    const { scale, density } = this;
    return { x: scale.x / density, y: scale.y / density };
  }

  /** In cells: 0 wherever one cell can be seen. */
  get brushRadius(): number {
    const least = Math.min(this.cellSize.x, this.cellSize.y);
    return least > 2 ? 0 : Math.floor(BRUSH_RADIUS / least);
  }

  /** In cells: how far the grid is on show to each side of the middle. */
  get reach(): Point {
    const { canvas, scale, size } = this;
    return {
      x: Math.min(size.width, (FILL * canvas.width) / scale.x) / 2,
      y: Math.min(size.height, (FILL * canvas.height) / scale.y) / 2,
    };
  }

  fit(): void {
    this.magnification = 1;
    this.lookAt(this.middle);
  }

  /** Zooms so that the grid's position `about` stays where it is on the screen. */
  zoom(factor: number, about: Point = this.middle): void {
    const before = this.scale;
    this.magnification = clamp(this.magnification * factor, 0.5, MAX_SCALE / this.fittingScale);
    const along = (axis: "x" | "y"): number =>
      about[axis] + ((this.middle[axis] - about[axis]) * before[axis]) / this.scale[axis];
    this.lookAt({ x: along("x"), y: along("y") });
  }

  /** Moves the picture by CSS pixels. */
  pan(right: number, down: number): void {
    const { middle, cellSize } = this;
    this.lookAt({ x: middle.x - right / cellSize.x, y: middle.y - down / cellSize.y });
  }

  /** Puts a position as near the middle as it can be with the canvas still filled. A grid that fits is centred. */
  lookAt({ x, y }: Point): void {
    const { reach, size } = this;
    this.middle = { x: clamp(x, reach.x, size.width - reach.x), y: clamp(y, reach.y, size.height - reach.y) };
    this.onMove();
  }

  /** The grid's position under a point of the window. */
  positionAt(point: Point): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { middle, cellSize } = this;
    return {
      x: middle.x + (point.x - left - width / 2) / cellSize.x,
      y: middle.y + (point.y - top - height / 2) / cellSize.y,
    };
  }

  private get fittingScale(): number {
    const { canvas, size } = this;
    return Math.min(MAX_SCALE, FILL * Math.min(canvas.width / size.width, canvas.height / size.height));
  }
}
