// The climate playground, and how each dimension picks its biomes.

import { loadClimate } from "../climate/data.js";
import { endThresholds, netherPlane } from "../climate/pictures.js";
import { playground } from "../climate/playground.js";
import { rangeBars } from "../climate/ranges.js";
import { fill, h, patch } from "../dom.js";
import { count, fixed } from "../format.js";
import { report } from "../notices.js";
import { pageHead, stats } from "../widgets.js";

const OVERWORLD = `Five noises and the depth below the ground make a point in a space of six channels. The game lists boxes in
  that space, each with a biome, and takes the box nearest to the point. So two biomes can meet only where one small step
  of the noises leads from one's boxes to the other's.`;
const NETHER = `Only temperature and humidity count. Each biome is one point on their plane, and the nearest wins. Two of the
  five carry a penalty, as if they hovered above the plane, and so get less of it.`;
const END = `There is no climate. All within 1,024 blocks of the origin is The End. Beyond that, a noise scatters islands, and
  the height of the nearest decides. Bedrock itself stores only The End, so there the four are just labels.`;

/** @type {(name: string, rule: string, account: string, ...more: (Node | Node[])[]) => HTMLElement} */
const dimension = (name, rule, account, ...more) =>
  h("section", { class: "card" }, h("h3", {}, name, h("span", {}, rule)), h("p", {}, account), ...more);

/** @type {import("../types.js").Mount} */
export function mountClimate(root, catalogue, signal) {
  const [notices, headline, waiting, measured, nether, end] = [
    h("div"),
    h("div"),
    h("div"),
    h("div"),
    h("div"),
    h("div"),
  ];
  const sliders = playground(signal);
  const page = h(
    "div",
    { class: "page" },
    pageHead(
      "Climate playground",
      "Since 1.18, climate decides every biome. Move the point, and watch the game's own rule choose.",
    ),
    notices,
    headline,
    sliders.element,
    h("h2", {}, "How each dimension picks a biome"),
    h(
      "div",
      { class: "dimensions" },
      dimension("Overworld", "the nearest box", OVERWORLD, waiting, measured),
      dimension("Nether", "the nearest of five points", NETHER, nether),
      dimension("End", "the height of islands", END, end),
    ),
  );

  return async (world, moved) => {
    const climate = await loadClimate(catalogue, world, moved);
    const { surface_leaves, surface_biomes } = climate.rules;
    /** @type {[string, string][]} */
    const counts = [
      [count(surface_leaves), "boxes on the surface"],
      [count(surface_biomes), "surface biomes"],
    ];
    patch(notices, climate.notices("overworld", "nether", "end"));
    patch(headline, stats(counts));
    fill(measured);
    fill(nether, netherPlane(climate));
    fill(end, endThresholds(climate));
    sliders.show(climate).catch(report);
    if (!page.isConnected) fill(root, page);

    const { channels, cells, steps, sampling } = await climate.neighbours("overworld", waiting);
    fill(waiting);
    sliders.limit(channels);
    patch(headline, stats([...counts, [count(cells), "cells sampled"], [count(steps), "Monte-Carlo trials"]]));
    const largestSteps = channels.map(({ channel, largest_step }) =>
      h("tr", {}, h("td", { class: "capital" }, channel), h("td", { class: "figure" }, fixed(largest_step, 3))),
    );
    fill(
      measured,
      h("h4", { class: "eyebrow" }, `Readings in ${sampling.seeds} worlds`),
      rangeBars(channels),
      h("h4", { class: "eyebrow" }, "Largest change over 4 blocks"),
      h("table", {}, largestSteps),
    );
  };
}
