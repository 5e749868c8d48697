// The distance table: how close two biomes ever come.

import { param, remember } from "../address.js";
import { loadClimate } from "../climate/data.js";
import { method } from "../climate/method.js";
import { fill, h, patch } from "../dom.js";
import { count, fixed, gameTitle, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { biomeLabel, iconButton, pageHead, segmented, select, stats } from "../widgets.js";

/** @typedef {import("../climate/data.js").Climate} Climate */
/** @typedef {import("../climate/data.js").Neighbours} Neighbours */
/** @typedef {import("../climate/data.js").Pair} Pair */
/** @typedef {(changes: import("../address.js").Changes) => void} Choose */

/** Pairs that players often hope to find side by side. */
const NOTABLE = [
  ["dark_forest", "cherry_grove"],
  ["cherry_grove", "pale_garden"],
  ["desert", "mushroom_fields"],
  ["desert", "dark_forest"],
  ["desert", "cherry_grove"],
  ["snowy_plains", "mangrove_swamp"],
  ["desert", "ice_spikes"],
  ["desert", "snowy_plains"],
  ["desert", "snowy_taiga"],
  ["snowy_taiga", "badlands"],
  ["mushroom_fields", "sulfur_caves"],
];

/** Two biomes that every game has. */
const USUAL_PAIR = ["desert", "dark_forest"];

/** @param {Pair} pair */
const apart = (pair) => pair.closest?.blocks ?? Number.MAX_SAFE_INTEGER;
/** @type {(pair: Pair, names: string[]) => boolean} */
const joins = (pair, names) => names.includes(pair.a) && names.includes(pair.b);

/** @type {import("../types.js").Mount} */
export function mountDistances(root, catalogue) {
  const [notices, body] = [h("div"), h("div")];
  const head = pageHead(
    "Distance table",
    "Some biomes never meet, because the noises cannot cross from one's climate to the other's in a step.",
  );
  fill(root, h("div", { class: "page" }, head, notices, body));

  return async (world, moved) => {
    const climate = await loadClimate(catalogue, world, moved);
    patch(notices, climate.notices("overworld"));
    const [neighbours, distances] = await Promise.all([climate.neighbours("overworld", body), climate.distances(body)]);
    const never = distances.pairs.filter((pair) => apart(pair) > 0).sort((a, b) => apart(a) - apart(b));

    /** @type {Choose} */
    function choose(changes) {
      remember(changes);
      const figures = stats([
        [count(distances.pairs.length), "pairs"],
        [count(never.length), "never touched"],
        [count(distances.cells), "cells read"],
        [count(distances.sampling.seeds), "worlds"],
      ]);
      const cards = [checker(climate, neighbours, distances.pairs, choose), list(climate, never, choose)];
      patch(body, figures, h("div", { class: "distances" }, cards), method(neighbours, "overworld", distances));
      if (changes.a) body.querySelector(".checker")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }

    choose({});
  };
}

/**
 * @param {Climate} climate
 * @param {Neighbours} neighbours
 * @param {Pair[]} pairs
 * @param {Choose} choose
 */
function checker(climate, neighbours, pairs, choose) {
  const names = climate.rules.biomes
    .filter((it) => it.on_surface)
    .map((it) => it.biome)
    .sort();
  const [a, b] = ["a", "b"].map((name, at) => param(name) ?? USUAL_PAIR[at]);
  const lacking = [a, b].filter((name) => !names.includes(name));
  const pair = a === b ? undefined : pairs.find((it) => joins(it, [a, b]));
  const refusal =
    lacking.length > 0
      ? `${gameTitle(climate.game)} has no ${title(lacking[0])} on its surface.`
      : "Choose two different biomes.";
  return h(
    "section",
    { class: "card checker" },
    h("h2", { class: "eyebrow" }, "Check any pair"),
    h(
      "div",
      { class: "pair" },
      select("First biome", [...names, ...lacking], a, (name) => choose({ a: name, b })),
      iconButton("Swap", ICONS.swap, () => choose({ a: b, b: a })),
      select("Second biome", [...names, ...lacking], b, (name) => choose({ a, b: name })),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      pair ? verdict(climate, neighbours, pair) : h("p", { class: "notice" }, refusal),
    ),
  );
}

/**
 * @param {Climate} climate
 * @param {Pair[]} never The pairs that never touch, the closest first.
 * @param {Choose} choose
 */
function list(climate, never, choose) {
  const which = param("pairs") === "all" ? "all" : "notable";
  const shown = never.filter((pair, at) => which === "all" || at === 0 || NOTABLE.some((known) => joins(pair, known)));
  const rows = shown.map(({ a, b, closest, separation }) =>
    h(
      "tr",
      { onclick: () => choose({ a, b }) },
      h("td", {}, h("button", { class: "pair-name" }, biomeLabel(climate.biome(a)), biomeLabel(climate.biome(b)))),
      h("td", { class: "figure" }, closest ? `${count(closest.blocks)} blocks` : "unknown"),
      h("td", { class: "figure" }, separation ? `${separation.channel} ${fixed(separation.gap)}` : "boxes touch"),
    ),
  );
  const heads = [
    h("th", {}, "Pair"),
    h("th", { class: "figure" }, "Closest"),
    h("th", { class: "figure" }, "Parted by"),
  ];
  return h(
    "section",
    { class: "card pairs" },
    h(
      "div",
      { class: "card-head" },
      h("h2", { class: "eyebrow" }, "Pairs that never touch"),
      segmented("Pairs", ["notable", "all"], which, (pairs) => choose({ pairs: pairs === "all" ? pairs : null })),
    ),
    h("div", { class: "scroller" }, h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows))),
  );
}

