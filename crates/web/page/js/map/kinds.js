// How each kind of marker looks.

import { h } from "../dom.js";
import { title } from "../format.js";
import { ICONS, icon } from "../icons.js";

/** @typedef {{ colour: string, glyph: string, atFirst?: boolean }} Look */

/** @type {Record<string, Look>} Glyphs are strokes on a grid of 24. Those shown at first are the ones that players seek most. */
const LOOKS = {
  spawn: { colour: "#d92d3a", glyph: "M7 21V4h11l-3 4.5 3 4.5H7", atFirst: true },
  village: { colour: "#a8621b", glyph: "M3 12l9-8 9 8M6 10v10h12V10M12 20v-5", atFirst: true },
  stronghold: { colour: "#0d7d6c", glyph: "M2 12q10-13 20 0q-10 13-20 0M12 10v4", atFirst: true },
  desert_pyramid: { colour: "#b8860b", glyph: "M2 19L12 4l10 15zM12 19v-4", atFirst: true },
  jungle_pyramid: { colour: "#3f7d20", glyph: "M3 20v-5h3v-5h3V5h6v5h3v5h3v5z", atFirst: true },
  swamp_hut: { colour: "#6b3fa0", glyph: "M2 19h20M7 19l5-15 5 3-2.5 1L17 19", atFirst: true },
  igloo: { colour: "#3d8fc0", glyph: "M3 18c0-16 18-16 18 0zM9 18c0-6 6-6 6 0" },
  monument: { colour: "#0e87a1", glyph: "M12 3v18M5 4v4c0 7 14 7 14 0V4", atFirst: true },
  mansion: { colour: "#5c3a21", glyph: "M3 20V11l4-6h10l4 6v9zM3 11h18M9 15v1M15 15v1", atFirst: true },
  pillager_outpost: { colour: "#565d66", glyph: "M6 4v6h12V4M12 4v6M9 10L7 21M15 10l2 11M8 17h8", atFirst: true },
  abandoned_camp: { colour: "#6f7a2b", glyph: "M2 20h20M4 20L14 4M20 20L10 4M12 20v-5" },
  shipwreck: { colour: "#7a5c3e", glyph: "M3 15h18l-4 5H7zM11 15V3l7 8h-7" },
  ocean_ruin: { colour: "#47708f", glyph: "M3 20h18M7 20V6M4 6h10M16 20v-8" },
  buried_treasure: { colour: "#c2410c", glyph: "M6 6l12 12M18 6L6 18" },
  ruined_portal: { colour: "#8b2fc9", glyph: "M13 4H6v16h12v-9M18 6v.1" },
  ancient_city: { colour: "#14475c", glyph: "M3 20h18M5 20V8h14v12M5 8L3 4M19 8l2-4M10 14h4", atFirst: true },
  trail_ruins: { colour: "#a6573f", glyph: "M8 4h8M10 4v4c-7 3-4 12-1 12h6c3 0 6-9-1-12V4" },
  trial_chambers: { colour: "#c26a2e", glyph: "M8 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 11v10M12 16h4M12 20h4" },
  mineshaft: { colour: "#6e6259", glyph: "M4 20L17 7M7 4q13 0 13 13" },
  fortress: { colour: "#6d1420", glyph: "M4 20V5h4v4h2V5h4v4h2V5h4v15z", atFirst: true },
  bastion_remnant: { colour: "#2f2b36", glyph: "M5 5h14v8q0 5-7 8q-7-3-7-8z", atFirst: true },
  nether_fossil: { colour: "#8a8168", glyph: "M3 7h18M6 7v11M12 7v11M18 7v8" },
  end_city: { colour: "#9a4fa8", glyph: "M6 4h12v6H6zM10 10v10M14 10v10M6 20h12", atFirst: true },
  end_gateway: { colour: "#2b2350", glyph: "M12 2v6M12 16v6M8 12l4-4 4 4-4 4z" },
  geode: { colour: "#8a5cc7", glyph: "M7 5h10l4 5-9 10-9-10zM3 10h18" },
  fossil: { colour: "#8a8168", glyph: "M3 7h18M6 7v11M12 7v11M18 7v8" },
  pin: { colour: "#e5484d", glyph: ICONS.pin },
  slime_chunk: { colour: "#3f9b2f", glyph: "M4 4h16v16H4zM9 10v1M15 10v1M13 16h1" },
  spawner: { colour: "#33475b", glyph: "M4 4h16v16H4zM9.5 4v16M14.5 4v16" },
  dungeon: { colour: "#4c6b4a", glyph: "M6 20v-5c-6-15 18-15 12 0v5zM9.5 11v1M14.5 11v1" },
  ravine: { colour: "#59504a", glyph: "M2 6h6l2 7 2 7 3-9 2-5h5" },
  copper_vein: { colour: "#b5623a", glyph: "M3 18l5-7 5 3 8-8M8 11L6 5M13 14l3 6" },
  iron_vein: { colour: "#8c7462", glyph: "M3 18l5-7 5 3 8-8M8 11L6 5M13 14l3 6" },
  desert_well: { colour: "#2478b8", glyph: "M12 3q-14 17 0 17q14 0 0-17" },
  chest: { colour: "#b8327a", glyph: "M4 6h16v13H4zM4 11h16M12 11v3" },
};
/** A mod's structure, or any other kind that has no look of its own. */
const OTHER = { colour: "#4f5bd5", glyph: "M12 3l8 9-8 9-8-9z", atFirst: true };

