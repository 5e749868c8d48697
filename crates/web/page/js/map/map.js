// A map of one world, with its pointer and its zoom buttons.

import { fill, h, pen } from "../dom.js";
import { ICONS } from "../icons.js";
import { biomeLabel, iconButton } from "../widgets.js";
import { Frame } from "./frame.js";
import { listenToGestures } from "./gestures.js";
import { Ground } from "./ground.js";
import { drawBorder, drawGrid, drawPin, drawScaleBar } from "./guides.js";
import { isAwaited, want } from "./loader.js";
import { Markers } from "./markers.js";

/** @typedef {import("./gestures.js").Pixel} Pixel */

const GATHER_MILLISECONDS = 120;

export class WorldMap {
  overlay = h("canvas", {
    class: "overlay",
    tabindex: 0,
    "aria-label": "Map. Arrow keys move it; plus and minus zoom.",
  });
  grid = true;
  /** @type {number[][]} The x and z of each. */
  pins = [];
  /** Called when the map has been still for a moment. */
  onRest = () => {};
  /** @type {(pixel: Pixel) => void} */
  onClick = () => {};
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
   * @param {import("../types.js").World} world
   * @param {import("./camera.js").Camera} camera
   * @param {AbortSignal} signal
   */
  constructor(world, camera, signal) {
    this.world = world;
    this.camera = camera;
    this.signal = signal;
    this.ground = new Ground(world);
    this.markers = new Markers(world);
    this.frame = new Frame(camera, 1, 1, world.border);
    const buttons = h(
      "div",
      { class: "zoom floating" },
      iconButton("Zoom in", ICONS.plus, () => camera.step(-1)),
      iconButton("Zoom out", ICONS.minus, () => camera.step(1)),
      iconButton("Go to the spawn", ICONS.target, () => camera.moveTo(world.home[0], world.home[1])),
    );
    this.element = h(
      "div",
      { class: "map", "aria-busy": "true" },
      this.ground.canvas,
      this.overlay,
      this.#readout,
      buttons,
    );

    const point = (/** @type {Pixel | undefined} */ pixel) => {
      this.point(pixel);
      this.onPoint(pixel);
    };
    listenToGestures(this.overlay, camera, { point, click: (pixel) => this.onClick(pixel) }, signal);
    camera.addEventListener("move", this.redraw);
    const sizes = new ResizeObserver(this.redraw);
    sizes.observe(this.element);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      clearTimeout(this.#resting);
      clearTimeout(this.#gathering);
      want(this.#onArrival, []);
    });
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

  #draw() {
    const [width, height] = [this.element.clientWidth || 1, this.element.clientHeight || 1];
    const frame = (this.frame = new Frame(this.camera, width, height, this.world.border));
    const tiles = this.ground.draw(frame);

    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (across !== this.overlay.width || down !== this.overlay.height) {
      Object.assign(this.overlay, { width: across, height: down });
    }
    const overlay = pen(this.overlay);
    overlay.setTransform(across / width, 0, 0, down / height, 0, 0);
    overlay.clearRect(0, 0, width, height);
    if (this.grid) drawGrid(overlay, frame);
    drawBorder(overlay, frame);
    tiles.push(...this.markers.draw(overlay, frame));
    for (const pin of this.pins) drawPin(overlay, frame, pin);
    drawScaleBar(overlay, frame);

    // The flat view must not share the server with its shading.
    const isFlatViewWhole = !tiles.some(isAwaited);
    if (isFlatViewWhole) tiles.push(...this.ground.lateTiles);
    else tiles.push(...this.ground.lateTiles.filter((tile) => !isAwaited(tile)));
    this.#tiles = tiles;
    clearTimeout(this.#gathering);
    this.#gathering = 0;
    want(this.#onArrival, tiles);
    this.element.ariaBusy = String(tiles.some(isAwaited));
    this.point(this.#pointer);
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.onRest(), 2 * GATHER_MILLISECONDS);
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
    const { column, row } = this.#pointer ?? { column: frame.width >> 1, row: frame.height >> 1 };
    const biome = this.ground.biomeAt(column, row);
    fill(
      this.#readout,
      biome && biomeLabel(biome),
      h("span", { class: "coordinates" }, `X ${frame.blockX(column)}  Z ${frame.blockZ(row)}`),
    );
    this.overlay.classList.toggle("over-marker", this.markers.at({ column, row }).length > 0);
  }
}
