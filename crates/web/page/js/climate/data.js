// The climate rules and the sampled tables, for the three views that show them.

import { link } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { gameTitle } from "../format.js";

/** @typedef {import("../types.js").Biome} Biome */
/** @typedef {{ channel: string, min: number, max: number }} Range */
/** @typedef {{ seeds: number, radius: number }} Sampling */
/** @typedef {{ biome: string, group: string, on_surface: boolean, leaves: number, ranges: Range[] }} BiomeRules */
/** @typedef {{ biome: string, temperature: number, humidity: number, penalty: number }} Prototype */
/** @typedef {{ biome: string, contacts: number, share: number, crossings: number }} Neighbour */
/** @typedef {{ biome: string, cells: number, share: number, neighbours: Neighbour[] }} Borders */

/**
 * @typedef {object} Rules
 * @property {{ boxes: number, surface_leaves: number, surface_biomes: number, biomes: BiomeRules[] }} rules
 * @property {Biome[]} biomes
 * @property {{ biome: string, point: number[], leak: boolean }[]} presets
 * @property {{ prototypes: Prototype[], plane: number[] }} nether
 */

/**
 * @typedef {object} Neighbours
 * @property {Sampling} sampling
 * @property {number} cells
 * @property {number} steps
 * @property {(Range & { largest_step: number })[]} channels
 * @property {Borders[]} biomes
 */

/**
 * @typedef {object} Pair
 * @property {string} a
 * @property {string} b
 * @property {{ cells: number, blocks: number, seed: string, a: number[], b: number[] } | null} closest
 * @property {{ channel: string, gap: number, distance: number } | null} separation
 */

/** @typedef {{ sampling: Sampling, cells: number, pairs: Pair[] }} Distances */
/** @typedef {Awaited<ReturnType<typeof loadClimate>>} Climate */

const POLL_MILLISECONDS = 200;

/**
 * The rules of the header's game, or of the newest if that is too old to have any.
 * @param {import("../types.js").Context} context
 */
export async function loadClimate({ catalogue, world, signal }) {
  const game = world.climate ? world.game : catalogue.climateGame;
  const header = {
    game: game.name,
    type: world.climate && world.header.type === "large-biomes" ? "large-biomes" : "default",
  };
  /** @type {Rules} */
  const rules = await get("climate/rules", header, signal);
  const byName = new Map(rules.biomes.map((biome) => [biome.name, biome]));

  /**
   * Waits for a table, with a bar in `slot` while it is being measured.
   * @template T
   * @param {string} name
   * @param {string} dimension
   * @param {HTMLElement} slot
   * @returns {Promise<T>}
   */
  async function table(name, dimension, slot) {
    const bar = h("progress", { "aria-label": "Measuring" });
    const note = h("span", { class: "hint" }, "This is done once for each game, and kept.");
    const box = h(
      "div",
      { class: "measuring card" },
      h("strong", {}, `Measuring ${name} in sample worlds…`),
      bar,
      note,
    );
    for (;;) {
      /** @type {{ table?: T, progress: number }} */
      const answer = await get(`climate/${name}`, { ...header, dimension }, signal);
      if (answer.table) {
        box.remove();
        return answer.table;
      }
      if (!box.isConnected) fill(slot, box);
      bar.value = answer.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
  }

  return {
    ...rules,
    header,
    /** Says so if the rules are not the header's. */
    notice:
      !world.climate &&
      h(
        "p",
        { class: "notice" },
        `${gameTitle(world.game)} is older than these rules, so this view shows ${gameTitle(game)}.`,
      ),
    /** @param {string} name */
    biome: (name) => /** @type {Biome} */ (byName.get(name)),
    /** @type {(view: string, changes: import("../address.js").Changes) => string} */
    link: (view, changes) => link(view, { ...header, ...changes }),
    /** @type {(dimension: string, slot: HTMLElement) => Promise<Neighbours>} */
    neighbours: (dimension, slot) => table("neighbours", dimension, slot),
    /** @type {(slot: HTMLElement) => Promise<Distances>} */
    distances: (slot) => table("distances", "overworld", slot),
  };
}
