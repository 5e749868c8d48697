// The distance table: how close two biomes ever come.

import { param, remember } from "../address.js";
import { loadClimate } from "../climate/data.js";
import { method } from "../climate/method.js";
import { fill, h } from "../dom.js";
import { count, fixed, title } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { biomeLabel, iconButton, pageHead, segmented, select, stats } from "../widgets.js";

/** @typedef {import("../climate/data.js").Climate} Climate */
/** @typedef {import("../climate/data.js").Neighbours} Neighbours */
/** @typedef {import("../climate/data.js").Pair} Pair */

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

/** @param {Pair} pair */
const apart = (pair) => pair.closest?.blocks ?? Number.MAX_SAFE_INTEGER;
/** @type {(pair: Pair, names: string[]) => boolean} */
const joins = (pair, names) => names.includes(pair.a) && names.includes(pair.b);

/** @type {import("../types.js").Mount} */
export async function mount(root, context) {
  const climate = await loadClimate(context);
  const body = h("div");
  const head = pageHead(
    "Distance table",
    "Some biomes never meet, because the noises cannot cross from one's climate to the other's in a step.",
  );
  fill(root, h("div", { class: "page" }, head, climate.notice, body));

  const neighbours = await climate.neighbours("overworld", body);
  const distances = await climate.distances(body);
  const names = climate.rules.biomes
    .filter((it) => it.on_surface)
    .map((it) => it.biome)
    .sort();
  const never = distances.pairs.filter((pair) => apart(pair) > 0).sort((a, b) => apart(a) - apart(b));
  const notable = never.filter((pair, at) => at === 0 || NOTABLE.some((known) => joins(pair, known)));

  const answer = h("div", { "aria-live": "polite" });
  const menus = ["a", "b"].map((name, at) => {
    const chosen = names.find((it) => it === param(name)) ?? NOTABLE[0][at];
    return select(at === 0 ? "First biome" : "Second biome", names, chosen, () =>
      check(menus[0].value, menus[1].value),
    );
  });
  const swap = iconButton("Swap", ICONS.swap, () => check(menus[1].value, menus[0].value));
  const checker = h(
    "section",
    { class: "card checker" },
    h("h2", { class: "eyebrow" }, "Check any pair"),
    h("div", { class: "pair" }, menus[0], swap, menus[1]),
    answer,
  );

  /** @type {(a: string, b: string) => void} */
  function check(a, b) {
    [menus[0].value, menus[1].value] = [a, b];
    remember({ a, b });
    const pair = distances.pairs.find((it) => joins(it, [a, b]));
    fill(answer, pair ? verdict(climate, neighbours, pair) : h("p", { class: "hint" }, "Choose two different biomes."));
  }

  /** @param {Pair} pair */
  function row(pair) {
    const { a, b, closest, separation } = pair;
    const onclick = () => {
      check(a, b);
      checker.scrollIntoView({ block: "nearest", behavior: "smooth" });
    };
    return h(
      "tr",
      { onclick },
      h("td", {}, h("button", { class: "pair-name" }, biomeLabel(climate.biome(a)), biomeLabel(climate.biome(b)))),
      h("td", { class: "figure" }, closest ? `${count(closest.blocks)} blocks` : "unknown"),
      h("td", { class: "figure" }, separation ? `${separation.channel} ${fixed(separation.gap)}` : "boxes touch"),
    );
  }

  const rows = h("tbody", {}, notable.map(row));
  const heads = [
    h("th", {}, "Pair"),
    h("th", { class: "figure" }, "Closest"),
    h("th", { class: "figure" }, "Parted by"),
  ];
  const list = h(
    "section",
    { class: "card pairs" },
    h(
      "div",
      { class: "card-head" },
      h("h2", { class: "eyebrow" }, "Pairs that never touch"),
      segmented("Pairs", ["notable", "all"], "notable", (which) =>
        fill(rows, (which === "all" ? never : notable).map(row)),
      ),
    ),
    h("div", { class: "scroller" }, h("table", {}, h("thead", {}, h("tr", {}, heads)), rows)),
  );
  const figures = stats([
    [count(distances.pairs.length), "pairs"],
    [count(never.length), "never touched"],
    [count(distances.cells), "cells read"],
    [count(distances.sampling.seeds), "worlds"],
  ]);
  fill(body, figures, h("div", { class: "distances" }, checker, list), method(neighbours, "overworld", distances));
  check(menus[0].value, menus[1].value);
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
  return climate.link("map", { seed, x, z, scale, highlight, pin: [a.join(), b.join()] });
}
