// The markers on a map. They come in tiles, like the ground.

import { addressOf, parse, worldParams } from "../api.js";
import { drawPin, drawRing, drawTick, edgedStroke } from "./guides.js";
import { SPRITE_SIDE, sprite } from "./kinds.js";
import { loaded, tilesOf } from "./loader.js";
import { Notebook, nameOf } from "./notebook.js";

/** @typedef {import("./frame.js").Frame} Frame */

/**
 * @typedef {object} Marker A place as `locate --json` has it. The page adds the kinds `pin` and `ground`.
 * @property {string} kind
 * @property {string} [label] A pin's.
 * @property {boolean} [isOwn] Whether it is one of the player's own pins.
 * @property {string[]} [estimated] The fields whose values are estimates.
 * @property {number[]} [chunk]
 * @property {string} [loot_table]
 * @property {number} x
 * @property {number} [y]
 * @property {number} z
 * @property {boolean} exact
 * @property {number[]} [landmark] The x, y and z to dig to.
 * @property {string} [mob]
 * @property {boolean} [cart]
 * @property {{ item: string, count: number, enchanted?: string[] }[]} [items]
 * @property {{ box: number[] }[]} [pieces] Each with the x, y and z of two corners.
 */

/** A kind is shown while its widest tile covers so many pixels. Farther out it would be slow, and a crowd. */
const LEAST_TILE_PIXELS = 256;
/** Beyond so many blocks to a pixel, markers are drawn smaller. */
const CROWDED = 8;

/** @type {(bytes: ArrayBuffer) => Marker[]} */
const decode = parse;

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
  /** @type {Marker[]} The pins that the address names. */
  pins = [];
  /** @type {{ marker: Marker, column: number, row: number, reach: number }[]} Those in view, the topmost last. */
  drawn = [];

  /** @param {import("../types.js").World} world */
  constructor(world) {
    this.world = world;
    this.notebook = new Notebook(world);
  }

  /**
   * Draws what has arrived, and returns the tiles that the frame needs: of the kinds that are soon found, and the rest.
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   */
  draw(pen, frame) {
    const { world, selected } = this;
    const kinds = world.kinds.filter((kind) => this.shown.has(kind.name) && isInReach(kind, frame.scale));
    // Tiles change size in steps of four, so most zooms keep them.
    const wide = 4 ** Math.ceil(Math.log2(Math.max(frame.scale, 1) * 1024) / 2);
    /** @param {import("../types.js").Kind[]} group */
    function tiles(group) {
      const address = addressOf("markers", { ...worldParams(world), kinds: group.map((kind) => kind.name).join() });
      return group.length > 0
        ? tilesOf(frame, Math.min(wide, ...group.map((kind) => kind.widest)), address, decode)
        : [];
    }
    const quick = kinds.flatMap((kind) => (kind.isSlow ? [] : tiles([kind])));
    // The slow kinds share their tiles, so that chests and spawners take one pass over the blocks.
    const slow = tiles(kinds.filter((kind) => kind.isSlow));
    const found = [...quick, ...slow].flatMap((tile) => loaded(tile) ?? []).reverse();
    // What was sought shows even if its kind is off.
    const isMarker = selected && selected.kind !== "pin" && selected.kind !== "ground";
    if (isMarker && !found.some((marker) => nameOf(marker) === nameOf(selected))) found.push(selected);
    const { slime = [], badges = [] } = Object.groupBy(found, ({ kind }) =>
      kind === "slime_chunk" ? "slime" : "badges",
    );
    this.drawn = [];
    this.#drawSlime(pen, frame, slime);
    if (selected) outline(pen, frame, selected.pieces ?? []);
    this.#drawBadges(pen, frame, badges);
    this.#drawPins(pen, frame, found);
    if (selected?.kind === "ground") drawRing(pen, frame.column(selected.x + 0.5), frame.row(selected.z + 0.5));
    return { quick, slow };
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {Marker[]} markers A pin that stands on one of these opens that marker's card.
   */
  #drawPins(pen, frame, markers) {
    for (const pin of [...this.pins, ...this.notebook.pins]) {
      const [column, row] = [frame.column(pin.x + 0.5), frame.row(pin.z + 0.5)];
      const marked = pin.isOwn ? undefined : markers.find(({ x, z }) => x === pin.x && z === pin.z);
      if (this.#place(frame, marked ?? pin, column, row - 14, 17)) drawPin(pen, column, row, pin);
    }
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
      pen.setLineDash([]);
      if (this.notebook.isTicked(marker)) drawTick(pen, left + side / 2, top + side / 2);
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Frame} frame
   * @param {Marker[]} markers
   */
  #drawBadges(pen, frame, markers) {
    const { selected, notebook } = this;
    for (const marker of markers) {
      const [column, row] = [Math.round(frame.column(marker.x + 0.5)), Math.round(frame.row(marker.z + 0.5))];
      const isSelected = marker.kind === selected?.kind && marker.x === selected.x && marker.z === selected.z;
      const side = SPRITE_SIDE * (isSelected ? 1.35 : frame.scale > CROWDED ? 0.7 : 1);
      if (!this.#place(frame, marker, column, row, side / 2)) continue;
      const isTicked = notebook.isTicked(marker);
      pen.globalAlpha = isTicked ? 0.45 : 1;
      pen.drawImage(sprite(marker.kind, marker.exact), column - side / 2, row - side / 2, side, side);
      pen.globalAlpha = 1;
      if (isTicked) drawTick(pen, column + side / 4, row + side / 4);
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
    return [...new Set(hits.map((it) => it.marker).reverse())];
  }

  /**
   * The markers in view, the nearest to a pixel first.
   * @param {import("./gestures.js").Pixel} pixel
   */
  outwardFrom({ column, row }) {
    const away = (/** @type {Markers["drawn"][number]} */ it) => Math.hypot(it.column - column, it.row - row);
    return [...new Set(this.drawn.toSorted((a, b) => away(a) - away(b)).map((it) => it.marker))];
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
