// The list of the nearest places of any kind, variant or biome.

import { get, isAbort, newestOnly, worldParams } from "../api.js";
import { h, patch } from "../dom.js";
import { blocksAway, count, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { problem } from "../notices.js";
import { variantsOf } from "./kinds.js";

/** @typedef {import("./markers.js").Marker} Marker */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {{ name: string, found: Marker[], radius: number | null, height: string | null }} Nearest */

const LISTED = 5;

/**
 * A kind's name, and that name with each variant that it can be narrowed to.
 * @param {import("../types.js").Kind} kind
 */
function phrases({ name, variants }) {
  const narrowed = variants.flatMap(({ name: key, values }) => {
    if (values === "flag") return [`${name}[${key}=true]`];
    return values.names?.map((value) => `${name}[${key}=${value}]`) ?? [`${name}[${key}=1]`];
  });
  return [name, ...narrowed];
}

/** @param {Nearest} answer */
function nothing({ name, radius, height }) {
  const level = { surface: " at the surface", ground: " at the ground" }[height ?? ""] ?? (height && ` at Y ${height}`);
  return `There is no ${title(name)}${level ?? ""} ${radius ? `within ${count(radius)} blocks` : "in this world"}.`;
}

/**
 * @param {import("./map.js").WorldMap} map
 * @param {(place: Marker) => void} visit
 */
export function nearestFinder(map, visit) {
  const label = "Nearest structure, biome or block";
  const input = h("input", {
    list: "kinds",
    placeholder: "Village, cherry grove…",
    "aria-label": label,
    required: true,
  });
  const [names, results] = [h("datalist", { id: "kinds" }), h("div", { class: "nearest", "aria-live": "polite" })];
  const nextSignal = newestOnly(map.signal);
  let world = map.world;

  function clear() {
    if (results.contains(document.activeElement)) input.focus();
    nextSignal();
    patch(results);
  }

  /**
   * @param {Marker[]} found
   * @param {number[]} from
   */
  function list(found, [fromX, fromZ]) {
    const rows = found.map((place) => {
      const variants = variantsOf(place).filter(([, value]) => !/^No\b/.test(value));
      const about = variants.map(([name, value]) => (value === "Yes" ? name : `${name}: ${value}`));
      return h(
        "button",
        { onclick: () => visit(place) },
        h("span", {}, `${place.x}, ${place.z}`),
        h("span", { class: "share" }, blocksAway(place.x - fromX, place.z - fromZ)),
        h("span", { class: "hint" }, [...about, ...(place.exact ? [] : ["Estimate"])].join(" · ")),
      );
    });
    return [h("p", { class: "hint" }, `${title(found[0].kind)}, from X ${fromX}, Z ${fromZ}`), ...rows];
  }

  /**
   * Goes to the nearest as soon as it is known, and then lists the next.
   * @param {string} kind
   */
  async function seek(kind) {
    const [signal, from] = [nextSignal(), [map.camera.x, map.camera.z].map(Math.floor)];
    const params = { ...worldParams(world), y: map.ground.y, kind, area: `${from},1,1` };
    const working = () =>
      h(
        "div",
        { class: "row" },
        h("progress", { "aria-label": `Searching for ${kind}` }),
        h("button", { class: "link", onclick: clear }, "Stop"),
      );
    input.value = kind;
    patch(results, h("p", { class: "hint" }, `Searching for ${title(kind)}…`), working());
    results.scrollIntoView({ block: "nearest" });
    try {
      /** @type {Nearest} */
      const first = await get("nearest", params, signal);
      if (first.found.length === 0) return patch(results, h("p", { class: "notice" }, nothing(first)));
      visit(first.found[0]);
      patch(results, list(first.found, from), working());
      patch(
        results,
        list(/** @type {Nearest} */ (await get("nearest", { ...params, count: LISTED }, signal)).found, from),
      );
    } catch (error) {
      if (!isAbort(error)) patch(results, problem(error));
    }
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    seek(input.value.trim());
  }

  const button = h("button", { "aria-label": "Find the nearest" }, icon(ICONS.search));
  const form = h("form", { class: "row", onsubmit }, input, names, button);
  return {
    element: h("section", {}, h("h2", { class: "eyebrow" }, "Nearest"), form, results),
    seek,
    /** Follows the map to another world. */
    show() {
      if (world === map.world && names.hasChildNodes()) return;
      clear();
      world = map.world;
      const biomes = world.biomes.filter(({ id }) => world.possible.includes(id)).map(({ name }) => name);
      const all = [...world.kinds.flatMap(phrases), ...biomes.sort()];
      patch(
        names,
        all.map((value) => h("option", { value })),
      );
    },
  };
}
