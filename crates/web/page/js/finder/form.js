// Builds a clause from menus, for those who do not know the words.

import { h, patch, source } from "../dom.js";
import { title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { field, select } from "../widgets.js";

/** @typedef {import("../types.js").World} World */

/** @type {Record<string, string>} */
const TESTS = { has: "Has", no: "Has no", ">": "Covers over", "<": "Covers under", borders: "Borders" };
/** @type {Record<string, string>} */
const ANCHORS = { origin: "0, 0", spawn: "The spawn", point: "A point" };

/**
 * What a menu offers: a heading and some names for each dimension's biomes, and for its structures.
 * @param {World[]} worlds
 * @param {boolean} withStructures
 */
function groupsOf(worlds, withStructures) {
  const groups = worlds.flatMap(({ dimension, kinds, biomes, possible }) => [
    { label: `${title(dimension)} biomes`, things: biomes.filter(({ id }) => possible.includes(id)) },
    { label: `${title(dimension)} structures`, things: kinds.filter(({ name }) => withStructures && name !== "spawn") },
  ]);
  return groups
    .map(({ label, things }) => ({ label, names: things.map(({ name }) => name).sort() }))
    .filter(({ names }) => names.length > 0);
}

/** @param {(clause: string) => void} add */
export function clauseForm(add) {
  const element = h("form", { class: "clause-form", onsubmit });
  /** @type {Record<string, string>} */
  const chosen = { test: "has", anchor: "origin", least: "1", share: "30", radius: "300", x: "0", z: "0" };
  /** @type {World[]} */
  let worlds = [];

  /** @param {string} name */
  const set = (name) => (/** @type {string} */ value) => ((chosen[name] = value), show());

  /** @type {(label: string, name: string, limits?: Record<string, number>) => HTMLElement} */
  function number(label, name, limits = {}) {
    const oninput = (/** @type {Event} */ event) => (chosen[name] = source(event).value);
    const props = { type: "number", "aria-label": label, value: chosen[name], required: true, oninput };
    return field(label, h("input", { ...props, ...limits }));
  }

  /** @type {(label: string, name: string) => HTMLElement} */
  function things(label, name) {
    const groups = groupsOf(worlds, name === "thing");
    if (!groups.some(({ names }) => names.includes(chosen[name]))) chosen[name] = groups[0].names[0];
    const option = (/** @type {string} */ value) =>
      h("option", { value, selected: value === chosen[name] }, title(value));
    const options = groups.map(({ label, names }) => h("optgroup", { label }, names.map(option)));
    return field(label, h("select", { "aria-label": label, onchange: (it) => set(name)(source(it).value) }, options));
  }

  /** @type {(label: string, name: string, words: Record<string, string>) => HTMLElement} */
  const menu = (label, name, words) =>
    field(
      label,
      select(label, Object.keys(words), chosen[name], set(name), (value) => words[value]),
    );

  function show() {
    const { test, anchor } = chosen;
    patch(
      element,
      h(
        "div",
        { class: "fields" },
        menu("Test", "test", TESTS),
        test === "has" && number("At least", "least", { min: 1 }),
        (test === ">" || test === "<") && number("Percent", "share", { min: 0, max: 100 }),
        test === "has" || test === "no" ? things("Biome or structure", "thing") : things("Biome", "biome"),
        test === "borders" && things("Beside", "beside"),
      ),
      h(
        "div",
        { class: "fields" },
        number("Within, in blocks", "radius", { min: 1 }),
        menu("Of", "anchor", ANCHORS),
        anchor === "point" && [number("X", "x"), number("Z", "z")],
      ),
      h("button", {}, icon(ICONS.plus), "Add clause"),
    );
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const { test, anchor, least, share, radius, x, z, thing, biome, beside } = chosen;
    const subject = {
      has: Number(least) > 1 ? `${least} ${thing}` : thing,
      no: `no ${thing}`,
      borders: `${biome} borders ${beside}`,
    }[test];
    const of = { spawn: " of spawn", point: ` of ${x},${z}` }[anchor];
    add(`${subject ?? `${biome} covers ${test}${share}%`} within ${radius}${of ?? ""}`);
  }

  return {
    element,
    /** @param {World[]} offered One for each dimension. */
    offer(offered) {
      worlds = offered;
      show();
    },
  };
}
