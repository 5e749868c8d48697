// What maps show, and the panel's controls for it. The address holds every choice.

import { goToDimension, numberParam, param, paramList, remember } from "../address.js";
import { h, source } from "../dom.js";
import { clamp, title } from "../format.js";
import { ICONS } from "../icons.js";
import { iconButton, segmented, toggle } from "../widgets.js";
import { reliefReach, styleReach, stylesOf } from "./ground.js";
import { kindLabel, lookOf } from "./kinds.js";
import { isInReach } from "./markers.js";

/** @typedef {import("./map.js").WorldMap} WorldMap */
/** @typedef {import("../types.js").World} World */
/** @typedef {(changes: import("../address.js").Changes) => void} Choose Records a choice, and shows it. */

/** Up to this many blocks to a pixel, bare land comes in tiles of 1:8 or finer, which are exact. */
const EXACT_LAND_REACH = 12;
const LOWEST = -64;
/** The slider's last stop, which stands for the surface. */
const SURFACE = 320;

/** @param {WorldMap[]} maps */
const kindsOf = (maps) => [...new Map(maps.flatMap((map) => map.world.kinds).map((it) => [it.name, it])).values()];
/** @param {WorldMap[]} maps */
const hasGround = (maps) => maps.every(({ world }) => world.land || !world.caves);
/** @param {string} name */
const listed = (name) => param(name)?.split(",") ?? [];
/** @param {import("../types.js").Kind} kind */
const isShownAtFirst = ({ name, isSlow }) => Boolean(lookOf(name).atFirst) && !isSlow;

/**
 * The address's changes that switch kinds on or off. It lists only how they differ from the usual, so that a choice
 * says nothing of the kinds of other games and dimensions.
 * @param {import("../types.js").Kind[]} kinds
 * @param {(name: string) => boolean} isOn
 */
export function markerChoice(kinds, isOn) {
  const [show, hide] = [true, false].map((on) => {
    const others = listed(on ? "show" : "hide").filter((name) => kinds.every((kind) => kind.name !== name));
    const own = kinds.filter((kind) => isOn(kind.name) === on && isShownAtFirst(kind) !== on);
    return [...others, ...own.map((kind) => kind.name)].join() || null;
  });
  return { show, hide };
}

/** @param {WorldMap[]} maps */
function chosenHeight(maps) {
  if (!maps.some((map) => map.world.caves)) return undefined;
  if (param("y") === "ground") return hasGround(maps) ? "ground" : undefined;
  const y = Math.round(numberParam("y") ?? SURFACE);
  return y < SURFACE ? clamp(y, LOWEST, SURFACE) : undefined;
}

/**
 * Makes maps show what the address says.
 * @param {WorldMap[]} maps
 */
export function applyAddress(maps) {
  const kinds = kindsOf(maps);
  // `markers` names all the kinds to show.
  if (param("markers") !== null) {
    remember({ ...markerChoice(kinds, (name) => listed("markers").includes(name)), markers: null });
  }
  const shown = kinds.filter((kind) =>
    isShownAtFirst(kind) ? !listed("hide").includes(kind.name) : listed("show").includes(kind.name),
  );
  for (const map of maps) {
    const { ground, markers, world } = map;
    ground.y = chosenHeight(maps);
    ground.style = stylesOf(world).find((style) => style === param("style")) ?? "biomes";
    ground.relief = param("relief") !== "off";
    ground.highlighted = new Set(paramList("highlight").filter((name) => world.biomes.some((it) => it.name === name)));
    map.grid = param("grid") !== "off";
    markers.shown = new Set(shown.map((kind) => kind.name));
    markers.pins = paramList("pin").flatMap((text) => {
      const [, x, z, label] = text.match(/^(-?\d+),(-?\d+)(?:,(.*))?$/) ?? [];
      return x ? [{ kind: "pin", x: Number(x), z: Number(z), label, exact: true }] : [];
    });
    map.redraw();
  }
}

