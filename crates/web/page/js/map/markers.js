// The markers on a map. They come in tiles, like the ground.

import { apiUrl, worldParams } from "../api.js";
import { edgedStroke } from "./guides.js";
import { SPRITE_SIDE, sprite } from "./kinds.js";
import { loaded, tilesOf } from "./loader.js";

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * @typedef {object} Marker
 * @property {string} kind
 * @property {number} x
 * @property {number} [y]
 * @property {number} z
 * @property {boolean} exact
 * @property {number[]} [landmark] The x, y and z to dig to.
 * @property {string} [mob]
 * @property {boolean} [cart]
 * @property {{ item: string, count: number }[]} [items]
 * @property {{ box: number[] }[]} [pieces] Each with the x, y and z of two corners.
 */

/** A kind is shown while its widest tile covers so many pixels. Farther out it would be slow, and a crowd. */
const LEAST_TILE_PIXELS = 256;
/** Beyond so many blocks to a pixel, markers are drawn smaller. */
const CROWDED = 8;

/**
 * @param {ArrayBuffer} bytes
 * @returns {Marker[]}
 */
const decode = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @param {import("../types.js").Kind} kind
 * @param {number} scale
 */
export const isInReach = (kind, scale) => kind.widest / scale >= LEAST_TILE_PIXELS;

export class Markers {
  /** @type {Set<string>} The kinds that are switched on. */
  shown = new Set();
  /** @type {Marker | undefined} */
  selected;
  /** @type {{ marker: Marker, column: number, row: number, reach: number }[]} Those in view, the topmost last. */
  drawn = [];

  /** @param {import("../types.js").World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * Draws what has arrived, and returns the tiles that the frame needs.
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   */
  draw(pen, frame) {
    const kinds = this.world.kinds.filter((kind) => this.shown.has(kind.name) && isInReach(kind, frame.scale));
    // Tiles change size in steps of four, so most zooms keep them.
    const wide = 4 ** Math.ceil(Math.log2(Math.max(frame.scale, 1) * 1024) / 2);
    // Kinds of one reach share their tiles, so that chests and spawners take one pass over the blocks.
    const tiles = [...new Set(kinds.map((kind) => kind.widest))].flatMap((widest) => {
      const names = this.world.kinds.filter((kind) => kind.widest === widest).map((kind) => kind.name);
      return tilesOf(
        frame,
        Math.min(wide, widest),
        apiUrl("markers", { ...worldParams(this.world), kinds: names.join() }),
        decode,
      );
    });
    const markers = tiles
      .flatMap((tile) => loaded(tile) ?? [])
      .filter((marker) => this.shown.has(marker.kind))
      .reverse();
    this.drawn = [];
    this.#drawSlime(
      pen,
      frame,
      markers.filter((marker) => marker.kind === "slime_chunk"),
    );
    if (this.selected) outline(pen, frame, this.selected.pieces ?? []);
    this.#drawBadges(
      pen,
      frame,
      markers.filter((marker) => marker.kind !== "slime_chunk"),
    );
    return tiles;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {Marker[]} markers
   */
  #drawSlime(pen, frame, markers) {
    const side = 16 / frame.scale;
    for (const marker of markers) {
      const [left, top] = [Math.round(frame.column(marker.x & ~15)), Math.round(frame.row(marker.z & ~15))];
      if (!this.#place(frame, marker, left + side / 2, top + side / 2, side / 2)) continue;
      Object.assign(pen, {
        fillStyle: `rgb(110 255 90 / ${marker.exact ? 0.6 : 0.35})`,
        strokeStyle: "#0d3b08",
        lineWidth: 1,
      });
      pen.fillRect(left, top, side, side);
      pen.setLineDash(marker.exact ? [] : [3, 3]);
      if (side >= 6) pen.strokeRect(left + 0.5, top + 0.5, side - 1, side - 1);
    }
    pen.setLineDash([]);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {Marker[]} markers
   */
  #drawBadges(pen, frame, markers) {
    const { selected } = this;
    for (const marker of markers) {
      const [column, row] = [Math.round(frame.column(marker.x + 0.5)), Math.round(frame.row(marker.z + 0.5))];
      const isSelected = marker.kind === selected?.kind && marker.x === selected.x && marker.z === selected.z;
      const side = SPRITE_SIDE * (isSelected ? 1.35 : frame.scale > CROWDED ? 0.7 : 1);
      if (!this.#place(frame, marker, column, row, side / 2)) continue;
      pen.drawImage(sprite(marker.kind, marker.exact), column - side / 2, row - side / 2, side, side);
    }
  }

  /**
   * Notes where a marker is, if any of it is in view.
   * @param {Frame} frame
   * @param {Marker} marker
   * @param {number} column
   * @param {number} row
   * @param {number} reach
   */
  #place({ width, height }, marker, column, row, reach) {
    const isInView = column > -reach && column < width + reach && row > -reach && row < height + reach;
    if (isInView) this.drawn.push({ marker, column, row, reach });
    return isInView;
  }

  /**
   * The markers under a pixel, the topmost first.
   * @param {import("./gestures.js").Pixel} pixel
   */
  at({ column, row }) {
    const hits = this.drawn.filter((it) => Math.max(Math.abs(it.column - column), Math.abs(it.row - row)) < it.reach);
    return hits.map((it) => it.marker).reverse();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {{ box: number[] }[]} pieces
 */
function outline(pen, frame, pieces) {
  pen.beginPath();
  for (const { box } of pieces) {
    const [west, , north, east, , south] = box;
    const corners = [frame.column(west), frame.row(north), frame.column(east + 1), frame.row(south + 1)];
    // A line of one pixel is sharp only through the middles of pixels.
    const [left, top, right, bottom] = corners.map((at) => Math.floor(at) + 0.5);
    pen.rect(left, top, right - left, bottom - top);
  }
  edgedStroke(pen, "white", 1);
}
