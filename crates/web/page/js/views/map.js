// The seed map.

import { param, paramList, remember } from "../address.js";
import { get, newestOnly, worldParams } from "../api.js";
import { fill, h } from "../dom.js";
import { count, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { Camera, tieToAddress } from "../map/camera.js";
import { showDetailsOnClick } from "../map/details.js";
import { exportPicture, offerSave } from "../map/export.js";
import {
  dimensionControl,
  gridControl,
  heightControl,
  markerControl,
  reliefControl,
  terrainControl,
} from "../map/layers.js";
import { legend } from "../map/legend.js";
import { WorldMap } from "../map/map.js";
import { report, toast } from "../notices.js";
import { iconButton } from "../widgets.js";

/** @type {import("../types.js").Mount} */
export async function mount(root, { catalogue, world, signal }) {
  const camera = new Camera(world.border);
  const map = new WorldMap(world, camera, signal);
  const biomeNamed = (/** @type {string | null} */ name) => world.biomes.find((biome) => biome.name === name);
  map.ground.highlighted = new Set(paramList("highlight").filter(biomeNamed));
  map.pins = paramList("pin")
    .map(coordinates)
    .filter((pin) => pin !== undefined);
  const height = world.caves ? heightControl([map]) : undefined;
  const nextSignal = newestOnly(signal);

  /** @type {(x: number, z: number) => void} */
  function goTo(x, z) {
    camera.moveTo(x, z);
    const isInside = camera.x === x && camera.z === z;
    map.pins = isInside ? [[x, z]] : [];
    remember({ pin: map.pins.map(String) });
    if (!isInside) toast("That is past the world's border.");
  }

  /** @param {import("../types.js").Biome} biome */
  async function goToNearest({ name }) {
    const area = `${Math.floor(camera.x)},${Math.floor(camera.z)},1,1`;
    /** @type {{ found: import("../map/markers.js").Marker | null, radius: number | null }} */
    const { found, radius } = await get(
      "nearest",
      { ...worldParams(world), y: map.ground.y, biome: name, area },
      nextSignal(),
    );
    if (!found)
      return toast(`There is no ${title(name)} ${radius ? `within ${count(radius)} blocks` : "in this world"}.`);
    if (found.y !== undefined) height?.set(found.y);
    goTo(found.x, found.z);
  }

  const biomes = legend(map, goToNearest);
  map.onRest = biomes.update;
  showDetailsOnClick(map);
  const tools = h(
    "div",
    { class: "tools floating" },
    goToBox(goTo),
    iconButton("Export as PNG", ICONS.image, () => exportPicture(map)),
    world.blocks && iconButton("Download as a save", ICONS.download, () => offerSave(map, catalogue.limits.save)),
  );
  const onclick = () => (sheet.ariaExpanded = String(sheet.ariaExpanded !== "true"));
  const sheet = h(
    "button",
    { class: "sheet-button floating", "aria-expanded": "false", onclick },
    icon(ICONS.layers),
    "Layers",
  );
  map.element.append(tools, sheet);
  const layers = h(
    "section",
    {},
    dimensionControl(world),
    (world.blocks || world.land) && terrainControl(map),
    height?.element,
    reliefControl([map]),
    gridControl([map]),
  );
  fill(root, h("aside", { class: "panel" }, layers, markerControl([map]), biomes.element), map.element);
  tieToAddress(camera, world, map.element);

  const sought = biomeNamed(param("nearest"));
  remember({ nearest: null });
  if (sought) await goToNearest(sought).catch(report);
}

/**
 * The x and z of "X, Z", of "X Y Z", or of a line that holds them, such as a `/tp` command.
 * @param {string} text
 */
function coordinates(text) {
  const numbers = (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? []).map((number) => Math.floor(Number(number)));
  return numbers.length === 2 || numbers.length === 3 ? [numbers[0], numbers[numbers.length - 1]] : undefined;
}

/** @param {(x: number, z: number) => void} goTo */
function goToBox(goTo) {
  const input = h("input", { placeholder: "Go to X, Z", "aria-label": "Go to coordinates", enterkeyhint: "go" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const place = coordinates(input.value);
    if (place) goTo(place[0], place[1]);
    else toast("Type an X and a Z, such as -120, 300.");
  }
  return h("form", { onsubmit }, input);
}
