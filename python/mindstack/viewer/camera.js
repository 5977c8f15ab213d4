// Where the map looks: panning, zooming, and the way between metres and pixels.

class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** It keeps everything in view, until the user moves it. */
  fitting = true;
  following = false;
  /** It is 1 if the plane's second axis runs down the screen, and -1 if up. */
  down = 1;
  /** @type {?Floors} */
  floors = null;

  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
  }

  /**
   * @param {Place} place
   * @returns {{x: number, y: number}} Where it is in the picture of all the floors, in metres.
   */
  #spread(place) {
    return this.floors ? this.floors.spread(place) : place;
  }

  /** @param {Place} place */
  lookAt(place) {
    ({ x: this.x, y: this.y } = this.#spread(place));
  }

  /**
   * Makes a closed path.
   * @param {CanvasRenderingContext2D} pen
   * @param {Place[]} outline
   */
  trace(pen, outline) {
    pen.beginPath();
    for (const place of outline) {
      const { x, y } = this.toScreen(place);
      pen.lineTo(x, y);
    }
    pen.closePath();
  }

  toScreen(place) {
    const { x, y } = this.#spread(place),
      { width, height } = this.surface;
    return { x: width / 2 + (x - this.x) * this.scale, y: height / 2 + (y - this.y) * this.scale * this.down };
  }

  toWorld({ x, y }) {
    const { width, height } = this.surface;
    return { x: this.x + (x - width / 2) / this.scale, y: this.y + ((y - height / 2) / this.scale) * this.down };
  }

  sees({ x, y }, margin) {
    return x > -margin && y > -margin && x < this.surface.width + margin && y < this.surface.height + margin;
  }

  /**
   * The pixels that are left for a picture, within a `margin` and the `strips` of the caption and the legend.
   * @param {number} margin
   * @param {number} strips
   */
  room(margin, strips) {
    const { width, height } = this.surface;
    return { width: Math.max(width - 2 * margin, 40), height: Math.max(height - 2 * margin - strips, 40) };
  }

  /**
   * @param {Place[]} places
   * @param {{width: number, height: number}} room
   */
  fit(places, { width, height }) {
    const points = places.map((place) => this.#spread(place));
    if (!points.length) return;
    const span = (axis) =>
      points.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity]);
    const [left, right] = span("x"),
      [top, bottom] = span("y");
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    this.scale = Math.min(width / Math.max(right - left, 8), height / Math.max(bottom - top, 8));
  }

  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= (down / this.scale) * this.down;
    this.fitting = this.following = false;
  }

  /** The point of the screen `around` stays where it is. */
  zoom(factor, around = this.toScreen(this)) {
    const before = this.toWorld(around);
    this.scale = clamp(this.scale * factor, 1e-9, 2000);
    const after = this.toWorld(around);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
    this.fitting = false;
  }
}
