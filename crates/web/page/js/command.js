// The command lines that ask the same questions as the page.

import { filesInUse } from "./files/dropping.js";

/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").World} World */

/** @param {string} word As a POSIX shell takes it, whatever it holds. */
const quoted = (word) => (/^[\w.,:/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/**
 * The options of a world, but for its game and its seed.
 * @param {Catalogue} catalogue
 * @param {World} world
 */
function worldFlags({ stock, flags }, { header, defaults, takesDataPacks }) {
  const options = Object.entries(header).flatMap(([name, value]) => {
    if (name === "structures") return value === "false" ? ["--no-structures"] : [];
    if (name === "floating-islands" || name === "server") return value === "true" ? [`--${name}`] : [];
    const goesUnsaid = name === "seed" || name === "game" || (value === stock[name] && value === defaults[name]);
    return goesUnsaid ? [] : [name === "single-biome" ? "--biome" : `--${name}`, value];
  });
  const files = filesInUse().filter(({ kind }) => kind !== "save" && (kind !== "data-pack" || takesDataPacks));
  return [...options, ...flags, ...files.flatMap(({ kind, name }) => [`--${kind}`, name])];
}

/** @param {(string | string[] | false)[]} words */
const line = (...words) => ["worldloom", ...words.flatMap((word) => word || [])].map(quoted).join(" ");

/**
 * @param {Catalogue} catalogue
 * @param {World} world
 * @param {import("./finder/search.js").Question} question
 * @param {string} key Fixes the order of random seeds.
 */
export const findCommand = (catalogue, world, { lines, seeds, anyOrder, limit, exactOnly }, key) =>
  line(
    ["find", "--game", world.game.name],
    worldFlags(catalogue, world),
    anyOrder ? "--any" : seeds ? ["--seeds", seeds] : ["--random", "--key", key],
    ["--limit", String(limit)],
    exactOnly && "--exact-only",
    clausesOf(lines).flatMap((clause) => ["--where", clause]),
  );

/** @param {string[]} lines */
export const clausesOf = (lines) => lines.map((text) => text.replace(/(^|\s)#.*/, "").trim()).filter(Boolean);

/**
 * @param {Catalogue} catalogue
 * @param {World[]} worlds
 * @param {number[]} area
 * @param {number | string | undefined} y
 */
export const compareCommand = (catalogue, worlds, area, y) =>
  line(
    "compare",
    worlds.map(({ header, game }) => `${header.seed}@${game.name}`),
    worldFlags(catalogue, worlds[0]),
    worlds[0].dimension !== "overworld" && ["--dimension", worlds[0].dimension],
    y !== undefined && ["--y", String(y)],
    ["--area", area.join()],
  );
