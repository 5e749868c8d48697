// Builds a clause from menus, for those who do not know the words.

import { h } from "../dom.js";
import { title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { field, select } from "../widgets.js";

/** @typedef {import("../types.js").World} World */

/** @type {Record<string, string>} */
const TESTS = { has: "Has", no: "Has no", ">": "Covers over", "<": "Covers under", borders: "Borders" };
/** @type {Record<string, string>} */
const ANCHORS = { origin: "0, 0", spawn: "The spawn", point: "A point" };

/**
 * @param {string} label
 * @param {number} value
 * @param {Record<string, number>} limits
 */
const number = (label, value, limits = {}) =>
  h("input", { type: "number", "aria-label": label, value, required: true, ...limits });

/**
 * @param {string} label
 * @param {World[]} worlds One for each dimension.
 * @param {boolean} withStructures
 */
function things(label, worlds, withStructures) {
  /** @type {(label: string, names: string[]) => HTMLElement | false} */
  const group = (label, names) =>
    names.length > 0 &&
    h(
      "optgroup",
      { label },
      names.sort().map((name) => h("option", { value: name }, title(name))),
    );
  const groups = worlds.flatMap(({ dimension, kinds, biomes, possible }) => [
    group(
      `${title(dimension)} biomes`,
      biomes.filter(({ id }) => possible.includes(id)).map(({ name }) => name),
    ),
    withStructures &&
      group(
        `${title(dimension)} structures`,
        kinds.map(({ name }) => name).filter((name) => name !== "spawn"),
      ),
  ]);
  return h("select", { "aria-label": label }, groups);
}

/**
 * @param {World[]} worlds
 * @param {(clause: string) => void} add
 */
export function clauseForm(worlds, add) {
  const test = select("Test", Object.keys(TESTS), "has", arrange, (name) => TESTS[name]);
  const anchor = select("Of", Object.keys(ANCHORS), "origin", arrange, (name) => ANCHORS[name]);
  const [thing, biome, beside] = [
    things("Thing", worlds, true),
    things("Biome", worlds, false),
    things("Beside", worlds, false),
  ];
  const [least, share] = [number("At least", 1, { min: 1 }), number("Percent", 30, { min: 0, max: 100 })];
  const [radius, x, z] = [number("Within", 300, { min: 1 }), number("X", 0), number("Z", 0)];
  const [what, where] = [h("div", { class: "fields" }), h("div", { class: "fields" })];
  const isAboutThings = () => test.value === "has" || test.value === "no";
  const testField = field("Test", test);
  const placeFields = [field("Within, in blocks", radius), field("Of", anchor)];
  what.append(testField);
  where.append(...placeFields);

  // Only what follows each menu is replaced, so that the menu keeps the focus.
  function arrange() {
    [...what.children]
      .slice(1)
      .concat([...where.children].slice(2))
      .forEach((child) => child.remove());
    if (test.value === "has") what.append(field("At least", least));
    if (test.value === ">" || test.value === "<") what.append(field("Percent", share));
    what.append(isAboutThings() ? field("Biome or structure", thing) : field("Biome", biome));
    if (test.value === "borders") what.append(field("Beside", beside));
    if (anchor.value === "point") where.append(field("X", x), field("Z", z));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const subject = {
      has: least.valueAsNumber > 1 ? `${least.value} ${thing.value}` : thing.value,
      no: `no ${thing.value}`,
      borders: `${biome.value} borders ${beside.value}`,
    }[test.value];
    const of = { spawn: " of spawn", point: ` of ${x.value},${z.value}` }[anchor.value];
    add(`${subject ?? `${biome.value} covers ${test.value}${share.value}%`} within ${radius.value}${of ?? ""}`);
  }

  arrange();
  return h("form", { class: "clause-form", onsubmit }, what, where, h("button", {}, icon(ICONS.plus), "Add clause"));
}
