// The list of biomes, with their shares of the view. A click highlights one.

import { remember } from "../address.js";
import { fill, h } from "../dom.js";
import { percent, title } from "../format.js";
import { ICONS } from "../icons.js";
import { biomeLabel, iconButton } from "../widgets.js";

/** @typedef {import("../types.js").Biome} Biome */

/** @param {string} text */
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/**
 * Whether a biome has the id, or has had a name that holds the text.
 * @param {Biome} biome
 * @param {string} text
 */
export function answersTo({ id, name, aliases }, text) {
  return String(id) === text.trim() || [name, ...aliases].some((alias) => letters(alias).includes(letters(text)));
}

/**
 * @param {import("./map.js").WorldMap} map
 * @param {(biome: Biome) => unknown} goToNearest
 */
export function legend(map, goToNearest) {
  const { world, ground } = map;
  const search = h("input", {
    type: "search",
    placeholder: "Search biomes",
    "aria-label": "Search biomes",
    oninput: list,
  });
  const clear = h("button", { class: "link", onclick: () => highlight(() => ground.highlighted.clear()) }, "Show all");
  const rows = h("ul", { class: "legend" });
  let shares = new Float64Array(256);

  /** @param {() => unknown} change */
  function highlight(change) {
    change();
    remember({ highlight: [...ground.highlighted] });
    map.redraw();
    list();
  }

  /** @param {Biome} biome */
  function row(biome) {
    const { id, name } = biome;
    const onclick = () => highlight(() => ground.highlighted.delete(name) || ground.highlighted.add(name));
    const share = h("span", { class: "share" }, shares[id] > 0 && percent(shares[id]));
    return h(
      "li",
      { class: shares[id] === 0 && "absent" },
      h(
        "button",
        { id: `biome-${id}`, "aria-pressed": String(ground.highlighted.has(name)), onclick },
        biomeLabel(biome),
        share,
      ),
      iconButton(`Go to the nearest ${title(name)}`, ICONS.target, () => goToNearest(biome)),
    );
  }

  function list() {
    const isListed = (/** @type {Biome} */ { id }) => shares[id] > 0 || world.possible.includes(id);
    const found = world.biomes.filter((biome) => isListed(biome) && answersTo(biome, search.value));
    found.sort((a, b) => shares[b.id] - shares[a.id] || a.name.localeCompare(b.name));
    const focused = rows.contains(document.activeElement) && document.activeElement?.id;
    fill(rows, found.length > 0 ? found.map(row) : h("li", { class: "hint" }, "This world has no such biome."));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    clear.hidden = ground.highlighted.size === 0;
  }

  list();
  return {
    element: h("section", {}, h("h2", { class: "eyebrow" }, "Biomes in view", clear), search, rows),
    update() {
      const latest = ground.shares();
      if (latest.every((share, id) => share === shares[id])) return;
      shares = latest;
      list();
    },
  };
}
