// How the sampled figures were measured.

import { h } from "../dom.js";
import { count } from "../format.js";

/** @param {import("./data.js").Sampling} sampling */
const sample = ({ seeds, radius }) => `${seeds} worlds, each out to ±${count(radius)} blocks`;

/**
 * @param {import("./data.js").Neighbours} neighbours
 * @param {string} dimension
 * @param {import("./data.js").Distances} [distances]
 */
export function method({ sampling, cells, steps }, dimension, distances) {
  const byRules = {
    overworld: `${count(steps)} Monte-Carlo trials. Each picks a random climate within the measured ranges and moves it by
      a step that the noises really took over 4 blocks. A pair counts if the biome changes from one to the other.`,
    nether: `The plane of temperature and humidity was walked in ${count(steps)} steps of 0.001, over the measured ranges.`,
  }[dimension];
  const notes = [
    distances && [
      "Distances",
      `Every 4×4 cell of ${sample(distances.sampling)}, was read: ${count(distances.cells)} cells. Two biomes touch if their
      cells share a side or a corner; otherwise the figure is the blocks in between. It is the closest that they came in
      this sample, and another seed may do better.`,
    ],
    [
      "Observed neighbours",
      `The surface of ${sample(sampling)}, was read every ${dimension === "overworld" ? 4 : 8} blocks: ${count(cells)} cells.
      ${dimension === "overworld" ? "Distances come from the same cells." : ""} A neighbour's share is its part of all the
      places where the biome meets another.`,
    ],
    byRules && ["Code-only neighbours", byRules],
    distances && [
      "Gaps",
      "These need no sample. They come from the two biomes' nearest boxes, and name the channel that parts them most.",
    ],
  ].flatMap((note) => (note ? [h("div", {}, h("dt", {}, note[0]), h("dd", {}, note[1]))] : []));
  return h("section", { class: "method" }, h("h2", {}, "How this was measured"), h("dl", {}, notes));
}
