// What the generator sends, and what a view is given.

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
 * @property {Header} stock What the command line takes when it is told nothing.
 * @property {string[]} flags Words that every command line needs.
 * @property {{ seed: number, save: number, compare: number, hits: number, fileBytes: number }} limits
 */

/**
 * @typedef {object} Kind A kind of marker.
 * @property {string} name
 * @property {number} widest The side of the widest area that may be asked for, in blocks.
 * @property {boolean} isSlow Whether it is found only by making blocks.
 * @property {{ name: string, values: "flag" | { names?: string[] } }[]} variants
 */

/**
 * @typedef {object} Save
 * @property {string} name
 * @property {number[]} spawn
 * @property {string[]} notes
 * @property {number[][]} regions The x and z of each region of this dimension whose blocks can be read.
 */

/**
 * @typedef {object} World One dimension of one world.
 * @property {Header} header Its seed is a number, whatever was typed.
 * @property {Header} defaults What the server was started with, or what a dropped save has.
 * @property {import("./address.js").Changes["files"]} [files] The dropped files that it is made with, as the address lists them.
 * @property {Save | null} save The save that it is the world of.
 * @property {Game} game
 * @property {boolean} takesDataPacks
 * @property {boolean} hasBiomeScale
 * @property {string | null} seedNote
 * @property {string[]} singleBiomes The biomes that a single-biome world can have, if this is one.
 * @property {string[]} types
 * @property {string} dimension
 * @property {string[]} dimensions
 * @property {boolean} climate Whether the game has the rules of 1.18.
 * @property {boolean} caves Whether biomes vary with height.
 * @property {boolean} blocks Whether its land is made in chunks of numbered blocks, as up to 1.12 and on consoles.
 * @property {boolean} finishedChunks Whether it can be had as a save.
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
 * Shows a view's state from the address. It is called at each move, and its signal is aborted at the next.
 * @typedef {(world: World, moved: AbortSignal) => void | Promise<void>} Update
 */

/**
 * Sets a view up. The signal is aborted when the view is left.
 * @typedef {(root: HTMLElement, catalogue: Catalogue, signal: AbortSignal) => Update} Mount
 */

export {};
