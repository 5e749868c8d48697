// The contents of a map's card.

import { h, source } from "../dom.js";
import { blocksAway, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { problem } from "../notices.js";
import { copyable, iconButton, swatch, toggle } from "../widgets.js";
import { badge, variantsOf } from "./kinds.js";

/** @typedef {import("./markers.js").Marker} Marker */
/** @typedef {import("./facts.js").Facts} Facts */
/** @typedef {import("./map.js").WorldMap} WorldMap */
/** @typedef {(string | false | null | undefined)[]} Row A name and a value. A row with no value is left out. */

/** @param {Row[]} rows */
const table = (rows) =>
  h(
    "table",
    {},
    rows
      .filter(([, value]) => value)
      .map(([name, value]) => h("tr", {}, h("td", {}, name), h("td", { class: "figure" }, value))),
  );

/** @param {{ x: number, y?: number, z: number }} place */
const position = ({ x, y, z }) => (y === undefined ? `X ${x}, Z ${z}` : `X ${x}, Y ${y}, Z ${z}`);
/** @param {string} name */
const plainName = (name) => title(name.replace("minecraft:", "").replace(/\B[A-Z]/g, " $&"));

/**
 * @param {WorldMap} map
 * @param {Marker} marker
 * @param {Facts} facts
 * @param {number} overlapping
 * @param {() => void} refresh
 */
export function card(map, marker, facts, overlapping, refresh) {
  const full = { ...marker, ...facts.full };
  const { kind, x, y, z, exact, landmark, label } = full;
  const isPlace = kind === "ground" || kind === "pin";
  const biome = facts.biome ?? map.world.biomes.find((it) => it.name === label);
  const heading = kind === "ground" ? title(biome?.name ?? "") : kind === "pin" ? label || "Pin" : title(kind);
  const sign = kind === "ground" && biome ? swatch(biome) : badge(kind);
  const { notebook } = map.markers;
  const tick = (/** @type {boolean} */ on) => (notebook.tick(marker, on), refresh());
  const close = iconButton("Close", ICONS.close, () => map.details.close());
  return [
    h("div", { class: "card-head" }, sign, h("h2", {}, heading), close),
    !exact &&
      h("p", { class: "notice" }, "An estimate. It rests on terrain or on a rule that Worldloom cannot confirm."),
    table([...whereRows(map.world, full), ...whatRows(full, facts)]),
    copyable(`/tp @p ${(landmark ?? [x, y ?? "~", z]).join(" ")}`),
    isPlace ? pinControl(map, marker) : toggle("Ticked off", notebook.isTicked(marker), tick),
    overlapping > 1 && h("p", { class: "hint" }, `${overlapping} markers lie here. Click again for the next.`),
    ...loot(full, facts),
    facts.isPending && !isPlace && h("progress", { "aria-label": "Looking closer" }),
  ];
}

/**
 * @param {import("../types.js").World} world
 * @param {Marker} marker
 * @returns {Row[]}
 */
function whereRows({ home, dimension, finite }, marker) {
  const { kind, x, z, landmark } = marker;
  const start = dimension === "overworld" ? "the spawn" : "0, 0";
  return [
    [dimension === "overworld" ? "Position" : `In the ${title(dimension)}`, position(marker)],
    ["Chunk", `${x >> 4}, ${z >> 4}`],
    [`From ${start}`, kind !== "spawn" && blocksAway(x - home[0], z - home[1])],
    // A console's Nether has a scale of its own for each size of world.
    ["In the Nether", !finite && dimension === "overworld" && position({ x: x >> 3, z: z >> 3 })],
    ["In the Overworld", !finite && dimension === "nether" && position({ x: x * 8, z: z * 8 })],
    ["Dig to", landmark && position({ x: landmark[0], y: landmark[1], z: landmark[2] })],
  ];
}

/**
 * @param {Marker} marker
 * @param {Facts} facts
 * @returns {Row[]}
 */
function whatRows(marker, { biome, column, pieces }) {
  const { kind, mob, cart } = marker;
  const block = column?.block && plainName(column.block);
  const ground = column && block !== "Air" && column.y !== -1 && [`Y ${column.y}`, block].filter(Boolean).join(", ");
  return [
    ["Biome", kind === "pin" && biome && title(biome.name)],
    [column?.exact ? "Ground" : "Ground, estimated", ground],
    [column?.fluid && plainName(column.fluid), column?.depth ? `${column.depth} deep` : undefined],
    ...variantsOf(marker),
    ["Mob", mob && plainName(mob)],
    ["Rides in", cart && "A minecart"],
    ["Pieces", pieces?.length ? String(pieces.length) : undefined],
  ];
}

/**
 * A chest's items, with like stacks added up.
 * @param {NonNullable<Marker["items"]>} items
 */
function itemTable(items) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const { item, count, enchanted } of items) {
    const name = plainName(item) + (enchanted ? ` (${enchanted.map(title).join(", ")})` : "");
    totals.set(name, (totals.get(name) ?? 0) + count);
  }
  return table(totals.size > 0 ? [...totals].map(([name, count]) => [name, `× ${count}`]) : [["Empty", "–"]]);
}

/**
 * @param {Marker} marker
 * @param {Facts} facts
 */
function loot({ items, loot_table, estimated }, { chests = [], lootProblem }) {
  /** @type {(text: string, estimated?: string[]) => HTMLElement} */
  const heading = (text, estimated) =>
    h("h3", { class: "eyebrow" }, text, estimated?.includes("items") && ", estimated");
  return [
    items && heading("Loot", estimated),
    items ? itemTable(items) : loot_table && table([["Loot table", loot_table]]),
    lootProblem && heading("Loot"),
    lootProblem && problem(lootProblem),
    ...chests.flatMap((chest) => [
      heading(`Chest at ${position(chest)}`, chest.estimated),
      chest.items && itemTable(chest.items),
    ]),
  ];
}

/**
 * @param {WorldMap} map
 * @param {Marker} marker
 */
function pinControl(map, marker) {
  /** @param {string} [label] */
  function setPin(label) {
    const pin = map.markers.notebook.setPin(marker, label);
    map.dispatchEvent(new Event("notes"));
    map.redraw();
    return pin;
  }

  function add() {
    const pin = setPin(marker.kind === "pin" && marker.label ? marker.label : "My pin");
    if (pin) map.details.open(pin);
    map.details.element.querySelector("input")?.select();
    map.details.element.querySelector("input")?.focus();
  }

  /** @param {Event} event */
  function oninput(event) {
    marker.label = source(event).value;
    setPin(marker.label);
    map.details.element.querySelector("h2")?.replaceChildren(marker.label || "Pin");
  }

  if (!marker.isOwn) return h("button", { onclick: add }, icon(ICONS.pin), "Keep as my pin");
  const name = h("input", { "aria-label": "Name of the pin", value: marker.label, maxlength: 60, oninput });
  const remove = h("button", { onclick: () => (setPin(), map.details.close()) }, "Remove");
  return h("div", { class: "row" }, name, remove);
}
