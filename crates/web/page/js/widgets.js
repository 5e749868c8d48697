// The controls that several views share.

import { h, source } from "./dom.js";
import { gameTitle, rgb, title } from "./format.js";
import { ICONS, icon } from "./icons.js";
import { toast } from "./notices.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./types.js").Biome} Biome */
/** @typedef {import("./types.js").Game} Game */

/**
 * @param {string} label
 * @param {string} path
 * @param {() => unknown} onclick
 */
export function iconButton(label, path, onclick) {
  return h("button", { type: "button", class: "icon-button", title: label, "aria-label": label, onclick }, icon(path));
}

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) =>
  h("label", { class: "field", "data-key": label }, h("span", {}, label), control);

/**
 * @param {string} label
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => void} choose
 * @param {(name: string) => string} spell
 */
export function select(label, names, chosen, choose, spell = title) {
  const options = names.map((name) => h("option", { value: name, selected: name === chosen }, spell(name)));
  return h("select", { "aria-label": label, onchange: (event) => choose(source(event).value) }, options);
}

/**
 * A row of buttons, of which one is down.
 * @param {string} label
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => void} choose
 */
export function segmented(label, names, chosen, choose) {
  const segments = names.map((name) => {
    const radio = h("input", { type: "radio", name: label, checked: name === chosen, onchange: () => choose(name) });
    return h("label", { "data-key": name }, radio, title(name));
  });
  return h("div", { class: "segmented", role: "radiogroup", "aria-label": label }, segments);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 * @param {string | false} [note]
 */
export function toggle(label, checked, change, note) {
  const onchange = (/** @type {Event} */ event) => change(source(event).checked);
  const box = h("input", { type: "checkbox", role: "switch", "aria-label": label, checked, onchange });
  return h("label", { class: "toggle", "data-key": label }, label, note && h("span", { class: "hint" }, note), box);
}

/**
 * @param {string} label
 * @param {Game[]} games
 * @param {Game} chosen
 * @param {(name: string) => void} choose
 */
export function gameSelect(label, games, chosen, choose) {
  const all = games.some((game) => game.name === chosen.name) ? games : [...games, chosen];
  const option = (/** @type {Game} */ game) =>
    h("option", { value: game.name, selected: game.name === chosen.name }, gameTitle(game));
  const groups = [...new Set(all.map((game) => game.edition))].map((edition) =>
    h("optgroup", { label: edition.toUpperCase() }, all.filter((game) => game.edition === edition).map(option)),
  );
  return h("select", { class: "game", "aria-label": label, onchange: (event) => choose(source(event).value) }, groups);
}

export const randomSeed = () => String(crypto.getRandomValues(new BigInt64Array(1))[0]);

/**
 * A seed box. As in the game, an empty one picks a seed at random.
 * @param {string} label
 * @param {string} value
 * @param {number} maxlength
 * @param {(text: string) => void} choose
 */
export function seedBox(label, value, maxlength, choose) {
  const onchange = (/** @type {Event} */ event) =>
    choose(source(event).value.trim() ? source(event).value : randomSeed());
  const plain = { spellcheck: "false", autocomplete: "off", autocapitalize: "off" };
  const input = h("input", { "aria-label": label, value, maxlength, onchange, ...plain });
  const dice = iconButton(`Random ${label.toLowerCase()}`, ICONS.dice, () => choose(randomSeed()));
  return h("div", { class: "seed-box" }, h("span", { "aria-hidden": "true" }, "Seed"), input, dice);
}

/** @param {Biome} biome */
export const swatch = (biome) => h("span", { class: "swatch", "--colour": rgb(biome.colour) });

/** @param {Biome} biome */
export const biomeLabel = (biome) => h("span", { class: "biome" }, swatch(biome), h("span", {}, title(biome.name)));

/**
 * @param {string} label
 * @param {string} text
 */
export const copyButton = (label, text) =>
  iconButton(label, ICONS.copy, () => navigator.clipboard.writeText(text).then(() => toast("Copied")));

/** @param {string} command */
export const copyable = (command) =>
  h("div", { class: "copyable" }, h("code", {}, command), copyButton("Copy the command", command));

/**
 * Opens a dialog, which gives the focus back when it closes.
 * @param {string} heading
 * @param {Child[]} contents
 */
export function openDialog(heading, ...contents) {
  const props = { class: "card", "aria-label": heading, onclose: () => dialog.remove() };
  const dialog = h("dialog", props, h("h2", {}, heading), contents);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} heading
 * @param {Child[]} lede
 */
export const pageHead = (heading, ...lede) => h("div", { class: "page-head" }, h("h1", {}, heading), h("p", {}, lede));

/** @param {[string, string][]} figures Each a number, and what it counts. */
export function stats(figures) {
  const items = figures.map(([value, label]) => h("li", {}, h("strong", {}, value), " ", label));
  return h("ul", { class: "stats" }, items);
}
