// The climate rules and the sampled tables, for the three views that show them.

import { link } from "../address.js";
import { addressOf, get, isSite, parse, request } from "../api.js";
import { h, patch } from "../dom.js";
import { gameTitle, title } from "../format.js";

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
 * @property {string[]} estimated The dimensions whose rules no save confirms.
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

/** @typedef {{ table: Promise<unknown>, onProgress: (share: number) => void }} Measuring */

/** @type {Map<string, Measuring>} By address. A table is still measured while the user looks at another view. */
const tables = new Map();

/**
 * A server keeps its tables on disk, and for the static site the browser does.
 * @param {string} address
 * @param {(share: number) => void} onProgress
 */
async function measure(address, onProgress) {
  const name = `${new URL(".", location.href)} tables`;
  const kept = isSite ? await window.caches?.open(name).catch(() => undefined) : undefined;
  const known = await kept?.match(address);
  if (known) return known.json();
  const bytes = await request(address, { onProgress });
  kept?.put(address, new Response(bytes)).catch(() => {});
  return parse(bytes);
}

/**
 * Waits for a table, with a bar in `slot` if it has to be measured.
 * @template T
 * @param {string} name
 * @param {import("../address.js").Changes} params
 * @param {HTMLElement} slot
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
async function table(name, params, slot, signal) {
  const address = addressOf(`climate/${name}`, params);
  /** @param {number} value */
  function onProgress(value) {
    const heading = h("strong", {}, `Measuring ${name} in sample worlds…`);
    const note = h("span", { class: "hint" }, "This is done once for each game, and kept.");
    const bar = h("progress", { "aria-label": "Measuring", value });
    if (!signal.aborted) patch(slot, h("div", { class: "measuring card" }, heading, bar, note));
  }
  const started = tables.get(address)?.table ?? measure(address, (share) => tables.get(address)?.onProgress(share));
  tables.set(address, { table: started, onProgress });
  started.catch(() => tables.delete(address));
  const answer = await started;
  signal.throwIfAborted();
  return /** @type {T} */ (answer);
}

/**
 * The rules of the header's game, or of the newest if that is too old to have any.
 * @param {import("../types.js").Catalogue} catalogue
 * @param {import("../types.js").World} world
 * @param {AbortSignal} signal
 */
export async function loadClimate(catalogue, world, signal) {
  const game = world.climate ? world.game : catalogue.climateGame;
  const header = {
    game: game.name,
    type: world.climate && world.header.type === "large-biomes" ? "large-biomes" : "default",
  };
  /** @type {Rules} */
  const rules = await get("climate/rules", header, signal);
  const byName = new Map(rules.biomes.map((biome) => [biome.name, biome]));

  /**
   * Says so if the rules are not the header's, or are an estimate.
   * @param {string[]} dimensions
   */
  function notices(...dimensions) {
    const estimated = dimensions.filter((name) => rules.estimated.includes(name));
    const where = estimated.length < dimensions.length ? ` for the ${estimated.map(title).join(" and the ")}` : "";
    const texts = [
      !world.climate && `${gameTitle(world.game)} is older than these rules, so this view shows ${gameTitle(game)}.`,
      estimated.length > 0 && `No save confirms the rules of ${gameTitle(game)}${where}, so they are an estimate.`,
    ].filter(Boolean);
    return texts.length > 0 && h("p", { class: "notice" }, texts.join(" "));
  }

  return {
    ...rules,
    game,
    header,
    notices,
    /** @param {string} name */
    biome: (name) => /** @type {Biome} */ (byName.get(name)),
    /** @type {(view: string, changes: import("../address.js").Changes) => string} */
    link: (view, changes) => link(view, { ...header, ...changes }),
    /** @type {(dimension: string, slot: HTMLElement) => Promise<Neighbours>} */
    neighbours: (dimension, slot) => table("neighbours", { ...header, dimension }, slot, signal),
    /** @type {(slot: HTMLElement) => Promise<Distances>} */
    distances: (slot) => table("distances", header, slot, signal),
  };
}
