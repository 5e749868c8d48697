// The map's picture. It is coloured from a buffer of biome ids, one to a pixel, which also answers the pointer.

import { addressOf, worldParams } from "../api.js";
import { h, pen } from "../dom.js";
import { isAwaited, loaded, tilesOf } from "./loader.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {import("./loader.js").Tile} Tile */
/** @typedef {import("../types.js").Biome} Biome */
/** @typedef {import("../types.js").World} World */

/** The id of a pixel that is outside the world, or still on its way. */
const NOTHING = 255;
/** The sizes of cell in which biomes come, coarsest first. */
const CELLS = [256, 64, 16, 4, 1];
/** The blocks to a pixel at which terrain comes, coarsest first. */
const TERRAIN_SCALES = [256, 128, 64, 32, 16, 8, 4, 2, 1];
const TILE_SIDE = 256;
const PREVIEW_SIDE = 64;
/** The side of a tile of bare land, in pixels. Land is slower than biomes, so its tiles are smaller. */
const LAND_SIDE = 128;
const REGION_SIDE = 512;
/** The brightness that leaves a colour as it is. */
const PLAIN = 128;

/** @param {World} world */
export const stylesOf = ({ blocks, land, save }) => [
  "biomes",
  ...(blocks || land ? ["terrain"] : []),
  ...(save?.regions.length ? ["saved"] : []),
];

/**
 * The most blocks to a pixel at which a style is drawn. Beyond 4 a view holds too many chunks, but bare land needs none.
 * @param {World} world
 * @param {string} style
 */
export const styleReach = (world, style) =>
  style === "saved" ? 16 : style === "terrain" && !world.land ? 4 : Infinity;

/**
 * The most blocks to a pixel at which a world's biomes are shaded. The Nether's land has a roof.
 * @param {World} world
 */
export function reliefReach({ dimension, land, blocks, finite }) {
  if (dimension === "nether" || !(land || blocks)) return 0;
  return land ? Infinity : finite ? 24 : 6;
}

/**
 * The size of the cells in which a frame is drawn.
 * @param {Frame} frame
 */
const cellOf = (frame) => CELLS.findLast((size) => size * 1.5 >= frame.scale) ?? CELLS[0];

/** @param {number[]} colour As the bytes of a pixel, on a little-endian machine. */
const pack = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @param {ArrayBuffer} bytes */
const decodeIds = (bytes) => new Uint8Array(bytes);

/** @param {ArrayBuffer} bytes */
function decodeColours(bytes) {
  const channels = new Uint8Array(bytes);
  return new Uint32Array(channels.length / 3).map((_, at) =>
    pack([channels[3 * at], channels[3 * at + 1], channels[3 * at + 2]]),
  );
}

/**
 * The pixel of each biome id.
 * @param {Biome[]} biomes
 */
function palette(biomes) {
  const pixels = new Uint32Array(256);
  for (const { id, colour } of biomes) pixels[id] = pack(colour);
  return pixels;
}

/**
 * A picture of a square of biome ids.
 * @param {ArrayLike<number>} ids
 * @param {Biome[]} biomes
 */
export function biomePicture(ids, biomes) {
  const side = Math.sqrt(ids.length);
  const colours = palette(biomes);
  const pixels = Uint32Array.from(ids, (id) => colours[id]);
  const canvas = h("canvas", { width: side, height: side });
  pen(canvas).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), side), 0, 0);
  return canvas;
}

export class Ground {
  canvas = h("canvas", { class: "ground" });
  /** @type {number | "ground" | undefined} The height of the biomes, or else the surface. */
  y;
  /** One of `stylesOf` its world. */
  style = "biomes";
  relief = false;
  #brightness = new Uint8Array(1);
  /** @type {Set<string>} */
  highlighted = new Set();
  #ids = new Uint8Array(1);
  #image = new ImageData(1, 1);

  /** @param {World} world */
  constructor(world) {
    this.world = world;
  }

