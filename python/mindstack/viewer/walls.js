// @ts-check
// One floor's walls as line segments: their picture, and how far one can see among them. Lengths are in metres.

const WALL_INK = "#7f92b8";
const MOST_WALL_CELLS_ACROSS = 64;
/** A wall that reaches into more cells than this is tried for every cone instead, which bounds the grid's size. */
const MOST_CELLS_OF_A_WALL = 16;

/** @typedef {{from: Point, to: Point}} Wall */
/** @typedef {{left: number, right: number, low: number, high: number}} Bounds */

/**
 * @param {Point[]} points
 * @returns {Bounds}
 */
function boundsOf(points) {
  const bounds = { left: Infinity, right: -Infinity, low: Infinity, high: -Infinity };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.low = Math.min(bounds.low, y);
    bounds.high = Math.max(bounds.high, y);
  }
  return bounds;
}

/**
 * @param {Bounds} bounds
 * @returns {Point[]} Two opposite ones.
 */
const cornersOf = ({ left, right, low, high }) => [
  { x: left, y: low },
  { x: right, y: high },
];

class Walls {
  /** It starts from `origin`, since a path is too coarse for places that are far from zero. */
  #path = new Path2D();
  /** @type {Wall[][]} */
  #cells;
  /** @type {Wall[]} */
  #long = [];
  #across;
  #side;

  /** @param {Wall[]} segments At least one. */
  constructor(segments) {
    this.bounds = boundsOf(segments.flatMap(({ from, to }) => [from, to]));
    const { left, right, low, high } = this.bounds;
    this.origin = { x: left, y: low };
    this.#across = Math.min(Math.ceil(Math.sqrt(segments.length) / 2), MOST_WALL_CELLS_ACROSS);
    this.#side = Math.max(right - left, high - low, 1) / this.#across;
    this.#cells = Array.from({ length: this.#across ** 2 }, () => []);
    for (const wall of segments) {
      this.#path.moveTo(wall.from.x - left, wall.from.y - low);
      this.#path.lineTo(wall.to.x - left, wall.to.y - low);
      const cells = this.#cellsIn(boundsOf([wall.from, wall.to]));
      for (const cell of cells.length > MOST_CELLS_OF_A_WALL ? [this.#long] : cells) cell.push(wall);
    }
  }

  /** @param {Bounds} bounds */
  #cellsIn({ left, right, low, high }) {
    const { x, y } = this.origin,
      cells = [];
    /** @param {number} offset */
    const index = (offset) => clamp(Math.floor(offset / this.#side), 0, this.#across - 1);
    for (let row = index(low - y); row <= index(high - y); ++row)
      for (let column = index(left - x); column <= index(right - x); ++column)
        cells.push(this.#cells[row * this.#across + column]);
    return cells;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {number} height Its floor's.
   */
  draw(pen, camera, height) {
    const { x, y } = camera.toScreen({ ...this.origin, height }),
      { scale, down } = camera;
    pen.save();
    pen.translate(x, y);
    pen.scale(scale, scale * down);
    pen.lineWidth = clamp(0.15 * scale, 1.5, 4) / scale;
    pen.lineCap = "round";
    pen.strokeStyle = WALL_INK;
    pen.stroke(this.#path);
    pen.restore();
  }

  /**
   * Cuts each ray of a fan short at the first wall that it meets.
   * @param {Point} eye
   * @param {Ray[]} rays
   */
  stop(eye, rays) {
    const ends = rays.map(({ x, y, reach }) => ({ x: eye.x + x * reach, y: eye.y + y * reach }));
    const fan = boundsOf([eye, ...ends]);
    for (const cell of [this.#long, ...this.#cellsIn(fan)]) {
      for (const { from, to } of cell) {
        if (Math.max(from.x, to.x) < fan.left || Math.min(from.x, to.x) > fan.right) continue;
        if (Math.max(from.y, to.y) < fan.low || Math.min(from.y, to.y) > fan.high) continue;
        const [x, y, alongX, alongY] = [from.x - eye.x, from.y - eye.y, to.x - from.x, to.y - from.y];
        for (const ray of rays) {
          const slant = ray.x * alongY - ray.y * alongX,
            distance = (x * alongY - y * alongX) / slant;
          if (!(distance > 0 && distance < ray.reach)) continue;
          // The slack keeps a ray from slipping through the corner at which two walls meet.
          const share = (x * ray.y - y * ray.x) / slant;
          if (share > -1e-9 && share < 1 + 1e-9) ray.reach = distance;
        }
      }
    }
  }
}
