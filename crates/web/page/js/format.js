// Names and numbers, as people read them.

/** @type {Record<string, string>} */
const SPELLINGS = {
  wiiu: "Wii U",
  vita: "PS Vita",
  ps3: "PS3",
  ps4: "PS4",
  xbox360: "Xbox 360",
  xboxone: "Xbox One",
  flat: "Superflat",
  console: "Console TU19",
  "console-late": "Console TU75",
};

/** @param {string} name Such as `dark_forest`. */
export function title(name) {
  if (Object.hasOwn(SPELLINGS, name)) return SPELLINGS[name];
  return name.replace(/[_-]/g, " ").replace(/\b\p{L}/gu, (letter) => letter.toUpperCase());
}

/** @param {string} name Such as `console-tu54`. */
export const gameName = (name) => title(name).replace(" Tu", " TU");

/** @param {import("./types.js").Game} game */
export const gameTitle = (game) => gameName(game.name) + (game.experimental ? " (experimental)" : "");

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString("en");

/** @param {number} value */
export const compact = (value) =>
  value.toLocaleString("en", { notation: value < 1e15 ? "compact" : "scientific", maximumSignificantDigits: 3 });

/** @type {(east: number, south: number) => string} A distance and its direction. */
export function blocksAway(east, south) {
  const blocks = Math.round(Math.hypot(east, south));
  const compass = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"].at(Math.round((Math.atan2(east, -south) * 4) / Math.PI));
  return blocks === 0 ? "0 blocks" : `${count(blocks)} ${blocks === 1 ? "block" : "blocks"} ${compass}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ year: 31_557_600, day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  return (seconds / size).toLocaleString("en", {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumSignificantDigits: 2,
  });
}

/**
 * @param {number} value
 * @param {number} digits
 */
export const fixed = (value, digits = 2) => value.toFixed(digits).replace("-", "−");

/** @param {number} share From 0 to 1. */
export function percent(share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return `${(share * 100).toFixed(1)}%`;
}

/** @param {number[]} colour */
export const rgb = (colour) => `rgb(${colour.join(" ")})`;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
