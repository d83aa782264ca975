// Which part of a grid is on a canvas, and how large.

export interface Point {
  x: number;
  y: number;
}

/** A rectangle of cells, from its top left one to its bottom right one. */
export interface Area {
  first: Point;
  last: Point;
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

function onAxes(along: (axis: "x" | "y", side: "width" | "height") => number): Point {
  return { x: along("x", "width"), y: along("y", "height") };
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

  /** Canvas pixels for each cell. */
  get scale(): Point {
    return this.scaleAt(this.magnification);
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

  /** The grid's cells of which any part is on the canvas. */
  get cellsInView(): Area {
    const { canvas, middle, scale, size } = this;
    const reach = onAxes((axis, side) => canvas[side] / scale[axis] / 2);
    return {
      first: onAxes((axis) => Math.max(0, Math.floor(middle[axis] - reach[axis]))),
      last: onAxes((axis, side) => Math.min(size[side], Math.ceil(middle[axis] + reach[axis])) - 1),
    };
  }

  /** The cell nearest to a position that is both in the grid and in view. */
  nearestCell(position: Point): Point {
    const { middle, scale } = this;
    return onAxes((axis, side) => {
      const reach = (FILL * this.canvas[side]) / scale[axis] / 2 - 0.5;
      return clamp(
        Math.floor(clamp(position[axis], middle[axis] - reach, middle[axis] + reach)),
        0,
        this.size[side] - 1,
      );
    });
  }

  fit(): void {
    this.magnification = 1;
    this.lookAt(this.middle);
  }

  /** Zooms so that the grid's position `about` stays where it is on the screen. */
  zoom(factor: number, about: Point = this.middle): void {
    const before = this.scale;
    this.magnification = clamp(this.magnification * factor, 1, MAX_SCALE / this.fittingScale);
    this.lookAt(onAxes((axis) => about[axis] + ((this.middle[axis] - about[axis]) * before[axis]) / this.scale[axis]));
  }

  /** Moves the picture by CSS pixels. */
  pan(right: number, down: number): void {
    const { middle, cellSize } = this;
    this.lookAt({ x: middle.x - right / cellSize.x, y: middle.y - down / cellSize.y });
  }

  /**
   * Puts a position as near the middle as it can be. The middle stays on the grid, and the view stays inside the
   * fitted one. So zooming in on any cell leaves it in place, and zooming out ends with the grid centred.
   */
  lookAt(position: Point): void {
    const [fitted, scale] = [this.scaleAt(1), this.scale];
    this.middle = onAxes((axis, side) => {
      const centre = this.size[side] / 2;
      const play = Math.min(centre, (this.canvas[side] / fitted[axis] - this.canvas[side] / scale[axis]) / 2);
      return clamp(position[axis], centre - play, centre + play);
    });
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

  /** A grid that would be too thin to see is stretched across its length. */
  private scaleAt(magnification: number): Point {
    return onAxes((_, side) =>
      Math.max(this.fittingScale * magnification, (THINNEST * this.density) / this.size[side]),
    );
  }

  private get fittingScale(): number {
    const { canvas, size } = this;
    return Math.min(MAX_SCALE, FILL * Math.min(canvas.width / size.width, canvas.height / size.height));
  }
}
