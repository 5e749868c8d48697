// Where a map looks. Maps that share a camera move together.

import { numberParam, remember } from "../address.js";
import { clamp } from "../format.js";

const CLOSEST = 1 / 32;
const FARTHEST = 256;

export class Camera extends EventTarget {
  x = 0;
  z = 0;
  /** Blocks to a pixel. */
  scale = 4;

  /** West, north, east and south. The middle of the map stays inside. */
  border = [0, 0, 0, 0];

  /**
   * Goes where the address says, or else to the world's home.
   * @param {import("../types.js").World} world
   * @param {HTMLElement} element The map, which a finite world is made to fill.
   */
  followAddress(world, element) {
    const [west, , east] = (this.border = world.border);
    const fitted = ((east - west) * 1.12) / Math.min(element.clientWidth, element.clientHeight);
    const [x, z] = world.finite ? [0, 0] : world.home;
    const scale = numberParam("scale") ?? (world.finite ? fitted : world.dimension === "nether" ? 2 : 4);
    this.#place(numberParam("x") ?? x, numberParam("z") ?? z, scale);
  }

  /** @type {(x: number, z: number, scale: number) => void} */
  #place(x, z, scale) {
    const [west, north, east, south] = this.border;
    this.x = clamp(x, west, east);
    this.z = clamp(z, north, south);
    this.scale = clamp(scale, CLOSEST, FARTHEST);
    this.dispatchEvent(new Event("move"));
  }

  /**
   * Moves, and keeps the address in step.
   * @param {number} x
   * @param {number} z
   * @param {number} scale
   */
  moveTo(x, z, scale = this.scale) {
    this.#place(x, z, scale);
    const rounded = (/** @type {number} */ at) => Number(at.toFixed(this.scale < 1 ? 2 : 0));
    remember({ x: rounded(this.x), z: rounded(this.z), scale: Number(this.scale.toPrecision(5)) });
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.moveTo(this.x + right * this.scale, this.z + down * this.scale);
  }

  /**
   * Zooms out by a factor, and keeps the land still at a point, given in pixels from the middle.
   * @param {number} factor
   */
  zoom(factor, right = 0, down = 0) {
    const scale = clamp(this.scale * factor, CLOSEST, FARTHEST);
    this.moveTo(this.x + right * (this.scale - scale), this.z + down * (this.scale - scale), scale);
  }

  /**
   * Zooms out by so many powers of two, and ends on one, where cells are whole pixels.
   * @param {number} powers
   */
  step(powers) {
    this.zoom(2 ** Math.round(Math.log2(this.scale) + powers) / this.scale);
  }
}
