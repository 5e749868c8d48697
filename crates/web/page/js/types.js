// What the server sends, and what a view is given.

/** @typedef {Record<string, string>} Header The options that choose a world, as the address bar spells them. */
/** @typedef {{ name: string, edition: string, experimental: boolean }} Game */
/** @typedef {{ id: number, name: string, colour: number[], aliases: string[] }} Biome */

/**
 * @typedef {object} Catalogue
 * @property {Game[]} games
 * @property {Game} climateGame The game whose rules are shown when the header's has none.
 * @property {string[]} sizes
 * @property {string[]} platforms
 * @property {string[]} biomeScales
 * @property {Header} defaults What the server was started with.
 * @property {Header} stock What the command line takes when it is told nothing.
 * @property {string[]} flags Words that every command line needs.
 * @property {{ seed: number, save: number, hits: number }} limits
 */

/**
 * @typedef {object} Kind A kind of marker.
 * @property {string} name
 * @property {number} widest The side of the widest area that may be asked for, in blocks.
 */

/**
 * @typedef {object} World One dimension of one world.
 * @property {Header} header Its seed is a number, whatever was typed.
 * @property {Game} game
 * @property {string | null} seedNote
 * @property {string[]} singleBiomes The biomes that a single-biome world can have, if this is one.
 * @property {string[]} types
 * @property {string} dimension
 * @property {string[]} dimensions
 * @property {boolean} climate Whether the game has the rules of 1.18.
 * @property {boolean} caves Whether biomes vary with height.
 * @property {boolean} blocks
 * @property {boolean} land Whether it has the bare land of 1.18 and later, which is drawn at every scale.
 * @property {boolean} serverDiffers Whether the game's dedicated server makes another spawn area than its client.
 * @property {boolean} finite
 * @property {number[]} border West, north, east and south, in blocks.
 * @property {number[]} home The x and z at which a map starts.
 * @property {Biome[]} biomes
 * @property {number[]} possible The ids of the biomes that it can have.
 * @property {Kind[]} kinds
 */

/**
 * @typedef {object} Context
 * @property {Catalogue} catalogue
 * @property {World} world
 * @property {AbortSignal} signal Aborted when the view is left.
 */

/** @typedef {(root: HTMLElement, context: Context) => void | Promise<void>} Mount */

export {};
