// The card that a marker, a pin or the ground opens: when it opens, and where.

import { h, patch } from "../dom.js";
import { report } from "../notices.js";
import { card } from "./card.js";
import { learn } from "./facts.js";
import { nameOf } from "./notebook.js";

/** @typedef {import("./markers.js").Marker} Marker */

/** How far a card stays from its marker, in pixels. */
const CLEARANCE = 24;

export class Details {
  element = h("section", { class: "details floating", "aria-label": "Details", "aria-live": "polite", hidden: true });
  #map;
  #learning = new AbortController();
  /** @type {Marker[]} The order in which keys go through the markers. It holds still while cards move the map. */
  #tour = [];

  /** @param {import("./map.js").WorldMap} map */
  constructor(map) {
    this.#map = map;
    map.signal.addEventListener("abort", () => this.#learning.abort());
  }

  close() {
    const map = this.#map;
    if (this.element.contains(document.activeElement)) map.overlay.focus();
    this.#learning.abort();
    this.element.hidden = true;
    this.element.replaceChildren();
    map.markers.selected = undefined;
    map.redraw();
  }

  /**
   * @param {Marker} marker
   * @param {number} overlapping How many markers lie where it was clicked.
   */
  open(marker, overlapping = 1) {
    const map = this.#map;
    this.close();
    const { signal } = (this.#learning = new AbortController());
    /** @type {import("./facts.js").Facts} */
    const facts = { isPending: true };
    const show = () => {
      if (signal.aborted) return;
      map.markers.selected = { ...marker, pieces: facts.pieces };
      this.element.ariaBusy = String(facts.isPending);
      patch(this.element, card(map, marker, facts, overlapping, show));
      map.redraw();
    };
    this.element.hidden = false;
    show();
    this.#reveal(marker);
    learn(map, marker, facts, show, signal)
      .catch(report)
      .then(() => {
        facts.isPending = false;
        show();
        if (!signal.aborted) this.#reveal(marker);
      });
  }

  /**
   * Moves the map if the card covers its marker.
   * @param {Marker} marker
   */
  #reveal({ x, z }) {
    const frame = this.#map.frameNow();
    const [column, row] = [frame.column(x), frame.row(z)];
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = this.element;
    const isCovered =
      Math.abs(column - left - width / 2) < width / 2 + CLEARANCE &&
      Math.abs(row - top - height / 2) < height / 2 + CLEARANCE;
    if (!isCovered) return;
    // A card that is as wide as the map lies at its foot, and any other at its right.
    if (left < 3 * CLEARANCE) this.#map.camera.pan(0, row - (top - 2 * CLEARANCE));
    else this.#map.camera.pan(column - left / 2, 0);
  }

  /** @param {Marker[]} markers */
  #placeOfSelected(markers) {
    const { selected } = this.#map.markers;
    return markers.findIndex((marker) => selected && nameOf(marker) === nameOf(selected));
  }

  /**
   * Opens what lies under a pixel. Where markers overlap, clicking again goes on to the next.
   * @param {import("./gestures.js").Pixel} pixel
   * @param {boolean} mayJustClose Whether a click on the ground only closes an open card.
   */
  click(pixel, mayJustClose = true) {
    const { markers, ground, frame } = this.#map;
    const under = markers.at(pixel);
    const biome = ground.biomeAt(pixel.column, pixel.row);
    this.#tour = [];
    if (under.length > 0) return this.open(under[(this.#placeOfSelected(under) + 1) % under.length], under.length);
    if (!biome || (mayJustClose && !this.element.hidden)) return this.close();
    const y = typeof ground.y === "number" ? ground.y : undefined;
    const [x, z] = [frame.blockX(pixel.column), frame.blockZ(pixel.row)];
    this.open({ kind: "ground", label: biome.name, x, y, z, exact: true });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const map = this.#map;
    if (event.key === "Escape") return this.close();
    if (event.target !== map.overlay || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") return this.click(map.middle, false);
    const step = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (!step) {
      if (event.key !== "Tab" && event.key !== "Shift") this.#tour = [];
      return;
    }
    if (this.#placeOfSelected(this.#tour) < 0) this.#tour = map.markers.outwardFrom(map.middle);
    const at = this.#placeOfSelected(this.#tour);
    const next = this.#tour.at(at < 0 ? 0 : (at + step) % this.#tour.length);
    if (next) this.open(next);
  }
}
