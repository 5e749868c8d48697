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
  console: "Console TU12–30",
  "console-late": "Console TU69–75",
};

/** @param {string} name Such as `dark_forest`. */
export function title(name) {
  if (Object.hasOwn(SPELLINGS, name)) return SPELLINGS[name];
  return name.replace(/[_-]/g, " ").replace(/\b\p{L}/gu, (letter) => letter.toUpperCase());
}

/** @param {import("./types.js").Game} game */
export const gameTitle = (game) =>
  title(game.name).replace(" Tu", " TU") + (game.experimental ? " (experimental)" : "");

/** @param {number} value */
export const count = (value) => Math.round(value).toLocaleString("en");

/** @param {number} value */
export const compact = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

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
