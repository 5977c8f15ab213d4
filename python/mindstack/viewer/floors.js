// @ts-check
// The floors of a level, from its tile map and its walls. They are drawn beside or above one another, so that all are
// seen at once.

/** Metres below a floor at which an agent counts as on it. */
const FLOOR_TOLERANCE = 0.5;
/** Metres above its floor that a host may put an agent's position. */
const HIGHEST_PIVOT = 2;
/** Tiles, or else metres, between two floors, as a share of the longer side, and at least. */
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

/** @typedef {{height: number, tiles?: Tiles, walls?: Walls}} Floor */

/**
 * A tile map does not say how high its ground floor is. It is taken to be at 0, or else under the lowest agent.
 * @param {Recording} recording
 * @param {TileMap} map
 * @returns {number}
 */
function groundHeight({ walls, agents }, map) {
  const ceiling = (map.floors[0]?.height ?? Infinity) - 2 * FLOOR_TOLERANCE;
  const lowest = agents.reduce((least, { poses }) => Math.min(least, poses[0].height), Infinity);
  /** @param {number} level */
  const wallsUnder = (level) =>
    walls.findLast(
      ({ height }) => height <= Math.min(level + FLOOR_TOLERANCE, ceiling) && height > level - HIGHEST_PIVOT,
    );
  return (wallsUnder(0) ?? wallsUnder(lowest))?.height ?? Math.min(0, ceiling);
}

/**
 * @param {Recording} recording
 * @returns {Floor[]} From the lowest.
 */
function floorsOf(recording) {
  const { map, walls } = recording;
  const tiled = map ? [{ height: groundHeight(recording, map), tiles: map.tiles }, ...map.floors] : [];
  /** @type {Floor[]} */
  const floors = tiled.map(({ height, tiles }) => ({ height, tiles: new Tiles({ ...map, tiles }) }));
  for (const { height, segments } of walls) {
    if (!segments.length) continue;
    const same = floors.find((floor) => !floor.walls && Math.abs(floor.height - height) <= FLOOR_TOLERANCE);
    if (same) same.walls = new Walls(segments);
    else floors.push({ height, walls: new Walls(segments) });
  }
  return floors.sort((a, b) => a.height - b.height);
}

class Floors {
  #across = 1;
  /** The ground floor's place in `all`. */
  #ground;
  /** @type {Point[]} Corners that take in all the tiles and walls. */
  #scenery;
  /** @type {Bounds} What each floor's picture covers. */
  #bounds;

  /**
   * @param {Floor[]} all At least one, from the lowest.
   * @param {number} down As the camera's.
   * @param {?Floors} earlier Those that these replace, whose arrangement a camera that was moved relies on.
   */
  constructor(all, down, earlier) {
    this.all = all;
    this.down = down;
    const tiles = all.find((floor) => floor.tiles)?.tiles;
    this.hasTiles = Boolean(tiles);
    this.tile = tiles?.tile ?? 1;
    const nearest = Math.min(...all.map(({ height }) => Math.abs(height)));
    this.#ground = all.findIndex((floor) => (tiles ? floor.tiles : Math.abs(floor.height) === nearest));
    this.#scenery = all
      .flatMap((floor) => [floor.tiles, floor.walls])
      .flatMap((part) => (part ? cornersOf(part.bounds) : []));
    this.#bounds = boundsOf([...this.#scenery, ...(earlier ? cornersOf(earlier.#bounds) : [])]);
    if (earlier) this.#across = earlier.#across;
  }

