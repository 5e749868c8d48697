// The list of biomes, with their shares of the view. A click highlights one.

import { h, patch } from "../dom.js";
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
function answersTo({ id, name, aliases }, text) {
  return String(id) === text.trim() || [name, ...aliases].some((alias) => letters(alias).includes(letters(text)));
}

/**
 * @param {import("./map.js").WorldMap} map
 * @param {import("./layers.js").Choose} choose
 * @param {(name: string) => unknown} seek Lists the nearest patches of a biome.
 */
export function legend(map, choose, seek) {
  const label = "Search biomes";
  const search = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: show });
  const clear = h(
    "button",
    { class: "link", onclick: () => (choose({ highlight: null }), search.focus()) },
    "Show all",
  );
  const rows = h("ul", { class: "legend", onpointerleave: show });
  let shares = new Float64Array(256);
  /** The shares that the rows are ordered by. They hold still under the pointer and the focus. */
  let ranks = shares;

  /** @param {Biome} biome */
  function row(biome) {
    const { id, name } = biome;
    const highlighted = [...map.ground.highlighted];
    const isOn = highlighted.includes(name);
    const onclick = () =>
      choose({ highlight: isOn ? highlighted.filter((it) => it !== name) : [...highlighted, name] });
    const share = h("span", { class: "share" }, shares[id] > 0 && percent(shares[id]));
    return h(
      "li",
      { "data-key": id, class: shares[id] === 0 && "absent" },
      h("button", { "aria-pressed": String(isOn), onclick }, biomeLabel(biome), share),
      iconButton(`Go to the nearest ${title(name)}`, ICONS.target, () => seek(name)),
    );
  }

  function show() {
    const { world, ground } = map;
    const isHeld = rows.querySelector(":focus-visible") || (matchMedia("(hover)").matches && rows.matches(":hover"));
    if (!isHeld) ranks = shares;
    const isListed = (/** @type {Biome} */ { id }) => shares[id] > 0 || world.possible.includes(id);
    const found = world.biomes.filter((biome) => isListed(biome) && answersTo(biome, search.value));
    found.sort((a, b) => ranks[b.id] - ranks[a.id] || a.name.localeCompare(b.name));
    patch(rows, found.length > 0 ? found.map(row) : h("li", { class: "hint" }, "This world has no such biome."));
    clear.hidden = ground.highlighted.size === 0;
  }

  map.addEventListener("rest", () => {
    const latest = map.ground.shares();
    if (latest.every((share, id) => share === shares[id])) return;
    shares = latest;
    show();
  });
  return { element: h("section", {}, h("h2", { class: "eyebrow" }, "Biomes in view", clear), search, rows), show };
}
