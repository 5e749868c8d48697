// A hit's card, with a thumbnail of the places that met the clauses.

import { link } from "../address.js";
import { addressOf, request, worldParams } from "../api.js";
import { fill, h } from "../dom.js";
import { clamp, percent, title } from "../format.js";
import { biomePicture } from "../map/ground.js";
import { badge, variantsOf } from "../map/kinds.js";
import { report } from "../notices.js";
import { copyButton } from "../widgets.js";

/** @typedef {import("./search.js").Met} Met */
/** @typedef {import("../types.js").World} World */

const CELLS = 192;
/** The most cells on the side of a thumbnail that shows a whole finite world. */
const MOST_CELLS = 340;
/** How many pixels of a hit's map the places may spread over. */
const MAP_PIXELS = 400;
const CELL_SIZES = [4, 16, 64, 256];

/** Thumbnails are fetched one after another, which leaves the generator free for the search. */
let queue = Promise.resolve();

/**
 * The smallest square within the world that shows the points with room around them.
 * @param {number[][]} points
 * @param {number[]} border
 */
function frameOf(points, border) {
  const ranges = [0, 1]
    .map((axis) => points.map((point) => point[axis]))
    .map((all) => [Math.min(...all), Math.max(...all)]);
  const needed = 1.2 * Math.max(...ranges.map(([first, last]) => last - first));
  const fitting = CELL_SIZES.find((size) => size * CELLS > needed) ?? 256;
  const isWhole = fitting * CELLS >= border[2] - border[0];
  const span = isWhole ? border[2] - border[0] : fitting * CELLS;
  const cell = isWhole ? (CELL_SIZES.find((size) => size * MOST_CELLS >= span) ?? 256) : fitting;
  const [west, north] = ranges.map(([first, last], axis) =>
    clamp(Math.round((first + last - span) / 2 / cell) * cell, border[axis], border[axis + 2] - span),
  );
  const [x, z] = ranges.map(([first, last]) => (first + last) >> 1);
  // Without a place, the map of a finite world shows all of it.
  const view = isWhole ? {} : { x, z, scale: 2 ** Math.ceil(Math.log2(Math.max(needed / MAP_PIXELS, 1))) };
  return { west, north, span, cell, view };
}

/** @param {Met} met */
function summary({ clause, dimension, found, share }) {
  const where = dimension === "overworld" ? "" : ` (${title(dimension)})`;
  const lines = found.flatMap((it) => [[title(it.kind) + where, `${it.x}, ${it.z}`], ...variantsOf(it)]);
  if (share !== undefined) lines.push([title(clause.split(" ")[0]) + where, percent(share)]);
  return lines.map(([name, value]) =>
    h("p", { class: "hint" }, h("span", {}, name), h("span", { class: "figure" }, value)),
  );
}

/**
 * @param {World[]} worlds One for each dimension.
 * @param {import("./search.js").Hit} hit
 * @param {AbortSignal} signal
 */
export function hitCard(worlds, { seed, exact, clauses }, signal) {
  const [{ dimension, center }] = clauses;
  const world = worlds.find((it) => it.dimension === dimension) ?? worlds[0];
  const found = clauses.filter((met) => met.dimension === dimension).flatMap((met) => met.found);
  const { west, north, span, cell, view } = frameOf([center, ...found.map(({ x, z }) => [x, z])], world.border);
  const isBiome = (/** @type {{ kind: string }} */ { kind }) => world.biomes.some((biome) => biome.name === kind);
  const isMarked = (/** @type {{ kind: string }} */ { kind }) => world.kinds.some(({ name }) => name === kind);
  const marks = found.map((thing) => {
    const at = { "--x": `${(100 * (thing.x - west)) / span}%`, "--y": `${(100 * (thing.z - north)) / span}%` };
    return h("span", { class: "spot", ...at }, isMarked(thing) && badge(thing.kind));
  });

  // A cave biome shows only at the height at which it was found.
  const y = found.find((thing) => thing.y !== undefined && isBiome(thing))?.y;
  const place = { ...worldParams(world), seed, y };
  const href = link("map", {
    ...place,
    ...view,
    pin: found.map(({ x, z, kind }) => `${x},${z},${title(kind)}`),
    show: [...new Set(found.filter(isMarked).map(({ kind }) => kind))].join() || null,
  });
  const picture = h("a", { class: "thumbnail", href, tabindex: -1, "aria-label": `Open ${seed} on the map` });
  const address = addressOf("thumbnail", { ...place, scale: cell, area: [west, north, span, span].join() });
  queue = queue
    .then(async () =>
      fill(picture, biomePicture(new Uint8Array(await request(address, { signal })), world.biomes), marks),
    )
    .catch(report);

  return h(
    "li",
    { class: "hit" },
    picture,
    h("div", { class: "card-head" }, h("a", { href }, h("strong", {}, seed)), copyButton("Copy the seed", seed)),
    clauses.flatMap(summary),
    !exact && h("span", { class: "estimate" }, "Estimate"),
  );
}