/** @param {WorldMap} map */
export function dimensionControl({ world, camera }) {
  return segmented("Dimension", world.dimensions, world.dimension, (name) => goToDimension(name, world, camera));
}

/**
 * @param {WorldMap} map
 * @param {Choose} choose
 */
export function styleControl({ world, ground, camera }, choose) {
  const styles = stylesOf(world);
  const isEstimate = ground.style === "terrain" && world.land && world.dimension === "overworld";
  const hint =
    camera.scale > styleReach(world, ground.style)
      ? `Zoom in to see the ${ground.style === "saved" ? "save's blocks" : "terrain"}.`
      : isEstimate && camera.scale > EXACT_LAND_REACH && "This far out the terrain is an estimate.";
  /** @param {string} style */
  function set(style) {
    // Closer than it must be, so that the view fills in seconds.
    if (style === "terrain" && !world.land && camera.scale > 2) camera.moveTo(camera.x, camera.z, 1);
    choose({ style: style === "biomes" ? null : style });
  }
  return [
    styles.length > 1 && segmented("Style", styles, ground.style, set),
    hint && h("p", { class: "hint", "data-key": "style" }, hint),
  ];
}

/**
 * The height of the biomes, the relief and the grid.
 * @param {WorldMap[]} maps They share a camera.
 * @param {Choose} choose
 */
export function groundControls(maps, choose) {
  const [{ ground, grid, camera }] = maps;
  const words = typeof ground.y === "number" ? `Y ${ground.y}` : title(ground.y ?? "surface");
  const slider = h("input", {
    ...{ type: "range", "aria-label": "Height", "aria-valuetext": words, min: LOWEST, max: SURFACE, step: 4 },
    value: typeof ground.y === "number" ? ground.y : SURFACE,
    oninput: (event) => choose({ y: source(event).valueAsNumber < SURFACE ? source(event).value : null }),
  });
  const reach = Math.max(...maps.map((map) => reliefReach(map.world)));
  const hasCaves = maps.some((map) => map.world.caves);
  const lacksRelief = ground.relief && ground.style === "biomes" && reach > 0 && camera.scale > reach;
  return [
    hasCaves && h("div", { class: "height" }, "Height", h("output", {}, words), slider),
    hasCaves &&
      hasGround(maps) &&
      toggle("Biomes at the true ground", ground.y === "ground", (on) => choose({ y: on ? "ground" : null })),
    reach > 0 &&
      toggle("Shaded relief", ground.relief, (on) => choose({ relief: on ? null : "off" }), lacksRelief && "zoom in"),
    toggle("Grid", grid, (on) => choose({ grid: on ? null : "off" })),
  ];
}

/**
 * @param {WorldMap[]} maps They share a camera.
 * @param {Choose} choose
 * @param {(kind: string) => unknown} [seek] Lists the nearest of a kind.
 */
export function markerControls(maps, choose, seek) {
  const [kinds, [{ markers, camera }]] = [kindsOf(maps), maps];
  const tooFar = kinds.filter((kind) => markers.shown.has(kind.name) && !isInReach(kind, camera.scale));
  const hint =
    tooFar.length > 0
      ? `Zoom in for: ${tooFar.map((kind) => title(kind.name)).join(", ")}.`
      : "Pale, dashed markers are estimates.";
  const rows = kinds.map((kind) => {
    const isOn = markers.shown.has(kind.name);
    const onclick = () => choose(markerChoice([kind], () => !isOn));
    return h(
      "li",
      { "data-key": kind.name },
      h("button", { "aria-pressed": String(isOn), title: title(kind.name), onclick }, kindLabel(kind.name)),
      seek && iconButton(`Go to the nearest ${title(kind.name)}`, ICONS.target, () => seek(kind.name)),
    );
  });
  const hideAll = h("button", { class: "link", onclick: () => choose(markerChoice(kinds, () => false)) }, "Hide all");
  const heading = h("h2", { class: "eyebrow" }, "Markers", hideAll);
  return kinds.length > 0 && [heading, h("ul", { class: "kinds" }, rows), h("p", { class: "hint" }, hint)];
}
