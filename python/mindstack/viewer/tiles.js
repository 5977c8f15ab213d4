// One floor of the tile map: its picture, and how far one can see across it. Lengths are in metres.

const SHADOW = [15, 19, 28],
  LAMPLIGHT = [70, 66, 58];

class Tiles {
  /** @type {number} */
  x;
  /** @type {number} */
  y;
  /** @type {number} */
  tile;
  /** The indices of the tiles with a door that stops sight. */
  shut = new Set();

  constructor(map) {
    Object.assign(this, map);
    const { x, y, columns, rows, tile } = map;
    /** @type {Bounds} */
    this.bounds = { left: x, right: x + columns * tile, low: y, high: y + rows * tile };
    this.floor = this.#paintFloor();
    this.walls = new Path2D();
    this.edges = new Path2D();
    for (let row = 0; row < this.rows; ++row) {
      for (let column = 0, from = 0; column < this.columns; ++column) {
        if (!this.isWall(column, row)) continue;
        if (!this.isWall(column - 1, row)) this.#addEdge((from = column), row, 0, 1);
        if (!this.isWall(column, row - 1)) this.#addEdge(column, row, 1, 0);
        if (!this.isWall(column, row + 1)) this.#addEdge(column, row + 1, 1, 0);
        if (this.isWall(column + 1, row)) continue;
        this.#addEdge(column + 1, row, 0, 1);
        this.walls.rect(from, row, column + 1 - from, 1);
      }
    }
  }

  isWall(column, row) {
    return column >= 0 && column < this.columns && this.tiles[row * this.columns + column] === WALL;
  }

  /**
   * @param {Place} place
   * @returns {[number, number]} Its column and its row.
   */
  #tileOf({ x, y }) {
    return [Math.floor((x - this.x) / this.tile), Math.floor((y - this.y) / this.tile)];
  }

  /** @param {Place} place */
  shutAt(place) {
    const [column, row] = this.#tileOf(place);
    if (column >= 0 && column < this.columns) this.shut.add(row * this.columns + column);
  }

  /**
   * @param {Place} place
   * @returns {boolean}
   */
  hasWallAboveOrBelow(place) {
    const [column, row] = this.#tileOf(place),
      walls = (across, down) => this.isWall(column - across, row - down) + this.isWall(column + across, row + down);
    return walls(0, 1) > walls(1, 0);
  }

  #addEdge(column, row, across, down) {
    this.edges.moveTo(column, row);
    this.edges.lineTo(column + across, row + down);
  }

  /** One pixel for each tile, to be scaled up smoothly. A wall takes the light beside it, so it leaves no dark rim. */
  #paintFloor() {
    const { columns, rows, tiles } = this;
    const canvas = Object.assign(element("canvas"), { width: columns, height: rows });
    const image = new ImageData(columns, rows);
    const evenlyLit = tiles.every((tile) => tile === WALL || tile === 100);
    tiles.forEach((tile, at) => {
      const beside = tile === WALL ? [1, -1, columns, -columns].map((step) => tiles[at + step]) : [tile];
      const lit = beside.filter((level) => level < WALL);
      const light = evenlyLit ? 0.25 : lit.reduce((sum, level) => sum + level, 0) / (100 * lit.length || 1);
      image.data.set([...SHADOW.map((dark, channel) => dark + (LAMPLIGHT[channel] - dark) * light), 255], at * 4);
    });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  }

  /** Runs `draw(pixel)` in tile units. `corner` is on the screen, and `scale` is pixels per metre. */
  #inTiles(pen, corner, scale, draw) {
    pen.save();
    pen.translate(corner.x, corner.y);
    pen.scale(scale * this.tile, scale * this.tile);
    draw(1 / (scale * this.tile));
    pen.restore();
  }

  drawFloor(pen, corner, scale) {
    this.#inTiles(pen, corner, scale, (pixel) => {
      pen.drawImage(this.floor, 0, 0);
      if (pixel > 1 / 10) return;
      pen.fillStyle = "#ffffff08";
      for (let column = 1; column < this.columns; ++column) pen.fillRect(column, 0, pixel, this.rows);
      for (let row = 1; row < this.rows; ++row) pen.fillRect(0, row, this.columns, pixel);
    });
  }

  drawWalls(pen, corner, scale) {
    this.#inTiles(pen, corner, scale, (pixel) => {
      pen.fillStyle = "#273143";
      pen.fill(this.walls);
      pen.strokeStyle = "#56678a";
      pen.lineWidth = pixel;
      pen.lineCap = "square";
      pen.stroke(this.edges);
    });
  }

  /** How far a ray gets before it meets a wall or a shut door, up to `range`. */
  reach(from, angle, range) {
    const x = (from.x - this.x) / this.tile,
      y = (from.y - this.y) / this.tile;
    const dx = Math.cos(angle),
      dy = Math.sin(angle);
    const limit = Math.min(range / this.tile, 2 * (this.columns + this.rows));
    let column = Math.floor(x),
      row = Math.floor(y);
    let nextX = dx ? (column + (dx > 0) - x) / dx : Infinity,
      nextY = dy ? (row + (dy > 0) - y) / dy : Infinity;
    for (let travelled; (travelled = Math.min(nextX, nextY)) < limit;) {
      if (nextX < nextY) {
        column += Math.sign(dx);
        nextX += 1 / Math.abs(dx);
      } else {
        row += Math.sign(dy);
        nextY += 1 / Math.abs(dy);
      }
      if (this.isWall(column, row)) return travelled * this.tile;
      const isShut =
        this.shut.size && column >= 0 && column < this.columns && this.shut.has(row * this.columns + column);
      if (isShut) return travelled * this.tile;
    }
    return range;
  }
}
