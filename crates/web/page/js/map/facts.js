// What a card asks the generator once it is open, since tiles leave it out.

import { addressOf, get, request, worldParams } from "../api.js";

/** @typedef {import("./markers.js").Marker} Marker */
/** @typedef {import("../types.js").World} World */
/** @typedef {{ y: number, exact: boolean, block?: string, fluid?: string, depth?: number }} Column */

/**
 * @typedef {object} Facts
 * @property {boolean} isPending
 * @property {Marker} [full] The marker with all its variants.
 * @property {Marker["pieces"]} [pieces]
 * @property {Marker[]} [chests]
 * @property {string} [lootProblem] Why the chests are not known.
 * @property {import("../types.js").Biome} [biome] That of the very block.
 * @property {Column} [column]
 */

/** How far a dungeon's chests lie from its spawner, at most. */
const DUNGEON_REACH = 4;

/**
 * @param {import("./map.js").WorldMap} map
 * @param {Marker} marker
 * @param {Facts} facts Filled in as answers come.
 * @param {() => void} onNews
 * @param {AbortSignal} signal
 */
export async function learn({ world, ground }, marker, facts, onNews, signal) {
  const { kind, x, z } = marker;
  const block = { ...worldParams(world), area: `${x},${z},1,1` };
  if (kind === "ground" || kind === "pin") {
    const [id] = new Uint8Array(await request(addressOf("biomes", { ...block, scale: 1, y: ground.y }), { signal }));
    facts.biome = world.biomes.find((biome) => biome.id === id);
    onNews();
    if (world.land || world.blocks) facts.column = await get("ground", block, signal);
    return;
  }
  if (world.kinds.some((it) => it.name === kind && !it.isSlow)) {
    // A place is found by the chunk that it starts in, which it may lie outside.
    const area = marker.chunk ? `${marker.chunk[0] * 16},${marker.chunk[1] * 16},16,16` : block.area;
    /** @type {Marker[]} */
    const found = await get("markers", { ...block, area, kinds: kind, details: "true" }, signal);
    facts.full = found.find((it) => it.x === x && it.z === z);
    facts.pieces = facts.full?.pieces;
    onNews();
  }
  facts.chests = await chestsOf(world, { ...marker, pieces: facts.pieces }, signal).catch((error) => {
    signal.throwIfAborted();
    facts.lootProblem = error.message;
    return undefined;
  });
}

/**
 * The chests of a dungeon, or those within a structure's pieces.
 * @param {World} world
 * @param {Marker} marker
 * @param {AbortSignal} signal
 */
async function chestsOf(world, { kind, x, y = 0, z, pieces = [], landmark }, signal) {
  const widest = world.kinds.find((it) => it.name === "chest")?.widest;
  const room = [x - DUNGEON_REACH, y - 1, z - DUNGEON_REACH, x + DUNGEON_REACH, y + 1, z + DUNGEON_REACH];
  const boxes = kind === "dungeon" || kind === "spawner" ? [room] : pieces.map((piece) => piece.box);
  if (!widest || boxes.length === 0) return undefined;
  const [west, north] = [0, 2].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [east, south] = [3, 5].map((axis) => Math.max(...boxes.map((box) => box[axis])));
  const area = [west, north, Math.min(east - west + 1, widest), Math.min(south - north + 1, widest)].join();
  /** @type {Marker[]} */
  const chests = await get("markers", { ...worldParams(world), kinds: "chest", area }, signal);
  // Before 1.18 a piece above the ground is laid out before it is moved there, so its height tells nothing.
  const hasHeight = Boolean(landmark) || boxes[0] === room || world.land;
  /** @type {(chest: Marker, box: number[]) => boolean} */
  const isIn = ({ x, y = 0, z, cart }, [west, bottom, north, east, top, south]) =>
    x >= west && x <= east && z >= north && z <= south && (hasHeight ? y >= bottom && y <= top : !cart);
  return chests.filter((chest) => boxes.some((box) => isIn(chest, box)));
}
