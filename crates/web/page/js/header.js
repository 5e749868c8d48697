// The bar that all views share: where to go, and which world to show.

import { currentView, go, linkBack, param } from "./address.js";
import { h, source } from "./dom.js";
import { filesInUse, openFiles, removeFile } from "./files/dropping.js";
import { title } from "./format.js";
import { ICONS, icon } from "./icons.js";
import { recall, store } from "./stored.js";
import { VIEWS } from "./views/all.js";
import { field, gameSelect, iconButton, seedBox, select, toggle } from "./widgets.js";

/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").World} World */

/**
 * @param {Catalogue} catalogue
 * @param {World} world
 */
export function header(catalogue, world) {
  const typed = param("seed") ?? world.header.seed;
  const seed = seedBox("Seed", typed, catalogue.limits.seed, (text) => go({ seed: text, x: null, z: null, pin: null }));
  if (typed !== world.header.seed) seed.lastChild?.before(h("output", { title: "As a number" }, world.header.seed));
  const files = filesInUse().length;
  return [
    h("div", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Worldloom")),
    h("nav", { "aria-label": "Views" }, VIEWS.map(tab)),
    h(
      "div",
      { class: "world" },
      gameSelect("Game", catalogue.games, world.game, (game) => go({ game })),
      seed,
      h(
        "button",
        { class: "options-button", popovertarget: "options", "aria-label": "World options" },
        icon(ICONS.sliders),
        h("span", {}, title(world.header.type)),
        files > 0 && h("b", { class: "count", title: "Files in use" }, String(files)),
      ),
      options(catalogue, world),
      fileButton(catalogue),
    ),
  ];
}

/** @param {(typeof VIEWS)[number]} view */
function tab(view) {
  // The view's state moves on after the link is made.
  const refresh = (/** @type {Event} */ { currentTarget }) =>
    /** @type {Element} */ (currentTarget).setAttribute("href", linkBack(view.name));
  const props = { href: linkBack(view.name), "aria-current": view.name === currentView() && "page" };
  return h("a", { ...props, onpointerdown: refresh, onclick: refresh }, icon(view.icon), view.label);
}

/** @param {Catalogue} catalogue */
function fileButton(catalogue) {
  const label = "Open a save, a pack or a jar";
  /** @param {Event} event */
  function onchange(event) {
    openFiles(source(event).files ?? [], catalogue);
    source(event).value = "";
  }
  const input = h("input", { type: "file", multiple: true, "aria-label": label, onchange });
  return h("label", { class: "button icon-button file-button", title: label }, icon(ICONS.folder), input);
}

/**
 * @param {Catalogue} catalogue
 * @param {World} world
 */
function options(catalogue, world) {
  /** @type {(label: string, name: string, values: string[]) => HTMLElement} */
  const menu = (label, name, values) =>
    field(
      label,
      select(label, values, world.header[name], (value) => go({ [name]: value })),
    );
  /** @type {(label: string, name: string) => HTMLElement} */
  const flag = (label, name) => toggle(label, world.header[name] === "true", (on) => go({ [name]: String(on) }));
  const files = filesInUse().map(({ id, name, kind }) =>
    h(
      "div",
      { class: "card-head file" },
      h("span", {}, name, h("span", { class: "hint" }, ` ${kind?.replace("-", " ")}`)),
      iconButton(`Remove ${name}`, ICONS.close, () => removeFile(id)),
    ),
  );
  return h(
    "div",
    { id: "options", class: "options card", popover: true },
    menu("World type", "type", world.types),
    world.header.type === "single-biome" && menu("Biome", "single-biome", world.singleBiomes),
    flag("Generate structures", "structures"),
    world.serverDiffers && flag("Dedicated server's spawn area", "server"),
    world.game.edition === "console" && [
      h("h2", { class: "eyebrow" }, "Console"),
      menu("World size", "size", catalogue.sizes),
      menu("Platform", "platform", catalogue.platforms),
      world.hasBiomeScale
        ? menu("Biome scale", "biome-scale", catalogue.biomeScales)
        : flag("Floating islands", "floating-islands"),
    ],
    h("h2", { class: "eyebrow" }, "Files"),
    files.length > 0
      ? files
      : h("p", { class: "hint" }, "Drop a level.dat, a zipped save, a console's file, a pack or a jar on the page."),
    h("h2", { class: "eyebrow" }, "Page"),
    toggle("Dark", (recall("localStorage", "theme") ?? systemTheme()) === "dark", setTheme),
  );
}

const systemTheme = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function restoreTheme() {
  document.documentElement.style.colorScheme = recall("localStorage", "theme") ?? "";
}

/** @param {boolean} isDark */
function setTheme(isDark) {
  const theme = isDark ? "dark" : "light";
  store("localStorage", "theme", theme === systemTheme() ? undefined : theme);
  document.documentElement.style.colorScheme = theme;
}
