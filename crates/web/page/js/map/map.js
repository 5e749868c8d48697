// A map of one world, with its pointer and its zoom buttons.

import { addressOf, worldParams } from "../api.js";
import { h, patch, pen } from "../dom.js";
import { ICONS } from "../icons.js";
import { biomeLabel, iconButton } from "../widgets.js";
import { Details } from "./details.js";
import { Frame } from "./frame.js";
import { listenToGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { drawBorder, drawGrid, drawScaleBar } from "./guides.js";
import { isAwaited, want } from "./loader.js";
import { Markers } from "./markers.js";

/** @typedef {import("./gestures.js").Pixel} Pixel */
/** @typedef {import("../types.js").World} World */

const GATHER_MILLISECONDS = 120;
const KEYS =
  "Map. Arrow keys move it, and plus and minus zoom. N and P go through the markers, and Enter opens the middle.";

export class WorldMap extends EventTarget {
  overlay = h("canvas", { class: "overlay", tabindex: 0, role: "application", "aria-label": KEYS });
  grid = true;
  /** @type {(pixel?: Pixel) => void} */
  onPoint = () => {};
  /** @type {Pixel | undefined} */
  #pointer;
  #readout = h("div", { class: "readout floating" });
  #isDue = false;
  #resting = 0;
  #gathering = 0;
  /** @type {import("./loader.js").Tile[]} */
  #tiles = [];

  /**
   * The map sends `rest` when it has been still for a moment, `whole` when it has drawn its last tile, and `notes` when
   * the player's own pins change.
   * @param {World} world
   * @param {import("./camera.js").Camera} camera
   * @param {AbortSignal} signal
   */
  constructor(world, camera, signal) {
    super();
    this.world = world;
    this.camera = camera;
    this.signal = signal;
    this.ground = new Ground(world);
    this.markers = new Markers(world);
    this.frame = new Frame(camera, 1, 1, world.border);
    this.details = new Details(this);
    const buttons = h(
      "div",
      { class: "zoom floating" },
      iconButton("Zoom in", ICONS.plus, () => camera.step(-1)),
      iconButton("Zoom out", ICONS.minus, () => camera.step(1)),
      iconButton("Go to the spawn", ICONS.target, () => camera.moveTo(this.world.home[0], this.world.home[1])),
    );
    this.element = h(
      "div",
      { class: "map", "aria-busy": "true" },
      this.ground.canvas,
      this.overlay,
      h("div", { class: "crosshair" }),
      h("p", { class: "keys floating hint" }, "Arrows move · + − zoom · N, P markers · Enter opens"),
      this.details.element,
      this.#readout,
      buttons,
    );

    const point = (/** @type {Pixel | undefined} */ pixel) => {
      this.point(pixel);
      this.onPoint(pixel);
    };
    listenToGestures(this.overlay, camera, { point, click: (pixel) => this.details.click(pixel) }, signal);
    this.element.addEventListener("keydown", (event) => this.details.press(event));
    camera.addEventListener("move", this.redraw);
    // A draw in the next frame would leave this one with the old picture, stretched.
    const sizes = new ResizeObserver(() => this.#draw());
    sizes.observe(this.element);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      clearTimeout(this.#resting);
      clearTimeout(this.#gathering);
      want(this.#onArrival, []);
    });
  }

  /** @param {World} world */
  setWorld(world) {
    const name = (/** @type {World} */ it) => addressOf("world", worldParams(it));
    if (name(world) === name(this.world)) return;
    this.details.close();
    this.world = this.ground.world = world;
    this.markers = new Markers(world);
    this.redraw();
  }

  /** The pixel in the middle. */
  get middle() {
    return { column: this.frame.width >> 1, row: this.frame.height >> 1 };
  }

  /** Waits until the map has drawn all its tiles. */
  async whole() {
    if (this.element.ariaBusy === "true") {
      await new Promise((resolve) => this.addEventListener("whole", resolve, { once: true }));
    }
  }

  /** Draws it again before the next frame. */
  redraw = () => {
    if (this.#isDue) return;
    this.#isDue = true;
    this.element.ariaBusy = "true";
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (!this.signal.aborted) this.#draw();
    });
  };

  /** Drawing after every tile would take more time than making them, so they are gathered for a moment. */
  #onArrival = () => {
    if (this.#tiles.some(isAwaited)) this.#gathering ||= setTimeout(this.redraw, GATHER_MILLISECONDS);
    else this.redraw();
  };

  /** What the camera shows now, which may not have been drawn yet. */
  frameNow() {
    return new Frame(this.camera, this.element.clientWidth || 1, this.element.clientHeight || 1, this.world.border);
  }

  #draw() {
    const frame = (this.frame = this.frameNow());
    const { width, height } = frame;
    const ground = this.ground.draw(frame);

    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (across !== this.overlay.width || down !== this.overlay.height) {
      Object.assign(this.overlay, { width: across, height: down });
    }
    const overlay = pen(this.overlay);
    overlay.setTransform(across / width, 0, 0, down / height, 0, 0);
    overlay.clearRect(0, 0, width, height);
    if (this.grid) drawGrid(overlay, frame);
    drawBorder(overlay, frame);
    const markers = this.markers.draw(overlay, frame);
    drawScaleBar(overlay, frame);

    // The flat view and its markers must not share the generator with what takes blocks.
    const [quick, slow] = [
      [...ground.quick, ...markers.quick],
      [...markers.slow, ...ground.slow],
    ];
    const isWaiting = quick.some(isAwaited);
    this.#tiles = [...quick, ...slow.filter((tile) => !isWaiting || !isAwaited(tile))];
    clearTimeout(this.#gathering);
    this.#gathering = 0;
    want(this.#onArrival, this.#tiles);
    const isBusy = this.#tiles.some(isAwaited);
    this.element.ariaBusy = String(isBusy);
    this.point(this.#pointer);
    if (!isBusy) this.dispatchEvent(new Event("whole"));
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.dispatchEvent(new Event("rest")), 2 * GATHER_MILLISECONDS);
  }

  /**
   * Reads out a pixel, or with none the middle of the map.
   * @param {Pixel} [pixel]
   */
  point(pixel) {
    const { frame } = this;
    const isInside =
      pixel && pixel.column >= 0 && pixel.column < frame.width && pixel.row >= 0 && pixel.row < frame.height;
    this.#pointer = isInside ? pixel : undefined;
    const { column, row } = this.#pointer ?? this.middle;
    const biome = this.ground.biomeAt(column, row);
    patch(
      this.#readout,
      biome && biomeLabel(biome),
      h("span", { class: "coordinates" }, `X ${frame.blockX(column)}  Z ${frame.blockZ(row)}`),
    );
    this.overlay.classList.toggle("over-marker", this.markers.at({ column, row }).length > 0);
  }
}
