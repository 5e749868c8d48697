// Two worlds over one window.

import { go, param, query, remember } from "../address.js";
import { get, getWorld, isAbort, newestOnly, worldParams } from "../api.js";
import { compareCommand } from "../command.js";
import { fill, h, patch } from "../dom.js";
import { count, gameTitle, percent, title } from "../format.js";
import { Camera } from "../map/camera.js";
import { applyAddress, dimensionControl, groundControls, markerControls } from "../map/layers.js";
import { WorldMap } from "../map/map.js";
import { problem } from "../notices.js";
import { biomeLabel, copyable, gameSelect, randomSeed, seedBox } from "../widgets.js";

/** @typedef {import("../types.js").World} World */

/**
 * @typedef {object} Comparison
 * @property {number} agreement
 * @property {{ id: number, shares: number[] }[]} biomes
 * @property {{ kind: string, counts: (number | null)[], exact: boolean }[]} structures
 */

/** Each side's letter, and the names of its game and seed in the address. The first is the header's world. */
const SIDES = [
  { letter: "A", style: "side-a", game: "game", seed: "seed" },
  { letter: "B", style: "side-b", game: "game-b", seed: "seed-b" },
];

/** @type {import("../types.js").Mount} */
export function mountCompare(root, catalogue, signal) {
  /** @type {ReturnType<typeof build> | undefined} */
  let update;
  return async (world, moved) => {
    remember({ "seed-b": param("seed-b") || randomSeed() });
    const asked = { ...worldParams(world), game: param("game-b") ?? world.game.name, seed: param("seed-b") };
    /** @type {unknown} */
    let failure;
    // A seed that B's game lacks must leave the controls that can mend it.
    const other = await getWorld(asked, moved).catch((error) => {
      failure = error;
      return getWorld({ ...asked, seed: 0 }, moved);
    });
    (update ??= build(root, catalogue, [world, other], signal))([world, other], failure);
  };
}

/**
 * @param {HTMLElement} root
 * @param {import("../types.js").Catalogue} catalogue
 * @param {World[]} first
 * @param {AbortSignal} signal
 */
function build(root, catalogue, first, signal) {
  const camera = new Camera();
  const maps = first.map((world) => new WorldMap(world, camera, signal));
  const heads = SIDES.map(() => h("div", { class: "side-head" }));
  const [layers, figures, kinds] = [h("section"), h("section", { "aria-label": "Figures" }), h("section")];
  const nextSignal = newestOnly(signal);
  let measured = "";
  /** @type {unknown} */
  let failure;

  function showControls() {
    const notices = differences(maps[0].world, maps[1].world).map((text) => h("p", { class: "notice" }, text));
    patch(layers, dimensionControl(maps[0]), notices, groundControls(maps, choose));
    patch(kinds, markerControls(maps, choose));
  }

  /** @type {import("../map/layers.js").Choose} */
  function choose(changes) {
    remember(changes);
    applyAddress(maps);
    showControls();
  }

  /** The figures are those of `worldloom compare`, from every cell, and not from the pixels. */
  async function measure() {
    const [[a, b], { y }] = [maps.map((map) => map.world), maps[0].ground];
    const { area, isCut } = windowOf(maps, catalogue.limits.compare);
    const params = { ...worldParams(a), other: String(query(worldParams(b))), y, area: area.join() };
    if (failure || measured === JSON.stringify(params)) return;
    measured = JSON.stringify(params);
    const until = nextSignal();
    figures.ariaBusy = "true";
    try {
      if (area[2] <= 0 || area[3] <= 0) throw new Error("the view shows nothing that lies in both worlds");
      const comparison = /** @type {Comparison} */ (await get("compare", params, until));
      const command = differences(a, b).length === 0 && compareCommand(catalogue, [a, b], area, y);
      patch(figures, report([a, b], comparison, isCut ? area : undefined), command && copyable(command));
    } catch (error) {
      if (isAbort(error)) return;
      patch(figures, problem(error));
      measured = "";
    }
    figures.ariaBusy = "false";
  }

  maps.forEach((map, at) => (map.onPoint = (pixel) => maps[1 - at].point(pixel)));
  maps[0].addEventListener("rest", () => (showControls(), measure()));
  const sides = SIDES.map(({ style }, at) => h("section", { class: `side ${style}` }, heads[at], maps[at].element));
  fill(root, h("div", { class: "sides" }, sides), h("aside", { class: "panel" }, layers, figures, kinds));

  return (/** @type {World[]} */ worlds, /** @type {unknown} */ failed) => {
    failure = failed;
    SIDES.forEach(({ letter, game, seed }, at) => {
      maps[at].setWorld(worlds[at]);
      patch(
        heads[at],
        h("span", { class: "letter" }, letter),
        gameSelect(`Game ${letter}`, catalogue.games, worlds[at].game, (name) => go({ [game]: name })),
        seedBox(`Seed ${letter}`, param(seed) ?? "", catalogue.limits.seed, (text) => go({ [seed]: text })),
      );
    });
    maps[1].element.hidden = Boolean(failure);
    nextSignal();
    measured = "";
    figures.ariaBusy = String(!failure);
    if (failure) patch(figures, problem(failure));
    const wider = worlds[1].border[2] > worlds[0].border[2] ? worlds[1] : worlds[0];
    camera.followAddress({ ...worlds[0], border: wider.border, finite: wider.finite, home: [0, 0] }, maps[0].element);
    choose({});
  };
}

