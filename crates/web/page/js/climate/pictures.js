// The Nether's and the End's rules, as pictures.

import { h } from "../dom.js";
import { fixed, rgb, title } from "../format.js";
import { biomePicture } from "../map/ground.js";
import { biomeLabel } from "../widgets.js";

/** @typedef {import("./data.js").Climate} Climate */

/** The biome of each band of island height, from the top. Heights run from -100 to 80. */
const END_BANDS = [
  { biome: "end_highlands", top: 80, bottom: 40, rule: "above 40" },
  { biome: "end_midlands", top: 40, bottom: 0, rule: "0 to 40" },
  { biome: "end_barrens", top: 0, bottom: -20, rule: "−20 to 0" },
  { biome: "small_end_islands", top: -20, bottom: -100, rule: "below −20" },
];

/** @param {Climate} climate */
export function netherPlane({ nether, biomes, biome }) {
  const dots = nether.prototypes.map((it) => {
    const place = { "--x": `${(it.temperature + 1) * 50}%`, "--y": `${(1 - it.humidity) * 50}%` };
    return h(
      "span",
      { class: "prototype", ...place },
      title(it.biome).replace(/^Nether | (Forest|Valley|Deltas)$/, ""),
    );
  });
  const rows = nether.prototypes.map((it) => [
    h("td", {}, biomeLabel(biome(it.biome))),
    h("td", { class: "figure" }, `${fixed(it.temperature, 1)}, ${fixed(it.humidity, 1)}`),
    h("td", { class: "figure" }, it.penalty > 0 ? fixed(it.penalty, 3) : "none"),
  ]);
  const heads = [h("th", {}, "Biome"), h("th", { class: "figure" }, "Point"), h("th", { class: "figure" }, "Penalty")];
  return [
    h(
      "figure",
      { class: "plane", "aria-label": "The Nether's biomes by temperature and humidity" },
      biomePicture(nether.plane, biomes),
      dots,
      h("span", { class: "axis across" }, "temperature →"),
      h("span", { class: "axis up" }, "↑ humidity"),
    ),
    h(
      "table",
      {},
      [heads, ...rows].map((cells) => h("tr", {}, cells)),
    ),
  ];
}

/** @param {Climate} climate */
export function endThresholds({ biome }) {
  const bands = END_BANDS.map(({ biome: name, top, bottom }) =>
    h(
      "div",
      { class: "band", "--colour": rgb(biome(name).colour), "--height": top - bottom },
      h("span", {}, fixed(top, 0)),
    ),
  );
  const rows = END_BANDS.map(({ biome: name, rule }) =>
    h("tr", {}, h("td", {}, biomeLabel(biome(name))), h("td", { class: "figure" }, rule)),
  );
  return [
    h(
      "figure",
      { class: "island", "aria-label": "An island's heights, cut into the four biomes" },
      bands,
      h("div", { class: "sky" }),
    ),
    h("table", {}, h("tr", {}, h("th", {}, "Biome"), h("th", { class: "figure" }, "Island height")), rows),
  ];
}
