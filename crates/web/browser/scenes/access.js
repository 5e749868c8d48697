import assert from "node:assert/strict";
import { isFirefox } from "../harness.js";
import { labelled, scene } from "../user.js";

const MAP = "?game=java-1.16&seed=404&x=0&z=0";

scene("keyboard: the map is near, and its markers, cards and controls keep the focus", MAP, async (user) => {
  await user.press("Tab", "Enter");
  assert.match(await user.focused(), /^Map\./);
  await user.press("n");
  await user.sees("Position", ".details");
  const first = await user.text(".details table");
  await user.press("n");
  assert.notEqual(await user.text(".details table"), first);
  await user.look("keyboard");
  await user.tabTo("Ticked off");
  await user.press(" ", "Escape");
  assert.match(await user.focused(), /^Map\./);
  await user.press("ArrowLeft", "Enter");
  await user.sees("/tp", ".details");

  await user.tabTo("Overworld");
  await user.press("ArrowRight");
  await user.sees("Fortress", ".kinds");
  assert.equal(await user.focused(), "Nether");
  await user.tabTo("Go to the nearest Fortress");
  await user.press("Enter");
  await user.sees("Fortress", ".details h2");
  assert.equal(await user.focused(), "Go to the nearest Fortress");
});

scene("keyboard: a search and a chip need no pointer", "?view=finder&game=java-1.16&seed=1&limit=1", async (user) => {
  await user.tabTo("Mushroom island");
  await user.press("Enter");
  await user.sees("Done");
  assert.equal(await user.focused(), "Clauses");
  await user.tabTo("Copy the seed");
  await user.open("?view=neighbours&game=console&seed=1");
  await user.tabTo("Sunflower Plains");
  await user.press("Enter");
  await user.addressHas("biome", "sunflower_plains");
  assert.match(await user.focused(), /^Sunflower Plains/);
});

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

for (const [way, width, height] of [
  ["upright", 390, 720],
  ["sideways", 720, 390],
]) {
  const screen = { width, height, ...(!isFirefox && { hasTouch: true }) };
  scene(
    `phone, ${way}: a card hides neither its place nor Layers, and no view is too wide`,
    "?game=console-late&seed=404&markers=&relief=off&scale=1",
    async (user) => {
      const map = await user.box(".overlay");
      const [, x, z] = (await user.clickMap(map.width / 4, map.height / 5)).match(/X (\S+), Z (\S+)/).map(Number);
      await user.until(() => location.search.includes("x="));
      const [card, params] = [await user.box(".details"), await user.params()];
      const [left, top] = [
        map.left + map.width / 2 + x - params.get("x"),
        map.top + map.height / 2 + z - params.get("z"),
      ];
      const spot = { left, top, right: left + 1, bottom: top + 1 };
      assert.ok(overlap(map, spot) && !overlap(card, spot) && !overlap(card, await user.box(".sheet-button")));
      assert.ok(card.height > 200);
      await user.look(`phone-${way}-card`);
      await user.click(".sheet-button");
      await user.settled();
      await user.look(`phone-${way}-layers`);

      for (const [name, ready] of [
        ["Compare", ".shares"],
        ["Climate", ".plane"],
        ["Neighbours", ".biome-card"],
        ["Distances", ".pairs"],
        ["Finder", ".question .switches label"],
      ]) {
        await user.click("nav a", name);
        await user.sees("", ready);
        assert.ok(await user.page.$eval(".view", (view) => view.scrollWidth <= view.clientWidth), name);
        await user.look(`phone-${way}-${name}`);
      }
      await user.type("Clauses", "jungl within 1");
      await user.page.focus(labelled("Seeds"));
      await user.press("Enter");
      await user.sees("Did you mean", ".question .problem");
      const problem = await user.box(".question .problem");
      assert.ok(problem.top >= 0 && problem.bottom <= height + 1);
    },
    { screen },
  );
}

scene(
  "phone: two fingers zoom",
  `${MAP}&markers=&scale=4`,
  async (user) => {
    const fingers = [
      await user.page.touchscreen.touchStart(150, 300),
      await user.page.touchscreen.touchStart(200, 300),
    ];
    await fingers[0].move(125, 300);
    await fingers[1].move(225, 300);
    for (const finger of fingers) await finger.end();
    await user.addressHas("scale", "2");
  },
  { screen: { width: 390, height: 720, hasTouch: true }, skip: isFirefox },
);