/**
 * What B's game lacks of A's options.
 * @param {World} a
 * @param {World} b
 */
function differences(a, b) {
  /** @type {(asked: string, shown: string) => string[]} */
  const lacking = (asked, shown) =>
    asked === shown ? [] : [`${gameTitle(b.game)} has no ${title(asked)}, so B shows ${title(shown)}.`];
  const biomes = a.header.type === b.header.type ? lacking(a.header["single-biome"], b.header["single-biome"]) : [];
  return [...lacking(a.dimension, b.dimension), ...lacking(a.header.type, b.header.type), ...biomes];
}

/**
 * The blocks that both maps show, or their middle if they are too many.
 * @param {WorldMap[]} maps
 * @param {number} longest
 */
function windowOf([a, b], longest) {
  const [[x, width], [z, depth]] = [0, 1].map((axis) => {
    const start = Math.max(a.frame.land[axis], b.frame.land[axis]);
    const length = Math.min(a.frame.land[axis + 2], b.frame.land[axis + 2]) - start;
    return [start + (Math.max(length - longest, 0) >> 1), Math.min(length, longest)];
  });
  return { area: [x, z, width, depth], isCut: Math.max(width, depth) === longest };
}

/**
 * @param {World[]} worlds
 * @param {Comparison} comparison
 * @param {number[]} [middle] The area, if it is not the whole view.
 */
function report(worlds, { agreement, biomes, structures }, middle) {
  const largest = Math.max(...biomes.flatMap(({ shares }) => shares));
  /** @type {(heading: string, rows: HTMLElement[]) => HTMLElement} */
  const table = (heading, rows) => {
    const letters = SIDES.map(({ letter, style }) =>
      h("th", { class: `figure ${style}` }, h("span", { class: "letter" }, letter)),
    );
    return h("table", { class: "shares", "aria-label": heading }, h("tr", {}, h("th", {}, heading), letters), rows);
  };
  const biomeRows = biomes.map(({ id, shares }) => {
    const biome = worlds[shares[0] > 0 ? 0 : 1].biomes.find((it) => it.id === id);
    const cells = SIDES.map(({ style }, at) =>
      h("td", { class: `figure ${style}`, "--fill": shares[at] / largest }, shares[at] > 0 ? percent(shares[at]) : "–"),
    );
    return h("tr", {}, h("td", {}, biome && biomeLabel(biome)), cells);
  });
  const structureRows = structures.map(({ kind, counts, exact }) => {
    const cells = counts.map((number) => h("td", { class: "figure" }, number === null ? "–" : count(number)));
    return h("tr", {}, h("td", {}, title(kind), !exact && h("span", { class: "hint" }, " estimate")), cells);
  });
  const subject = middle ? `the middle ${count(middle[2])} × ${count(middle[3])} blocks` : "the view";
  return [
    h("p", { class: "stats" }, h("span", {}, h("strong", {}, percent(agreement)), ` of ${subject} agrees`)),
    table("Biomes", biomeRows),
    structures.length > 0 && table("Structures", structureRows),
  ];
}
