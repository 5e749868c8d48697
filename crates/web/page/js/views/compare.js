// Two worlds over one window.

import { go, param, remember } from "../address.js";
import { get, worldParams } from "../api.js";
import { fill, h } from "../dom.js";
import { gameTitle, percent, title } from "../format.js";
import { Camera, tieToAddress } from "../map/camera.js";
import { showDetailsOnClick } from "../map/details.js";
import { dimensionControl, gridControl, heightControl, markerControl, reliefControl } from "../map/layers.js";
import { WorldMap } from "../map/map.js";
import { biomeLabel, gameSelect, randomSeed, seedBox } from "../widgets.js";

/** @typedef {import("../types.js").World} World */

/** Each side's letter, and the names of its game and seed in the address. The first is the header's world. */
const SIDES = [
  { letter: "A", style: "side-a", game: "game", seed: "seed" },
  { letter: "B", style: "side-b", game: "game-b", seed: "seed-b" },
];

/** @type {import("../types.js").Mount} */
export async function mount(root, { catalogue, world, signal }) {
  remember({ "seed-b": param("seed-b") || randomSeed() });
  /** @type {World} */
  const other = await get(
    "world",
    { ...worldParams(world), game: param("game-b") ?? world.game.name, seed: param("seed-b") },
    signal,
  );
  const wider = other.border[2] > world.border[2] ? other : world;
  const camera = new Camera(wider.border);
  const maps = [world, other].map((each) => new WorldMap(each, camera, signal));

  const sides = SIDES.map(({ letter, style, game, seed }, at) => {
    const head = h(
      "div",
      { class: "side-head" },
      h("span", { class: "letter" }, letter),
      gameSelect(`Game ${letter}`, catalogue.games, maps[at].world.game, (name) => go({ [game]: name })),
      seedBox(`Seed ${letter}`, param(seed) ?? "", catalogue.limits.seed, (text) => go({ [seed]: text })),
    );
    return h("section", { class: `side ${style}` }, head, maps[at].element);
  });
  const report = h("section");
  maps.forEach((map, at) => {
    map.onPoint = (pixel) => maps[1 - at].point(pixel);
    map.onRest = () => fill(report, compare(maps));
    showDetailsOnClick(map);
  });

  const lacking = other.dimension !== world.dimension && `${gameTitle(other.game)} has no ${title(world.dimension)}.`;
  const layers = h(
    "section",
    {},
    dimensionControl(world),
    lacking && h("p", { class: "notice" }, lacking),
    (world.caves || other.caves) && heightControl(maps).element,
    reliefControl(maps),
    gridControl(maps),
  );
  fill(root, h("div", { class: "sides" }, sides), h("aside", { class: "panel" }, layers, report, markerControl(maps)));
  tieToAddress(camera, { ...world, home: [0, 0] }, maps[0].element);
}

/** @param {WorldMap[]} maps */
function compare([a, b]) {
  const shares = [a.ground.shares(), b.ground.shares()];
  const total = (/** @type {{ id: number }} */ { id }) => shares[0][id] + shares[1][id];
  const biomes = a.world.biomes.filter((biome) => total(biome) > 0).sort((x, y) => total(y) - total(x));
  const largest = Math.max(...biomes.flatMap(({ id }) => [shares[0][id], shares[1][id]]));
  const rows = biomes.map((biome) => {
    const cells = SIDES.map(({ style }, at) => {
      const share = shares[at][biome.id];
      return h("td", { class: `figure ${style}`, "--fill": share / largest }, share > 0 ? percent(share) : "–");
    });
    return h("tr", {}, h("td", {}, biomeLabel(biome)), cells);
  });
  const letters = SIDES.map(({ letter, style }) =>
    h("th", { class: `figure ${style}` }, h("span", { class: "letter" }, letter)),
  );
  return [
    h(
      "p",
      { class: "stats" },
      h("span", {}, h("strong", {}, percent(a.ground.agreement(b.ground))), " of the view agrees"),
    ),
    h("table", { class: "shares" }, h("tr", {}, h("th", {}, "Biomes in view"), letters), rows),
  ];
}