/**
 * @param {Climate} climate
 * @param {Neighbours} neighbours
 * @param {Pair} pair
 */
function verdict(climate, { biomes, channels, steps }, { a, b, closest, separation }) {
  const crossings = biomes.find((it) => it.biome === a)?.neighbours.find((it) => it.biome === b)?.crossings ?? 0;
  const noise =
    channels.find((it) => it.channel === separation?.channel) ??
    channels.reduce((x, y) => (x.largest_step > y.largest_step ? x : y));
  const [headline, detail] = !closest
    ? ["They were never in one world.", "No world of the sample has both."]
    : closest.blocks === 0
      ? ["They touch.", `${title(a)} lies right beside ${title(b)} in the sample.`]
      : ["They never touched.", `At the closest, ${count(closest.blocks)} blocks of other biomes lay between them.`];
  const reasons = [
    [
      "Why",
      separation
        ? `Their nearest boxes are ${fixed(separation.distance)} apart, mostly in ${separation.channel} (${fixed(separation.gap)}).`
        : "Their boxes touch, so the least change of climate can lead from one to the other.",
    ],
    [
      "Monte-Carlo",
      crossings > 0
        ? `The rules allow a border: ${count(crossings)} of ${count(steps)} random steps crossed it.`
        : `None of ${count(steps)} random steps led from one to the other.`,
    ],
    ["For scale", `The largest step of ${noise.channel} over 4 blocks was ${fixed(noise.largest_step, 3)}.`],
  ];
  return [
    h(
      "div",
      { class: closest?.blocks === 0 ? "verdict touching" : "verdict" },
      h("h3", {}, headline),
      h("p", {}, detail),
    ),
    h(
      "dl",
      { class: "reasons" },
      reasons.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]),
    ),
    closest &&
      h(
        "a",
        { class: "button primary", href: placeLink(climate, [a, b], closest) },
        icon(ICONS.map),
        "See the closest place",
      ),
  ];
}

/**
 * @param {Climate} climate
 * @param {string[]} highlight
 * @param {NonNullable<Pair["closest"]>} closest
 */
function placeLink(climate, highlight, { seed, a, b, blocks }) {
  const [x, z] = [0, 1].map((axis) => (a[axis] + b[axis]) / 2);
  // No closer than 1:2, where the map still shows the 4×4 cells that were measured.
  const scale = 2 ** Math.ceil(Math.log2(Math.max(blocks / 300, 2)));
  return climate.link("map", {
    seed,
    x,
    z,
    scale,
    highlight,
    pin: [a, b].map((block, at) => `${block},${title(highlight[at])}`),
  });
}
