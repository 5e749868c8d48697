// Reads a place from what a player types or pastes.

/** @typedef {{ x: number, z: number, dimension?: string }} Place */

/** A number, or with `~` a distance from where the map is. */
const COORDINATE = /^(~|~?[+-]?(\d+\.?\d*|\.\d+))$/;
/** @type {Record<string, string>} */
const DIMENSIONS = { overworld: "overworld", the_nether: "nether", nether: "nether", the_end: "end" };
const HIGHEST = 320;

/**
 * The x, y and z of a command that teleports. A player's name comes before them, and angles may follow.
 * @param {string} rest What follows `tp`.
 */
function ofCommand(rest) {
  const words = rest.replace(/\[.*\]/, "").split(/\s+/);
  const first = words.findIndex((word) => COORDINATE.test(word));
  const numbers = words.slice(first, first + 3);
  return first >= 0 && numbers.length === 3 && numbers.every((word) => COORDINATE.test(word)) ? numbers : [];
}

/**
 * The numbers of a list, of the debug screen, or of the game's answer to `/locate`.
 * @param {string} text
 */
function ofList(text) {
  const bare = text.replace(/\([^)]*blocks? away\)/i, "").replace("(y?)", "~");
  const list = (bare.match(/\[([\d\s,.~+-]+)\][^[]*$/)?.[1] ?? bare).trim();
  // A comma groups thousands only where something else parts the coordinates.
  const hasSpaces = /[\d~][,;]?\s.*\d/.test(list);
  const plain = hasSpaces ? list.replace(/(?<![\d.])\d{1,3}(,\d{3})+(?!\d)/g, (it) => it.replaceAll(",", "")) : list;
  const labelled = ["x", "z"].map(
    (axis) => plain.match(new RegExp(`\\b${axis}\\s*[:=]?\\s*([~+-]*[\\d.]+)`, "i"))?.[1],
  );
  if (labelled[0] && labelled[1]) return [labelled[0], labelled[1]];
  const numbers = plain.split(/[\s,;:/()]+/).filter((word) => COORDINATE.test(word) || word.startsWith("^"));
  // "1,500,300" is no x, y and z, and may be either of two places.
  return !hasSpaces && numbers.length === 3 && Number(numbers[1]) > HIGHEST ? [] : numbers;
}

/**
 * @param {string} typed
 * @param {{ x: number, z: number }} here
 * @returns {Place | undefined} Nothing unless the text is clearly one place.
 */
export function readPlace(typed, here) {
  const text = typed.replace(/[\u2010-\u2015\u2212]/g, "-").trim();
  const command = text.match(/(?:^|[\s/])(?:tp|teleport)\s+(.*)/i);
  const numbers = command ? ofCommand(command[1]) : ofList(text);
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every((word) => COORDINATE.test(word))) return undefined;
  /** @type {(word: string, from: number) => number} */
  const block = (word, from) => Math.floor(word.startsWith("~") ? from + Number(word.slice(1)) : Number(word));
  const named = command && text.match(/\bin (?:minecraft:)?(overworld|the_nether|nether|the_end)\b/)?.[1];
  const place = { x: block(numbers[0], here.x), z: block(numbers[numbers.length - 1], here.z) };
  return named ? { ...place, dimension: DIMENSIONS[named] } : place;
}