  /** @returns {Point} From one floor's picture to the next, along each axis. */
  get #pitch() {
    const { left, right, low, high } = this.#bounds;
    const gap = Math.max(LEAST_FLOOR_GAP * this.tile, FLOOR_GAP_SHARE * Math.max(right - left, high - low));
    return { x: right - left + gap, y: high - low + gap };
  }

  /** @param {{height?: number}} place */
  #rankAt({ height = -Infinity }) {
    let rank = this.all.length - 1;
    while (rank > 0 && this.all[rank].height > height + FLOOR_TOLERANCE) --rank;
    return rank;
  }

  /**
   * @param {{height?: number}} place
   * @returns {number} 0 on the ground floor, and less below it.
   */
  indexAt(place) {
    return this.#rankAt(place) - this.#ground;
  }

  /**
   * @param {Place} place
   * @returns {Floor}
   */
  at(place) {
    return this.all[this.#rankAt(place)];
  }

  /**
   * Puts as many floors in a row as shows them largest.
   * @param {{width: number, height: number}} room In pixels.
   * @param {Point[]} places Each picture is made large enough for these too.
   */
  arrange({ width, height }, places) {
    this.#bounds = boundsOf([...this.#scenery, ...places]);
    const { x, y } = this.#pitch;
    /** @param {number} across */
    const scale = (across) => Math.min(width / (across * x), height / (Math.ceil(this.all.length / across) * y));
    this.#across = this.all.reduce((best, _, at) => (scale(at + 1) > scale(best) ? at + 1 : best), 1);
  }

  /**
   * Where a place is drawn. Higher floors are to the right, and then further up.
   * @param {Place} place
   * @returns {Point}
   */
  spread(place) {
    const rank = this.#rankAt(place);
    if (!rank) return place;
    const { x, y } = this.#pitch;
    return { x: place.x + (rank % this.#across) * x, y: place.y - Math.floor(rank / this.#across) * y * this.down };
  }

  /**
   * The reverse of `spread`. A point between the pictures is on the nearest floor.
   * @param {Point} point
   * @returns {Required<Place>}
   */
  placeAt(point) {
    const { left, right, low, high } = this.#bounds;
    /** @param {Point} place */
    const fromMiddle = ({ x, y }) => Math.hypot(x - (left + right) / 2, y - (low + high) / 2);
    const places = this.all.map(({ height }) => {
      const shift = this.spread({ x: 0, y: 0, height });
      return { x: point.x - shift.x, y: point.y - shift.y, height };
    });
    return places.reduce((best, place) => (fromMiddle(place) < fromMiddle(best) ? place : best));
  }

  /**
   * @param {Floor[]} [floors]
   * @returns {Place[]} Two opposite corners of each floor.
   */
  corners(floors = this.all) {
    return floors.flatMap(({ height }) => cornersOf(this.#bounds).map((corner) => ({ ...corner, height })));
  }

  /**
   * @param {Floor} floor
   * @param {Camera} camera
   * @returns {[number, number, number, number]} Its picture's left, top, width and height on the screen.
   */
  #frameOf(floor, camera) {
    const { left, right, low, high } = boundsOf(this.corners([floor]).map((corner) => camera.toScreen(corner)));
    return [left, low, right - left, high - low];
  }

  /**
   * Keeps what is drawn next off the pictures of the other floors, until the pen is restored.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Place} place
   */
  clip(pen, camera, place) {
    if (this.all.length === 1) return;
    pen.beginPath();
    pen.rect(...this.#frameOf(this.at(place), camera));
    pen.clip();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  drawGround(pen, camera) {
    for (const floor of this.all) {
      const { tiles, height } = floor;
      pen.fillStyle = "#ffffff08";
      if (tiles) tiles.drawFloor(pen, camera.toScreen({ x: tiles.x, y: tiles.y, height }), camera.scale);
      else if (this.all.length > 1) pen.fillRect(...this.#frameOf(floor, camera));
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   */
  drawWalls(pen, camera) {
    for (const { tiles, walls, height } of this.all) {
      tiles?.drawWalls(pen, camera.toScreen({ x: tiles.x, y: tiles.y, height }), camera.scale);
      walls?.draw(pen, camera, height);
    }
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
    this.all.forEach((floor, rank) => {
      const [x, y] = this.#frameOf(floor, camera);
      pen.fillText(floorName(rank - this.#ground).toUpperCase(), x, y - 8);
    });
  }
}

/**
 * @param {number} index As `indexAt` gives it.
 * @returns {string}
 */
const floorName = (index) => (index > 0 ? `floor ${index}` : index < 0 ? `basement ${-index}` : "ground floor");
