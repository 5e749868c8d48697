// A player's own pins and ticked-off markers in one world, which the browser keeps.

import { toast } from "../notices.js";
import { recall, store } from "../stored.js";

/** @typedef {import("./markers.js").Marker} Marker */
/** @typedef {{ pins: { x: number, z: number, label: string }[], ticked: string[] }} Notes */

/** @param {Marker} marker */
export const nameOf = ({ kind, x, y, z }) => `${kind} ${x} ${z}${kind === "chest" ? ` ${y}` : ""}`;

export class Notebook {
  /** @type {Marker[]} */
  pins = [];
  /** @type {Set<string>} */
  #ticked = new Set();
  #key;

  /** @param {import("../types.js").World} world The release does not matter, since a world is upgraded. */
  constructor({ game, header, dimension }) {
    this.#key = `notes ${game.edition} ${header.seed} ${header.type} ${dimension}`;
    this.#read();
  }

  /** @returns {Notes} */
  #read() {
    const notes = { pins: [], ticked: [], ...recall("localStorage", this.#key) };
    this.#show(notes);
    return notes;
  }

  /** @param {Notes} notes */
  #show({ pins, ticked }) {
    this.pins = pins.map((pin) => ({ ...pin, kind: "pin", exact: true, isOwn: true }));
    this.#ticked = new Set(ticked);
  }

  /**
   * Changes what is stored now, which another tab may have added to.
   * @param {(notes: Notes) => Partial<Notes>} change
   */
  #change(change) {
    const old = this.#read();
    const notes = { ...old, ...change(old) };
    const isEmpty = notes.pins.length + notes.ticked.length === 0;
    if (!store("localStorage", this.#key, isEmpty ? undefined : notes)) toast("This browser does not keep notes.");
    this.#show(notes);
  }

  /** @param {Marker} marker */
  isTicked(marker) {
    return this.#ticked.size > 0 && this.#ticked.has(nameOf(marker));
  }

  /**
   * @param {Marker} marker
   * @param {boolean} isTicked
   */
  tick(marker, isTicked) {
    const name = nameOf(marker);
    this.#change(({ ticked }) => ({ ticked: ticked.filter((other) => other !== name).concat(isTicked ? name : []) }));
  }

  /**
   * Adds or renames the pin on a block, or with no label removes it.
   * @param {{ x: number, z: number }} block
   * @param {string} [label]
   */
  setPin({ x, z }, label) {
    const own = label === undefined ? [] : [{ x, z, label }];
    this.#change(({ pins }) => ({ pins: pins.filter((pin) => pin.x !== x || pin.z !== z).concat(own) }));
    return this.pins.find((pin) => pin.x === x && pin.z === z);
  }
}
