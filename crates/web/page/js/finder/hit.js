// A hit's card, with a thumbnail of the places that met the clauses.

import { link } from "../address.js";
import { apiUrl, request } from "../api.js";
import { fill, h } from "../dom.js";
import { percent, title } from "../format.js";
import { biomePicture } from "../map/ground.js";
import { badge } from "../map/kinds.js";
import { report } from "../notices.js";
import { copyButton } from "../widgets.js";

/** @typedef {import("./search.js").Met} Met */

const CELLS = 192;

/** Thumbnails are fetched one after another, which leaves the browser's connections free. */
let queue = Promise.resolve();

/**
 * The smallest square that shows the points with room around them.
 * @param {number[][]} points
 */
function frameOf(points) {
  const [[west, east], [north, south]] = [0, 1].map((axis) => {
    const all = points.map((point) => point[axis]);
    return [Math.min(...all), Math.max(...all)];
  });
  const cell = [4, 16, 64].find((size) => size * CELLS > 1.2 * Math.max(east - west, south - north)) ?? 256;
  const middle = (/** @type {number} */ sum) => Math.round(sum / 2 / cell) * cell;
  return { x: middle(west + east), z: middle(north + south), cell, span: cell * CELLS };
}

/** @param {Met} met */
function summary({ clause, found, share }) {
  const lines = found.slice(0, 3).map(({ kind, x, z }) => [title(kind), `${x}, ${z}`]);
  if (share !== undefined) lines.push([title(clause.split(" ")[0]), percent(share)]);
  return lines.map(([name, value]) =>
    h("p", { class: "hint" }, h("span", {}, name), h("span", { class: "figure" }, value)),
  );
}

/**
 * @param {import("../types.js").World} world
 * @param {import("./search.js").Hit} hit
 * @param {AbortSignal} signal
 */
export function hitCard(world, { seed, exact, clauses }, signal) {
  const [{ dimension, center }] = clauses;
  const found = clauses.filter((met) => met.dimension === dimension).flatMap((met) => met.found);
  const points = found.map((thing) => [thing.x, thing.z]);
  const { x, z, cell, span } = frameOf([center, ...points]);
  const isBiome = (/** @type {{ kind: string }} */ { kind }) => world.biomes.some((biome) => biome.name === kind);
  const marks = found.map((thing) => {
    const at = { "--x": `${50 + (100 * (thing.x - x)) / span}%`, "--y": `${50 + (100 * (thing.z - z)) / span}%` };

    return h("span", { class: "spot", ...at }, !isBiome(thing) && badge(thing.kind));
  });

  // A cave biome shows only at the height at which it was found.
  const y = found.find((thing) => thing.y !== undefined && isBiome(thing))?.y;
  const place = { ...world.header, seed, dimension, y };
  const href = link("map", { ...place, x, z, scale: cell / 2, pin: points.map(String) });
  const picture = h("a", { class: "thumbnail", href, "aria-label": `Open ${seed} on the map` });
  const url = apiUrl("thumbnail", { ...place, scale: cell, area: [x - span / 2, z - span / 2, span, span].join() });
  queue = queue
    .then(async () => {
      const ids = new Uint8Array(await (await request(url, { signal })).arrayBuffer());
      fill(picture, biomePicture(ids, world.biomes), marks);
    })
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