const RADIUS = 12;
/** The side of a marker's picture, with room for its rim. */
export const SPRITE_SIDE = 30;

/**
 * @param {string} kind
 * @returns {Look}
 */
export const lookOf = (kind) => (Object.hasOwn(LOOKS, kind) ? LOOKS[kind] : OTHER);

/** @param {string} kind */
export const badge = (kind) => h("span", { class: "badge", "--colour": lookOf(kind).colour }, icon(lookOf(kind).glyph));

/** @param {string} kind */
export const kindLabel = (kind) => [badge(kind), h("span", {}, title(kind))];

/** The fields of a place that the page knows. Any other is a variant. */
const FIELDS = new Set(
  "kind x y z chunk dimension exact distance landmark mob cart items loot_table loot_seed pieces estimated label isOwn".split(
    " ",
  ),
);

/**
 * What tells a place from others of its kind, as names and values.
 * @param {import("./markers.js").Marker} place
 */
export function variantsOf(place) {
  /** @param {unknown} value */
  const spell = (value) =>
    typeof value === "boolean" ? (value ? "Yes" : "No") : typeof value === "string" ? title(value) : String(value);
  const variants = Object.entries(place).filter(([name]) => !FIELDS.has(name));
  return variants.map(([name, value]) => [
    title(name),
    spell(value) + (place.estimated?.includes(name) ? " (estimate)" : ""),
  ]);
}

/** @type {Map<string, OffscreenCanvas>} */
const sprites = new Map();

/**
 * A marker's picture: solid if it is exact, and pale with a dashed rim if it is an estimate.
 * @param {string} kind
 * @param {boolean} exact
 */
export function sprite(kind, exact) {
  const key = [kind, exact, devicePixelRatio].join();
  const known = sprites.get(key);
  if (known) return known;

  const { colour, glyph } = lookOf(kind);
  const side = Math.round(SPRITE_SIDE * devicePixelRatio);
  const canvas = new OffscreenCanvas(side, side);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [fillStyle, strokeStyle] = exact ? [colour, "white"] : ["white", colour];
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  pen.arc(0, 0, RADIUS, 0, 2 * Math.PI);
  Object.assign(pen, {
    fillStyle,
    strokeStyle,
    lineWidth: 1.75,
    shadowColor: "black",
    shadowBlur: 3 * devicePixelRatio,
  });
  pen.fill();
  pen.shadowBlur = 0;
  pen.setLineDash(exact ? [] : [4, 2.28]);
  pen.beginPath();
  pen.arc(0, 0, RADIUS - (exact ? 0.5 : 2), 0, 2 * Math.PI);
  pen.stroke();
  pen.setLineDash([]);
  pen.scale(0.58, 0.58);
  pen.translate(-12, -12);
  Object.assign(pen, { lineWidth: 2.5, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D(glyph));
  sprites.set(key, canvas);
  return canvas;
}
