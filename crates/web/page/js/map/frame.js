// The one conversion between blocks and pixels, which drawing and pointing share.

/** @typedef {{ x: number, z: number, span: number }} Square A north-west corner and a side, in blocks. */

export class Frame {
  /**
   * @param {{ x: number, z: number, scale: number }} camera
   * @param {number} width In pixels.
   * @param {number} height
   * @param {number[]} border The world's west, north, east and south.
   */
  constructor({ x, z, scale }, width, height, border) {
    this.scale = scale;
    this.width = width;
    this.height = height;
    this.border = border;
    // Whole pixels, so that a drag shifts the picture and does not make it shimmer.
    this.left = Math.floor(x / scale) - (width >> 1);
    this.top = Math.floor(z / scale) - (height >> 1);
    /** What is both in view and in the world: west, north, east and south. */
    this.land = [
      Math.max(this.blockX(0), border[0]),
      Math.max(this.blockZ(0), border[1]),
      Math.min(this.blockX(width - 1) + 1, border[2]),
      Math.min(this.blockZ(height - 1) + 1, border[3]),
    ];
  }

  /** @param {number} column */
  blockX(column) {
    return Math.floor((this.left + column + 0.5) * this.scale);
  }

  /** @param {number} row */
  blockZ(row) {
    return Math.floor((this.top + row + 0.5) * this.scale);
  }

  /** @param {number} x */
  column(x) {
    return x / this.scale - this.left;
  }

  /** @param {number} z */
  row(z) {
    return z / this.scale - this.top;
  }

  /**
   * The squares of a grid that hold land in view, from the middle outward.
   * @param {number} span
   * @returns {Square[]}
   */
  squares(span) {
    const [west, north, east, south] = this.land;
    const squares = [];
    for (let z = Math.floor(north / span) * span; z < south; z += span) {
      for (let x = Math.floor(west / span) * span; x < east; x += span) squares.push({ x, z, span });
    }
    const away = (/** @type {Square} */ { x, z }) =>
      Math.hypot(2 * x + span - west - east, 2 * z + span - north - south);
    return squares.sort((a, b) => away(a) - away(b));
  }

  /**
   * Copies a square of cells onto the pixels that show it.
   * @template {Uint8Array | Uint32Array} Cells
   * @param {Cells} cells
   * @param {Square} square
   * @param {Cells} pixels
   */
  paint(cells, { x, z, span }, pixels) {
    const side = Math.sqrt(cells.length);
    const size = span / side;
    const [west, north, east, south] = this.land;
    const start = Math.max(Math.ceil(this.column(Math.max(x, west)) - 0.5), 0);
    const end = Math.min(Math.ceil(this.column(Math.min(x + span, east)) - 0.5), this.width);
    const top = Math.max(Math.ceil(this.row(Math.max(z, north)) - 0.5), 0);
    const bottom = Math.min(Math.ceil(this.row(Math.min(z + span, south)) - 0.5), this.height);
    const cell = (/** @type {number} */ blocks) => Math.min(Math.max(Math.floor(blocks / size), 0), side - 1);
    const columns = new Int32Array(Math.max(end - start, 0)).map((_, at) => cell(this.blockX(start + at) - x));
    for (let row = top, previous = -1; row < bottom; row++) {
      const from = cell(this.blockZ(row) - z) * side;
      const to = row * this.width + start;
      if (from === previous) pixels.copyWithin(to, to - this.width, to - this.width + columns.length);
      else for (let at = 0; at < columns.length; at++) pixels[to + at] = cells[from + columns[at]];
      previous = from;
    }
  }
}
