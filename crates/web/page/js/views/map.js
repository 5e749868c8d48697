// The seed map.

import { goToDimension, param, remember } from "../address.js";
import { fill, h, patch } from "../dom.js";
import { title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { Camera } from "../map/camera.js";
import { readPlace } from "../map/coordinates.js";
import { exportPicture, offerSave } from "../map/export.js";
import {
  applyAddress,
  dimensionControl,
  groundControls,
  markerChoice,
  markerControls,
  styleControl,
} from "../map/layers.js";
import { legend } from "../map/legend.js";
import { WorldMap } from "../map/map.js";
import { nearestFinder } from "../map/nearest.js";
import { toast } from "../notices.js";
import { iconButton } from "../widgets.js";

/** @typedef {import("../map/markers.js").Marker} Marker */

/** @type {import("../types.js").Mount} */
export function mountMap(root, catalogue, signal) {
  /** @type {ReturnType<typeof build> | undefined} */
  let update;
  return (world) => (update ??= build(root, catalogue, new WorldMap(world, new Camera(), signal)))(world);
}

/**
 * @param {HTMLElement} root
 * @param {import("../types.js").Catalogue} catalogue
 * @param {WorldMap} map
 */
function build(root, catalogue, map) {
  const { camera, details } = map;
  const [layers, kinds, pins] = [h("section"), h("section"), h("section")];
  const nearest = nearestFinder(map, visit);
  const biomes = legend(map, choose, nearest.seek);
  const saveButton = iconButton("Download as a save", ICONS.download, () => offerSave(map, catalogue.limits.save));
  const pictureButton = iconButton("Export as PNG", ICONS.image, () => exportPicture(map));
  const onclick = () => (sheet.ariaExpanded = String(sheet.ariaExpanded !== "true"));
  const sheetProps = { class: "sheet-button floating", "aria-expanded": "false", onclick };
  const sheet = h("button", sheetProps, icon(ICONS.layers), "Layers");

  function showControls() {
    patch(layers, dimensionControl(map), styleControl(map, choose), groundControls([map], choose));
    patch(kinds, markerControls([map], choose, nearest.seek));
    patch(pins, ownPins(map.markers.notebook.pins, visit));
  }

  /** @type {import("../map/layers.js").Choose} */
  function choose(changes) {
    remember(changes);
    applyAddress([map]);
    showControls();
    biomes.show();
  }

  /**
   * Goes to a place that was sought, and opens its card. A biome or a block has no marker, and gets a pin.
   * @param {Marker} place
   */
  function visit(place) {
    const { kind, x, y, z, isOwn } = place;
    const own = map.world.kinds.filter((it) => it.name === kind);
    const isCave = y !== undefined && map.world.biomes.some((biome) => biome.name === kind);
    const label = title(kind);
    camera.moveTo(x, z);
    if (own.length > 0 && !own[0].isSlow) choose(markerChoice(own, () => true));
    if (own.length === 0 && !isOwn) choose({ pin: `${x},${z},${label}`, ...(isCave && { y }) });
    details.open(own.length > 0 || isOwn ? place : { ...place, kind: "pin", label });
  }

  /** @param {import("../map/coordinates.js").Place} place */
  function goTo({ x, z, dimension }) {
    if (dimension && dimension !== map.world.dimension) {
      if (!map.world.dimensions.includes(dimension)) return toast(`This game has no ${title(dimension)}.`);
      return goToDimension(dimension, map.world, camera, { x, z, pin: `${x},${z}` });
    }
    details.close();
    camera.moveTo(x, z);
    const isInside = camera.x === x && camera.z === z;
    choose({ pin: isInside ? `${x},${z}` : null });
    if (!isInside) toast("That is past the world's border.");
  }

  map.addEventListener("rest", showControls);
  map.addEventListener("notes", showControls);
  map.element.append(h("div", { class: "tools floating" }, goToBox(camera, goTo), pictureButton, saveButton), sheet);
  const panel = h("aside", { class: "panel" }, layers, nearest.element, pins, kinds, biomes.element);
  fill(root, map.element, panel);

  return (/** @type {import("../types.js").World} */ world) => {
    map.setWorld(world);
    camera.followAddress(world, map.element);
    saveButton.hidden = !world.finishedChunks;
    choose({});
    nearest.show();
    const sought = param("nearest");
    remember({ nearest: null });
    if (sought) nearest.seek(sought);
  };
}

/**
 * @param {Marker[]} pins
 * @param {(pin: Marker) => void} visit
 */
function ownPins(pins, visit) {
  const rows = pins.map((pin) =>
    h(
      "button",
      { onclick: () => visit(pin) },
      h("span", {}, pin.label || "Pin"),
      h("span", { class: "share" }, `${pin.x}, ${pin.z}`),
    ),
  );
  return pins.length > 0 && [h("h2", { class: "eyebrow" }, "My pins"), h("div", { class: "nearest own" }, rows)];
}

/**
 * @param {Camera} camera
 * @param {(place: import("../map/coordinates.js").Place) => void} goTo
 */
function goToBox(camera, goTo) {
  const input = h("input", { placeholder: "Go to X, Z", "aria-label": "Go to coordinates", enterkeyhint: "go" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const place = readPlace(input.value, camera);
    if (place) goTo(place);
    else toast("Type an X and a Z, such as -120, 300, or paste a /tp line.");
  }
  return h("form", { onsubmit }, input);
}
