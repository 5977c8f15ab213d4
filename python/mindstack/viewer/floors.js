// @ts-check
// The floors of a map. They are drawn beside or above one another, so that all are seen at once.

/** Metres below a floor at which an agent counts as on it. */
const FLOOR_TOLERANCE = 0.5;
/** Tiles between two floors, as a share of the longer side, and at least. */
const FLOOR_GAP_SHARE = 0.06,
  LEAST_FLOOR_GAP = 1.5;

/**
 * @typedef {object} Place
 * @property {number} x
 * @property {number} y
 * @property {number} [height] Without it, the place is on the lowest floor.
 */

/**
 * @typedef {object} TileMap
 * @property {number} columns
 * @property {number} rows
 * @property {number} tile The side of one.
 * @property {number} x
 * @property {number} y
 * @property {Uint8Array} tiles Those of the ground floor.
 * @property {{height: number, tiles: Uint8Array}[]} floors The ones above it.
 */

class Floors {
  #across = 1;

  /**
   * @param {TileMap} map
   * @param {?Floors} earlier Those that these replace, whose arrangement a camera that was moved relies on.
   */
  constructor(map, earlier) {
    if (earlier) this.#across = earlier.#across;
    const { floors, ...ground } = map;
    /** @type {Tiles[]} From the lowest. */
    this.all = [{ ...ground, height: -Infinity }, ...floors.map((floor) => ({ ...ground, ...floor }))].map(
      (floor) => new Tiles(floor),
    );
    this.width = map.columns * map.tile;
    this.depth = map.rows * map.tile;
    this.gap = Math.max(LEAST_FLOOR_GAP * map.tile, FLOOR_GAP_SHARE * Math.max(this.width, this.depth));
  }

  /**
   * @param {Place} place
   * @returns {number}
   */
  indexAt({ height = -Infinity }) {
    return this.all.findLastIndex((floor) => floor.height <= height + FLOOR_TOLERANCE);
  }

  /**
   * @param {Place} place
   * @returns {Tiles}
   */
  at(place) {
    return this.all[this.indexAt(place)];
  }

  /**
   * Puts as many floors in a row as shows them largest.
   * @param {{width: number, height: number}} surface
   */
  arrange({ width, height }) {
    /** @param {number} across */
    const scale = (across) =>
      Math.min(
        width / (across * (this.width + this.gap)),
        height / (Math.ceil(this.all.length / across) * (this.depth + this.gap)),
      );
    this.#across = this.all.reduce((best, _, at) => (scale(at + 1) > scale(best) ? at + 1 : best), 1);
  }

  /**
   * Where a place is drawn. Higher floors are to the right, and then further up.
   * @param {Place} place
   * @returns {Point}
   */
  spread(place) {
    const index = this.indexAt(place);
    return {
      x: place.x + (index % this.#across) * (this.width + this.gap),
      y: place.y - Math.floor(index / this.#across) * (this.depth + this.gap),
    };
  }

  /**
   * The reverse of `spread`. A point between the pictures is on the nearest floor.
   * @param {Point} point
   * @returns {Required<Place>}
   */
  placeAt(point) {
    const places = this.all.map((floor) => {
      const corner = this.spread(floor),
        [x, y] = [point.x - corner.x, point.y - corner.y];
      const place = { x: floor.x + x, y: floor.y + y, height: Number.isFinite(floor.height) ? floor.height : 0 };
      return { place, distance: Math.hypot(x - this.width / 2, y - this.depth / 2) };
    });
    return places.reduce((best, other) => (other.distance < best.distance ? other : best)).place;
  }

  /** @returns {Place[]} Two opposite corners of each floor. */
  corners() {
    return this.all.flatMap((floor) => [
      floor,
      { x: floor.x + this.width, y: floor.y + this.depth, height: floor.height },
    ]);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  drawTitles(pen, camera) {
    if (this.all.length === 1) return;
    pen.font = `600 10px ${FONT}`;
    pen.textAlign = "left";
    pen.fillStyle = INK.dim;
    this.all.forEach((floor, index) => {
      const { x, y } = camera.toScreen(floor);
      pen.fillText(floorName(index).toUpperCase(), x, y - 8);
    });
  }
}

/**
 * @param {number} index
 * @returns {string}
 */
const floorName = (index) => (index ? `floor ${index}` : "ground floor");
