// Five sliders, and the biome that they choose.

import { param, remember } from "../address.js";
import { get, newestOnly } from "../api.js";
import { h, patch } from "../dom.js";
import { clamp, fixed, rgb, title } from "../format.js";
import { biomeLabel, swatch } from "../widgets.js";
import { rangeBars } from "./ranges.js";

/** @typedef {import("./data.js").Climate} Climate */
/** @typedef {import("./data.js").Range} Range */
/** @typedef {{ biome: string, distance: number }} Rival */
/** @typedef {Rival & { point: number[], ranges: Range[], inside: boolean, rivals: Rival[] }} Explanation */

/** The channels that are noises, each with its place in a point. Depth, the fifth of six, stays at 0. */
const SLIDERS = [
  { channel: "temperature", at: 0, ends: ["frozen", "hot"] },
  { channel: "humidity", at: 1, ends: ["arid", "humid"] },
  { channel: "continentalness", at: 2, ends: ["open sea", "far inland"] },
  { channel: "erosion", at: 3, ends: ["mountains", "flat land"] },
  { channel: "weirdness", at: 5, ends: ["usual kinds", "rare kinds"] },
];
const RIVALS = 4;

/** @param {AbortSignal} signal */
export function playground(signal) {
  /** @type {Climate} */
  let climate;
  /** @type {number[]} */
  let point = [];
  const [result, presets] = [h("div", { class: "winner", "aria-live": "polite" }), h("div", { class: "chips" })];
  const nextSignal = newestOnly(signal);

  const sliders = SLIDERS.map(({ channel, at, ends }) => {
    const limits = { min: -1.5, max: 1.5, step: "any" };
    const range = h("input", { type: "range", "aria-label": title(channel), ...limits, oninput: () => set(range) });
    const box = h("input", {
      type: "number",
      "aria-label": `${title(channel)} as a number`,
      ...limits,
      onchange: () => set(box),
    });
    /** @param {HTMLInputElement} input */
    function set(input) {
      const reading = clamp(input.valueAsNumber || 0, Number(range.min), Number(range.max));
      moveTo(point.with(at, Number(reading.toFixed(4))));
    }
    const words = h(
      "div",
      { class: "ends hint" },
      ends.map((end) => h("span", {}, end)),
    );
    return {
      channel,
      at,
      range,
      box,
      element: h("div", { class: "slider" }, h("strong", {}, title(channel)), box, range, words),
    };
  });

  /** @param {number[]} next */
  async function moveTo(next) {
    point = next;
    for (const { at, range, box } of sliders) range.value = box.value = String(point[at]);
    remember({ point: point.join() });
    patch(result, explain(climate, await get("climate/at", { ...climate.header, point: point.join() }, nextSignal())));
  }

  /** @param {Climate["presets"][number]} preset */
  function chip({ biome, point, leak }) {
    const name = leak ? `${title(biome).replace(" Caves", "")} leak` : title(biome);
    return h(
      "button",
      { "data-key": name, class: "chip", onclick: () => moveTo(point) },
      swatch(climate.biome(biome)),
      name,
    );
  }

  const controls = h(
    "div",
    {},
    h("h2", { class: "eyebrow" }, "Your point, at depth 0"),
    sliders.map((slider) => slider.element),
  );

  return {
    element: h(
      "section",
      { class: "playground card" },
      controls,
      result,
      h("div", { class: "presets" }, h("h2", { class: "eyebrow" }, "Jump to"), presets),
    ),
    /** @param {Climate} rules */
    show(rules) {
      climate = rules;
      patch(presets, climate.presets.map(chip));
      const stated = (param("point") ?? "").split(",").map(Number);
      return moveTo(stated.length === 6 && stated.every(Number.isFinite) ? stated : climate.presets[0].point);
    },
    /** @param {Range[]} measured The ranges that the sliders cover from now on. */
    limit(measured) {
      for (const { channel, at, range, box } of sliders) {
        const { min, max } = /** @type {Range} */ (measured.find((it) => it.channel === channel));
        for (const input of [range, box]) Object.assign(input, { min, max, value: point[at] });
      }
    },
  };
}

/**
 * @param {Climate} climate
 * @param {Explanation} explanation
 */
function explain(climate, { biome: name, point, ranges, inside, distance, rivals }) {
  const biome = climate.biome(name);
  const isCave = climate.rules.biomes.some((it) => it.biome === name && it.group === "caves");
  const verdict = inside ? "inside its box" : `outside every box; this one is nearest, ${fixed(distance, 4)} away`;
  const rows = rivals
    .slice(0, RIVALS)
    .map((rival) =>
      h(
        "tr",
        {},
        h("td", {}, biomeLabel(climate.biome(rival.biome))),
        h("td", { class: "figure" }, fixed(rival.distance, 4)),
      ),
    );
  return [
    h(
      "div",
      { class: "biome-head", "--colour": rgb(biome.colour) },
      h("div", {}, h("h2", {}, title(name)), h("p", {}, `id ${biome.id} · ${verdict}`)),
      h("a", { class: "button", href: climate.link("neighbours", { biome: name }) }, "Neighbours"),
    ),
    isCave &&
      h("p", { class: "notice" }, "A leak: no surface box comes this far out, so a cave's wins even at depth 0."),
    h("h2", { class: "eyebrow" }, "The winning box, and your point"),
    rangeBars(ranges, point),
    h("h2", { class: "eyebrow" }, "One small step away"),
    h("table", {}, rows),
  ];
}
