// The card that a click on the map opens.

import { get, worldParams } from "../api.js";
import { h } from "../dom.js";
import { title } from "../format.js";
import { ICONS } from "../icons.js";
import { copyable, iconButton, swatch } from "../widgets.js";
import { badge } from "./kinds.js";

/** @typedef {import("./markers.js").Marker} Marker */
/** @typedef {import("../dom.js").Child} Child */

/** @param {(string | false | null | undefined)[][]} rows Each a name and a value. A row with no value is left out. */
const table = (rows) =>
  h(
    "table",
    {},
    rows
      .filter(([, value]) => value)
      .map(([name, value]) => h("tr", {}, h("td", {}, name), h("td", { class: "figure" }, value))),
  );

/**
 * Opens a card on each click. Where markers overlap, clicking again goes on to the next.
 * @param {import("./map.js").WorldMap} map
 */
export function showDetailsOnClick(map) {
  const { markers, ground } = map;
  /** @type {HTMLElement | undefined} */
  let card;

  function close() {
    card?.remove();
    card = markers.selected = undefined;
    map.redraw();
  }

  /** @type {(sign: Child, heading: string, body: Child[]) => void} */
  function open(sign, heading, body) {
    const head = h("div", { class: "card-head" }, sign, h("h2", {}, heading), iconButton("Close", ICONS.close, close));
    card = h("section", { class: "details floating", "aria-label": "Details" }, head, body);
    map.element.append(card);
  }

  map.element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  map.onClick = async (pixel) => {
    const under = markers.at(pixel);
    const marker = under.at((under.findIndex((it) => it === markers.selected) + 1) % under.length);
    const [wasOpen, biome] = [card, ground.biomeAt(pixel.column, pixel.row)];
    close();
    if (marker) {
      markers.selected = marker;
      if (map.world.blocks && marker.y === undefined) marker.pieces ??= await piecesOf(map, marker);
      if (markers.selected !== marker || card) return;
      map.redraw();
      const more =
        under.length > 1 && h("p", { class: "hint" }, `${under.length} markers lie here. Click again for the next.`);
      open(badge(marker.kind), title(marker.kind), [...describe(marker), more]);
    } else if (biome && !wasOpen) {
      const [x, z] = [map.frame.blockX(pixel.column), map.frame.blockZ(pixel.row)];
      const y = typeof ground.y === "number" ? ground.y : undefined;
      open(swatch(biome), title(biome.name), describe({ x, y, z, exact: true }));
      const opened = card;
      if (map.world.land) opened?.querySelector("table")?.append(...(await groundRows(map, x, z)));
    }
  };
}

/**
 * The height of a column's bare ground, its block, and the depth of the fluid over it, as rows of a table.
 * @param {import("./map.js").WorldMap} map
 * @param {number} x
 * @param {number} z
 */
async function groundRows({ world, signal }, x, z) {
  /** @type {{ y: number, exact: boolean, block: string, fluid: string, depth: number }} */
  const ground = await get("ground", { ...worldParams(world), area: `${x},${z},1,1` }, signal);
  const name = (/** @type {string} */ block) => title(block.replace("minecraft:", ""));
  const hasGround = name(ground.block) !== "Air";
  return table([
    [ground.exact ? "Ground" : "Ground, estimated", hasGround && `Y ${ground.y}, ${name(ground.block)}`],
    [name(ground.fluid), ground.depth > 0 && `${ground.depth} deep`],
  ]).rows;
}

/**
 * A structure's pieces, which the tiles leave out since they are many.
 * @param {import("./map.js").WorldMap} map
 * @param {Marker} marker
 */
async function piecesOf({ world, signal }, { kind, x, z }) {
  /** @type {Marker[]} */
  const found = await get(
    "markers",
    { ...worldParams(world), kinds: kind, area: `${x},${z},1,1`, pieces: "true" },
    signal,
  );
  return found.find((it) => it.x === x && it.z === z)?.pieces ?? [];
}

/** @param {Omit<Marker, "kind">} marker */
function describe({ x, y, z, exact, landmark, mob, cart, items, pieces }) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const { item, count } of items ?? []) totals.set(item, (totals.get(item) ?? 0) + count);
  return [
    !exact &&
      h("p", { class: "notice" }, "An estimate. It rests on terrain or on a rule that Worldloom cannot confirm."),
    table([
      ["Position", y === undefined ? `X ${x}, Z ${z}` : `X ${x}, Y ${y}, Z ${z}`],
      ["Chunk", `${x >> 4}, ${z >> 4}`],
      ["Dig to", landmark && `X ${landmark[0]}, Y ${landmark[1]}, Z ${landmark[2]}`],
      ["Mob", mob?.replace(/\B[A-Z]/g, " $&")],
      ["Rides in", cart && "A minecart"],
      ["Pieces", pieces?.length ? String(pieces.length) : undefined],
    ]),
    copyable(`/tp @p ${(landmark ?? [x, y ?? "~", z]).join(" ")}`),
    items && h("h3", { class: "eyebrow" }, items.length > 0 ? "Loot" : "No loot"),
    items && table([...totals].map(([name, count]) => [title(name), `× ${count}`])),
  ];
}
