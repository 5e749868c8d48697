// The bar that all views share: where to go, and which world to show.

import { currentView, go, linkBack, param } from "./address.js";
import { h } from "./dom.js";
import { title } from "./format.js";
import { ICONS, icon } from "./icons.js";
import { field, gameSelect, iconButton, seedBox, select, toggle } from "./widgets.js";

/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").World} World */

export const VIEWS = [
  { name: "map", label: "Map", icon: ICONS.map },
  { name: "finder", label: "Finder", icon: ICONS.search },
  { name: "compare", label: "Compare", icon: ICONS.compare },
  { name: "climate", label: "Climate", icon: ICONS.sliders },
  { name: "neighbours", label: "Neighbours", icon: ICONS.neighbours },
  { name: "distances", label: "Distances", icon: ICONS.ruler },
];

/**
 * @param {Catalogue} catalogue
 * @param {World} world
 */
export function header(catalogue, world) {
  const typed = param("seed") ?? world.header.seed;
  const seed = seedBox("Seed", typed, catalogue.limits.seed, (text) => go({ seed: text, x: null, z: null, pin: null }));
  if (typed !== world.header.seed) seed.lastChild?.before(h("output", { title: "As a number" }, world.header.seed));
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
      ),
      options(catalogue, world),
      iconButton("Light or dark", ICONS.theme, switchTheme),
    ),
  ];
}

/** @param {(typeof VIEWS)[number]} view */
function tab(view) {
  // The view's state moves on after the link is made.
  const refresh = () => anchor.setAttribute("href", linkBack(view.name));
  const props = { href: linkBack(view.name), "aria-current": view.name === currentView() && "page" };
  const anchor = h("a", { ...props, onpointerdown: refresh, onclick: refresh }, icon(view.icon), view.label);
  return anchor;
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
      world.blocks
        ? flag("Floating islands", "floating-islands")
        : menu("Biome scale", "biome-scale", catalogue.biomeScales),
    ],
  );
}

export function restoreTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", next);
  restoreTheme();
}