  /**
   * Draws what has arrived, and returns the tiles that the frame needs: of biomes, and of what takes the land.
   * @param {Frame} frame
   * @returns {{ quick: Tile[], slow: Tile[] }}
   */
  draw(frame) {
    const { width, height } = frame;
    if (width !== this.#image.width || height !== this.#image.height) {
      Object.assign(this.canvas, { width, height });
      this.#ids = new Uint8Array(width * height);
      this.#brightness = new Uint8Array(width * height);
      this.#image = new ImageData(width, height);
    }
    const quick = this.#placeBiomes(frame);
    const [ids, pixels] = [this.#ids, new Uint32Array(this.#image.data.buffer)];
    const colours = palette(this.world.biomes);
    for (let at = 0; at < ids.length; at++) pixels[at] = colours[ids[at]];
    const showsBlocks = this.style !== "biomes" && frame.scale <= styleReach(this.world, this.style);
    const isShaded = this.relief && frame.scale <= reliefReach(this.world) && typeof this.y !== "number";
    const slow = showsBlocks ? this.#placeBlocks(frame, pixels) : isShaded ? this.#shade(frame) : [];
    if (this.highlighted.size > 0) this.#fadeOthers();
    pen(this.canvas).putImageData(this.#image, 0, 0);
    return { quick, slow };
  }

  /** Fades all but the highlighted biomes: to black behind pale ones, and else to white. */
  #fadeOthers() {
    const kept = this.world.biomes.filter((biome) => this.highlighted.has(biome.name));
    const isPale = (/** @type {Biome} */ { colour: [red, green, blue] }) =>
      0.3 * red + 0.59 * green + 0.11 * blue > 140;
    const backdrop = kept.some(isPale) ? 24 : 240;
    const isKept = new Uint8Array(256).map((_, id) => Number(id === NOTHING || kept.some((biome) => biome.id === id)));
    const [ids, channels] = [this.#ids, this.#image.data];
    for (let at = 0; at < ids.length; at++) {
      if (isKept[ids[at]]) continue;
      for (let channel = 4 * at; channel < 4 * at + 3; channel++)
        channels[channel] = (channels[channel] + 3 * backdrop) >> 2;
    }
  }

  /**
   * @param {Frame} frame
   * @returns {Tile[]}
   */
  #placeBiomes(frame) {
    /** @type {(cell: number, side: number) => import("./loader.js").Tile<Uint8Array>[]} */
    const tiles = (cell, side) =>
      tilesOf(
        frame,
        cell * side,
        addressOf("biomes", { ...worldParams(this.world), y: this.y, scale: cell }),
        decodeIds,
      );
    const cell = cellOf(frame);
    const own = tiles(cell, TILE_SIDE);
    const isWaiting = own.some(isAwaited);
    const preview = isWaiting && cell < CELLS[0] ? tiles(Math.min(cell * 16, CELLS[0]), PREVIEW_SIDE) : [];
    // Until then, what is left of the next scales stands in, so that zooming never blanks the map.
    const nearby = isWaiting ? CELLS.filter((size) => size === cell * 4 || size === cell / 4) : [];
    const standIns = nearby.filter((size) => size * 3 >= frame.scale).flatMap((size) => tiles(size, TILE_SIDE));
    this.#ids.fill(NOTHING);
    paintLoaded(frame, [...preview, ...standIns, ...own], this.#ids);
    return [...preview, ...own];
  }

  /**
   * @param {Frame} frame
   * @param {Uint32Array} pixels
   */
  #placeBlocks(frame, pixels) {
    const { world, style } = this;
    const isSaved = style === "saved";
    /** @param {number} scale */
    function tiles(scale) {
      const span = isSaved ? REGION_SIDE : world.land ? LAND_SIDE * scale : scale > 2 ? 512 : 256;
      const all = tilesOf(frame, span, addressOf(style, { ...worldParams(world), scale }), decodeColours);
      const isStored = (/** @type {Tile} */ { square }) =>
        world.save?.regions.some(([x, z]) => x * span === square.x && z * span === square.z);
      return isSaved ? all.filter(isStored) : all;
    }
    if (isSaved) pixels.fill(0);
    const scales = TERRAIN_SCALES.filter((size) => size <= styleReach(world, style));
    const scale = scales.findLast((size) => size * 1.5 > frame.scale) ?? scales[0];
    const own = tiles(scale);
    const nearby = scales.filter((other) => other !== scale && other <= scale * 4 && other * 4 >= scale);
    paintLoaded(frame, [...(own.some(isAwaited) ? nearby.flatMap(tiles) : []), ...own], pixels);
    return own;
  }

  /**
   * Lights the picture by the slope of the ground.
   * @param {Frame} frame
   */
  #shade(frame) {
    const span = (/** @type {number} */ scale) => (this.world.land ? TILE_SIDE * scale : scale > 1 ? 512 : 256);
    const tiles = (/** @type {number} */ scale) =>
      tilesOf(frame, span(scale), addressOf("relief", { ...worldParams(this.world), scale }), decodeIds);
    const cell = cellOf(frame);
    const own = tiles(cell);
    const standIns = own.some(isAwaited) && cell < CELLS[0] ? tiles(cell * 4) : [];
    const arrived = [...standIns, ...own].filter(loaded);
    if (arrived.length === 0) return own;
    const [brightness, channels] = [this.#brightness.fill(PLAIN), this.#image.data];
    paintLoaded(frame, arrived, brightness);
    for (let at = 0; at < brightness.length; at++) {
      const level = brightness[at];
      if (level === PLAIN) continue;
      for (let channel = 4 * at; channel < 4 * at + 3; channel++) {
        channels[channel] = (channels[channel] * level + PLAIN / 2) >> 7;
      }
    }
    return own;
  }

  /**
   * @param {number} column
   * @param {number} row
   */
  biomeAt(column, row) {
    const id = this.#ids[row * this.#image.width + column];
    return this.world.biomes.find((biome) => biome.id === id);
  }

  /** Each biome id's share of the land in view. */
  shares() {
    const [ids, counts] = [this.#ids, new Float64Array(256)];
    for (let at = 0; at < ids.length; at++) counts[ids[at]]++;
    const land = Math.max(ids.length - counts[NOTHING], 1);
    return counts.map((pixels) => pixels / land);
  }
}

/**
 * @template {Uint8Array | Uint32Array} Cells
 * @param {Frame} frame
 * @param {import("./loader.js").Tile<Cells>[]} tiles
 * @param {Cells} pixels
 */
function paintLoaded(frame, tiles, pixels) {
  for (const tile of tiles) {
    const cells = loaded(tile);
    if (cells) frame.paint(cells, tile.square, pixels);
  }
}
