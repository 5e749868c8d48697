import assert from "node:assert/strict";
import { labelled, scene } from "../user.js";

const START = "?game=console&seed=1&view=";

scene("climate: sliders and presets choose the winner", `${START}climate`, async (user) => {
  await user.sees(/River\s+id 7 · inside its box/, ".winner");
  await user.sees(/Forest\s+0.0195\s+Beach\s+0.0245/, ".winner table");
  await user.sees("113,246,208 cells sampled");
  await user.look("climate");
  await user.page.focus(labelled("Continentalness"));
  await user.press("Home");
  await user.sees("Mushroom Fields", ".winner .biome-head");
  await user.click(".chip", "Sulfur leak");
  await user.sees(/Sulfur Caves\s+id 187 · outside/, ".winner");
});

scene(
  "neighbours: they agree with the distances, and lead to the map",
  `${START}neighbours&biome=cherry_grove`,
  async (user) => {
    await user.sees("so they are an estimate");
    const observed = await user.texts(".biome-card .chip:not(.dashed)");
    await user.look("neighbours");
    await user.click("nav a", "Distances");
    await user.click(".segmented label", "All");
    await user.sees("so they are an estimate");
    const apart = (await user.texts(".pair-name")).filter((pair) => pair.includes("Cherry Grove"));
    const others = apart.map((pair) => pair.replace("Cherry Grove", "").trim());
    assert.equal(observed.length + others.length, 52);
    assert.ok(observed.every((chip) => !others.includes(chip.replace(/\s*[<\d].*/s, ""))));

    await user.click("nav a", "Neighbours");
    await user.click(".groups .chip", "Lush Caves");
    await user.click(".biome-card a", "Open on map");
    await user.sees(/Biome\s+Lush Caves/, ".details");
  },
);

scene(
  "neighbours: a biome that the game lacks is said to be so",
  `${START}neighbours&dimension=end&biome=plains`,
  async (user) => {
    await user.sees("has no Plains", ".biome-card");
  },
);

scene("distances: a pair's closest place is on the map", `${START}distances`, async (user) => {
  await user.sees("1,378 pairs");
  await user.choose("First biome", "plains");
  await user.choose("Second biome", "river");
  await user.sees("They touch.");
  await user.click(".pair-name", "Dark ForestCherry Grove");
  await user.sees("mostly in humidity (0.40)");
  await user.look("distances");
  const href = await user.page.$eval(".checker a", (link) => link.href);
  await user.open("", `${href}&relief=off&markers=`);
  const pins = (await user.params()).getAll("pin");
  for (const [at, biome] of ["Dark Forest", "Cherry Grove"].entries()) {
    await user.page.mouse.move(0, 0);
    await user.enter("Go to coordinates", pins[at].split(",", 2).join(" "));
    await user.sees(biome, ".readout");
  }
});
