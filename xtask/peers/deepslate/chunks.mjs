// Chunks with their surface from deepslate, behind Worldloom's command line. It prints each chunk's position.
//
//     node chunks.mjs --jar FILE --seed N --area X,Z,W,D
//
// deepslate does less than the game: it has no ore veins, and gives one biome's surface to one row of each chunk.

import { readFileSync } from "node:fs";
import { argv } from "node:process";

import {
  Chunk,
  ChunkPos,
  FixedBiomeSource,
  Identifier,
  NoiseChunkGenerator,
  RandomState,
  WorldgenRegistries,
} from "deepslate";
import { strFromU8, unzipSync } from "fflate";

/**
 * The word after an option.
 * @param {string} name
 * @returns {string}
 */
function option(name) {
  return argv[argv.indexOf(name) + 1];
}

/**
 * Adds the jar's entries to a registry. Each is parsed when it is first used, since they name one another.
 * @param {import("deepslate").Registry<unknown>} registry
 * @param {Uint8Array} jar
 */
function load(registry, jar) {
  const folder = `data/minecraft/${registry.key.path}/`;
  const files = unzipSync(jar, { filter: ({ name }) => name.startsWith(folder) && name.endsWith(".json") });
  for (const [path, bytes] of Object.entries(files)) {
    const id = Identifier.create(path.slice(folder.length, -".json".length));
    registry.register(id, () => registry.parse(JSON.parse(strFromU8(bytes))));
  }
}

const jar = readFileSync(option("--jar"));
load(WorldgenRegistries.NOISE, jar);
load(WorldgenRegistries.DENSITY_FUNCTION, jar);
load(WorldgenRegistries.NOISE_SETTINGS, jar);

const settings = WorldgenRegistries.NOISE_SETTINGS.getOrThrow(Identifier.create("overworld"));
const generator = new NoiseChunkGenerator(new FixedBiomeSource(Identifier.create("plains")), settings);
const state = new RandomState(settings, BigInt(option("--seed")));
const [west, north, width, depth] = option("--area").split(",").map(Number);
for (let z = north; z < north + depth; z += 16) {
  for (let x = west; x < west + width; x += 16) {
    const chunk = new Chunk(settings.noise.minY, settings.noise.height, ChunkPos.create(x >> 4, z >> 4));
    generator.fill(state, chunk);
    generator.buildSurface(state, chunk);
    console.log(chunk.pos.join(","));
  }
}
