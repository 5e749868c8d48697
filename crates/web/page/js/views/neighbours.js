// The neighbour explorer: who borders whom.

import { go, param, remember } from "../address.js";
import { loadClimate } from "../climate/data.js";
import { method } from "../climate/method.js";
import { rangeBars } from "../climate/ranges.js";
import { fill, h, patch } from "../dom.js";
import { count, gameTitle, percent, rgb, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { pageHead, segmented, swatch } from "../widgets.js";

/** @typedef {import("../climate/data.js").Climate} Climate */
/** @typedef {import("../climate/data.js").Borders} Borders */

const DIMENSIONS = ["overworld", "nether", "end"];
const GROUPS = {
  plains: "Plains",
  woodlands: "Woodlands",
  mountains: "Mountains and hills",
  swamps: "Swamps",
  arid: "Sandy and arid",
  water: "Water",
  caves: "Caves",
};

/** @type {import("../types.js").Mount} */
export function mountNeighbours(root, catalogue) {
  const [notices, tabs, body] = [h("div"), h("div", { class: "tabs" }), h("div")];
  const head = pageHead(
    "Neighbour explorer",
    "Pick a biome to see what lies next to it in real worlds, and what else the rules allow.",
  );
  fill(root, h("div", { class: "page" }, head, notices, tabs, body));

  return async (world, moved) => {
    const climate = await loadClimate(catalogue, world, moved);
    const dimension = DIMENSIONS.find((name) => name === param("dimension")) ?? "overworld";
    patch(notices, climate.notices(dimension));
    patch(
      tabs,
      segmented("Dimension", DIMENSIONS, dimension, (name) => go({ dimension: name, biome: null })),
    );
    const table = await climate.neighbours(dimension, body);
    const show = () => patch(body, explorer(climate, dimension, table, pick), method(table, dimension));

    /** @param {string} name */
    function pick(name) {
      const card = /** @type {HTMLElement} */ (body.querySelector(".biome-card"));
      // The chip that was pressed there is about to go.
      if (card.contains(document.activeElement)) card.focus({ preventScroll: true });
      remember({ biome: name });
      show();
      card.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }

    show();
  };
}

/**
 * @param {Climate} climate
 * @param {string} dimension
 * @param {import("../climate/data.js").Neighbours} table
 * @param {(name: string) => void} pick
 */
function explorer(climate, dimension, { biomes }, pick) {
  const chosen = param("biome") ?? (dimension === "overworld" ? "plains" : biomes[0].biome);
  const borders = biomes.find((it) => it.biome === chosen);
  /** @param {string} name */
  const choice = (name) => Object.assign(chip(climate, name, pick), { ariaPressed: String(name === chosen) });
  /** @type {(label: string, members: { biome: string }[]) => HTMLElement[]} */
  const group = (label, members) => [
    h("h2", { class: "eyebrow" }, label),
    h(
      "div",
      { class: "chips" },
      members
        .map((it) => it.biome)
        .sort()
        .map(choice),
    ),
  ];
  const members = (/** @type {string} */ key) => climate.rules.biomes.filter((it) => it.group === key);
  const groups =
    dimension === "overworld"
      ? Object.entries(GROUPS).flatMap(([key, label]) => group(label, members(key)))
      : group(title(dimension), biomes);
  const lacking = `The ${title(dimension)} of ${gameTitle(climate.game)} has no ${title(chosen)}. Pick another biome.`;
  const about = borders ? describe(climate, dimension, borders, pick) : h("p", { class: "notice" }, lacking);
  const card = h("section", { class: "card biome-card", tabindex: -1 }, about);
  return h("div", { class: "explorer" }, h("div", { class: "groups" }, groups), card);
}

/**
 * @param {Climate} climate
 * @param {string} name
 * @param {(name: string) => void} pick
 * @param {import("../climate/data.js").Neighbour} [border]
 */
function chip(climate, name, pick, border) {
  const props = { "data-key": name, class: border?.contacts === 0 ? "chip dashed" : "chip", onclick: () => pick(name) };
  const share = border && border.contacts > 0 && h("span", { class: "share" }, percent(border.share));
  return h("button", props, swatch(climate.biome(name)), title(name), share);
}

/**
 * @param {Climate} climate
 * @param {string} dimension
 * @param {Borders} borders
 * @param {(name: string) => void} pick
 */
function describe(climate, dimension, { biome: name, cells, share, neighbours }, pick) {
  const biome = climate.biome(name);
  const rules = climate.rules.biomes.find((it) => it.biome === name);
  const isCave = rules?.group === "caves";
  const facts = [
    `id ${biome.id}`,
    rules && `${count(rules.leaves)} ${rules.leaves === 1 ? "leaf box" : "leaf boxes"}`,
    cells > 0 ? `${percent(share)} of sampled cells` : "in no sampled cell",
  ];
  const observed = neighbours.filter((it) => it.contacts > 0);
  const codeOnly = neighbours.filter((it) => it.contacts === 0);
  const caveNote = rules?.on_surface
    ? "A cave biome. It also leaks onto the surface map where weirdness is extreme, and these are its neighbours there."
    : "A cave biome. It never wins on the surface map, so it has no neighbours there. Use the map's height slider to see it.";
  /** @type {(heading: string, list: typeof neighbours) => HTMLElement[]} */
  const section = (heading, list) =>
    list.length === 0
      ? []
      : [
          h("h3", { class: "eyebrow" }, `${list.length} ${heading}`),
          h(
            "div",
            { class: "chips" },
            list.map((it) => chip(climate, it.biome, pick, it)),
          ),
        ];
  const onMap = climate.link("map", { dimension, highlight: name, nearest: name });
  const inFinder = climate.link("finder", { where: `${name} within ${dimension === "end" ? 1500 : 200}` });
  return [
    h(
      "div",
      { class: "biome-head", "--colour": rgb(biome.colour) },
      h("div", {}, h("h2", {}, title(name)), h("p", {}, facts.filter(Boolean).join(" · "))),
    ),
    isCave && h("p", { class: "notice" }, caveNote),
    rules && h("h3", { class: "eyebrow" }, "Its climate"),
    rules && rangeBars(rules.ranges.filter(({ channel }) => isCave || channel !== "depth")),
    ...section("observed, with their share of its border", observed),
    ...section("code-only: allowed, but never seen", codeOnly),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button primary", href: onMap }, icon(ICONS.map), "Open on map"),
      h("a", { class: "button", href: inFinder }, icon(ICONS.search), "Find seeds with it"),
    ),
  ];
}
