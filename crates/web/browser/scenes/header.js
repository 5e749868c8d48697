import assert from "node:assert/strict";
import { labelled, scene } from "../user.js";

const FLAT = "?game=java-1.16&seed=404&markers=";

scene("header: the click that ends a typed seed is not lost", FLAT, async (user) => {
  await user.type("Seed", "405");
  const { x, y } = await user.box(labelled("Grid"));
  await user.page.mouse.move(x + 9, y + 9);
  await user.page.mouse.down();
  await user.until(() => document.title.includes("405"));
  await user.settled();
  await user.page.mouse.up();
  await user.addressHas("grid", "off");
  await user.addressHas("seed", "405");
});

scene("header: it is shared, has every release, and a seed stays text", FLAT, async (user) => {
  const games = await user.page.$$eval(".game option", (all) => all.map((it) => it.value));
  for (const game of [
    "java-1.20.1",
    "java-1.7.2",
    "beta-1.6.6",
    "console-tu46",
    "bedrock-1.21.60",
    "bedrock-1.16.221",
  ]) {
    assert.ok(games.includes(game), game);
  }
  const seed = "<img src=x>";
  await user.enter("Seed", seed);
  for (const name of ["Finder", "Compare", "Map"]) {
    await user.click("nav a", name);
    await user.until((name) => document.title.startsWith(name), name);
    assert.equal(await user.value("Seed"), seed);
    assert.equal((await user.page.$$("img")).length, 1);
  }
  await user.choose("Game", "console-late");
  await user.click(labelled("World options"));
  await user.sees("Biome scale", ".options");
  await user.choose("World size", "small");
  await user.addressHas("size", "small");
});

scene("header: it outlasts a world that is refused", "?game=bedrock-1.16&seed=99999999999&markers=", async (user) => {
  await user.sees("has no seed", "main");
  await user.enter("Seed", "9");
  await user.sees("Village", ".panel");
});
