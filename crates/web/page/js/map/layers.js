// The panel's controls for what a map shows. Each starts from the address, and keeps it in step.

import { go, numberParam, param, remember } from "../address.js";
import { fill, h } from "../dom.js";
import { clamp, title } from "../format.js";
import { segmented, toggle } from "../widgets.js";
import { hasRelief, terrainReach } from "./ground.js";
import { kindLabel, lookOf } from "./kinds.js";
import { isInReach } from "./markers.js";

/** @typedef {import("./map.js").WorldMap} WorldMap */

/** Up to this many blocks to a pixel, bare land comes in tiles of 1:8 or finer, which are exact. */
const EXACT_LAND_REACH = 12;
const LOWEST = -64;
/** The slider's last stop, which stands for the surface. */
const SURFACE = 320;

/** @param {import("../types.js").World} world */
export function dimensionControl(world) {
  const choose = (/** @type {string} */ dimension) =>
    go({ dimension, x: null, z: null, scale: null, highlight: null, markers: null, pin: null, y: null });
  return segmented("Dimension", world.dimensions, world.dimension, choose);
}

/** @param {WorldMap} map */
export function terrainControl(map) {
  const { ground, camera } = map;
  const { land, dimension } = map.world;
  const words = land ? "This far out the terrain is an estimate." : "Zoom in to see the terrain.";
  const hint = h("p", { class: "hint", hidden: true }, words);
  const exactReach = land && dimension === "overworld" ? EXACT_LAND_REACH : terrainReach(map.world);
  const explain = () => (hint.hidden = !ground.terrain || camera.scale <= exactReach);
  ground.terrain = param("style") === "terrain";
  camera.addEventListener("move", explain);
  const control = segmented("Style", ["biomes", "terrain"], ground.terrain ? "terrain" : "biomes", (style) => {
    ground.terrain = style === "terrain";
    remember({ style: ground.terrain ? style : null });
    // Closer than it must be, so that the view fills in seconds.
    camera.moveTo(camera.x, camera.z, ground.terrain && map.world.blocks && camera.scale > 2 ? 1 : camera.scale);
  });
  return [control, hint];
}

/** @param {WorldMap[]} maps */
export function heightControl(maps) {
  const limits = { min: LOWEST, max: SURFACE, step: 4 };
  const slider = h("input", {
    type: "range",
    "aria-label": "Height",
    ...limits,
    oninput: () => set(slider.valueAsNumber),
  });
  const output = h("output");
  const hasGround = maps.every(({ world }) => world.land || !world.caves);
  let atGround = hasGround && param("y") === "ground";
  const groundSwitch = toggle("Biomes at the true ground", atGround, (on) => {
    atGround = on;
    set(SURFACE);
  });

  /** @param {number} height */
  function set(height) {
    const top = atGround ? "ground" : undefined;
    const y = height < SURFACE ? clamp(Math.round(height), LOWEST, SURFACE) : top;
    slider.valueAsNumber = height;
    output.value = slider.ariaValueText = typeof y === "number" ? `Y ${y}` : title(y ?? "surface");
    remember({ y });
    for (const map of maps) {
      map.ground.y = y;
      map.redraw();
    }
  }

  set(numberParam("y") ?? SURFACE);
  return { element: [h("div", { class: "height" }, "Height", output, slider), hasGround && groundSwitch], set };
}

/** @param {WorldMap[]} maps */
export function reliefControl(maps) {
  /** @param {boolean} on */
  function set(on) {
    remember({ relief: on ? null : "off" });
    for (const map of maps) {
      map.ground.relief = on;
      map.redraw();
    }
  }
  set(param("relief") !== "off");
  return maps.some((map) => hasRelief(map.world)) && toggle("Shaded relief", maps[0].ground.relief, set);
}

/** @param {WorldMap[]} maps */
export function gridControl(maps) {
  /** @param {boolean} on */
  function set(on) {
    remember({ grid: on ? null : "off" });
    for (const map of maps) {
      map.grid = on;
      map.redraw();
    }
  }
  set(param("grid") !== "off");
  return toggle("Grid", maps[0].grid, set);
}

/** @param {WorldMap[]} maps They share a camera. */
export function markerControl(maps) {
  const kinds = [...new Map(maps.flatMap((map) => map.world.kinds).map((kind) => [kind.name, kind])).values()];
  const names = kinds.map((kind) => kind.name);
  const shown = new Set(param("markers")?.split(",") ?? names.filter((name) => lookOf(name).atFirst));
  const hint = h("p", { class: "hint" });

  function explain() {
    const tooFar = kinds.filter((kind) => shown.has(kind.name) && !isInReach(kind, maps[0].camera.scale));
    fill(
      hint,
      tooFar.length > 0
        ? `Zoom in for: ${tooFar.map((kind) => title(kind.name)).join(", ")}.`
        : "Pale, dashed markers are estimates.",
    );
  }

  /** @param {() => unknown} change */
  function choose(change) {
    change();
    buttons.forEach((button, at) => (button.ariaPressed = String(shown.has(names[at]))));
    remember({ markers: [...shown].join() });
    maps.forEach((map) => map.redraw());
    explain();
  }

  const buttons = names.map((name) => {
    const onclick = () => choose(() => shown.delete(name) || shown.add(name));
    return h("button", { "aria-pressed": String(shown.has(name)), onclick }, kindLabel(name));
  });
  const hideAll = h("button", { class: "link", onclick: () => choose(() => shown.clear()) }, "Hide all");
  for (const map of maps) map.markers.shown = shown;
  maps[0].camera.addEventListener("move", explain);
  const heading = h("h2", { class: "eyebrow" }, "Markers", hideAll);
  return kinds.length > 0 && h("section", {}, heading, h("div", { class: "kinds" }, buttons), hint);
}
