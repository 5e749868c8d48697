import assert from "node:assert/strict";
import { worldloom } from "../harness.js";
import { labelled, scene } from "../user.js";

const OLD = "?game=java-1.6&seed=404&relief=off";
const NEAREST = "Nearest structure, biome or block";
const locate = (line) => worldloom(`locate ${line} --json`).trim().split("\n").map(JSON.parse);
const pressed = (user) => user.texts(".kinds [aria-pressed=true]");

scene(
  "markers: the nearest are listed with distances, and can be ticked off",
  `${OLD}&markers=&x=0&z=0`,
  async (user) => {
    const villages = locate("village --game java-1.6 --seed 404 --center 0,0 --limit 5");
    await user.click(labelled("Go to the nearest Village"));
    await user.sees(`${villages[4].x}, ${villages[4].z}`, ".nearest");
    const distances = (await user.texts(".nearest .share")).map((text) => parseInt(text.replace(",", "")));
    assert.deepEqual(
      distances,
      villages.map((village) => village.distance),
    );
    await user.settled();
    const card = await user.text(".details");
    assert.match(card, new RegExp(`From the spawn\\s+[\\d,]+ blocks [NESW]+.*Pieces.*/tp @p ${villages[0].x} `, "s"));
    await user.click(labelled("Ticked off"));
    await user.look("nearest");

    await user.open(`${OLD}&x=${villages[0].x}&z=${villages[0].z}`);
    await user.clickMap();
    assert.ok(await user.page.$eval(labelled("Ticked off"), (box) => box.checked));
  },
);

scene("markers: a biome's pin opens its own card", "?game=java-1.16&seed=404&markers=&x=0&z=0", async (user) => {
  const [{ x, z }] = locate("warm_ocean --game java-1.16 --seed 404 --center 0,0 --limit 1");
  await user.clickMap(-100, 0);
  await user.enter(NEAREST, "warm ocean");
  await user.sees(new RegExp(`^Warm Ocean\\s+Position\\s+X ${x}, Z ${z}[^]*Biome\\s+Warm Ocean`), ".details");
  await user.enter("Go to coordinates", `${x}, ${z}`);
  assert.ok(await user.page.$(".details[hidden]"), "the old card closes");
  assert.match(await user.clickMap(0, -20), new RegExp(`X ${x}, Z ${z}.*Biome\\s+Warm Ocean`, "s"));
});

scene(
  "markers: a long search shows and can be stopped, and a refusal says where it looked",
  "?game=java-1.21&seed=1&markers=&y=200&scale=1",
  async (user) => {
    await user.enter(NEAREST, "deep_dark");
    await user.sees("Searching for Deep Dark", ".nearest");
    await user.click(".nearest button", "Stop");
    await user.open("?game=console&seed=404&markers=&relief=off");
    await user.enter(NEAREST, "desert");
    await user.sees("There is no Desert at the surface in this world");
    await user.enter(NEAREST, "mushroom_field_shor");
    await user.sees("mushroom_field_shore", ".nearest .problem");
  },
);

scene("markers: a dungeon has its loot, and a book its enchantment", "", async (user) => {
  const [book] = locate("chest --item enchanted_book --game java-1.6 --seed 404 --limit 1");
  const [dungeon] = locate(`dungeon --game java-1.6 --seed 404 --center ${book.x},${book.z} --limit 1`);
  await user.open(`${OLD}&markers=chest&x=${book.x + 0.5}&z=${book.z + 0.5}&scale=0.03125`);
  const [enchantment] = book.items.find((it) => it.enchanted).enchanted;
  assert.match(await user.clickMap(), new RegExp(`Enchanted Book \\(${enchantment.replaceAll("_", " ")}`, "i"));
  await user.open(`${OLD}&markers=dungeon&x=${dungeon.x}&z=${dungeon.z}&scale=0.125`);
  assert.match(await user.clickMap(), /^Dungeon.*Chest at X.*× \d/is);
  await user.look("dungeon");
});

scene("markers: variants are sought and shown", "?game=java-1.21&seed=1&dimension=nether&x=0&z=0", async (user) => {
  const kind = "bastion_remnant[type=treasure]";
  const [{ x, z }] = locate(`${kind} --game java-1.21 --seed 1 --center 0,0 --limit 1`);
  assert.ok(await user.page.$(`datalist option[value="${kind}"]`));
  await user.enter(NEAREST, kind);
  await user.sees(new RegExp(`In the Nether\\s+X ${x},.* Z ${z}[^]*Type\\s+Treasure`), ".details");
});

scene("markers: a choice says nothing of another game's kinds", OLD, async (user) => {
  await user.click(".kinds button", "Village");
  await user.choose("Game", "java-1.16.5");
  await user.sees("Monument", ".kinds");
  assert.ok((await pressed(user)).includes("Monument") && !(await pressed(user)).includes("Village"));
});

scene("markers: a player's pins are named and kept", `${OLD}&markers=&x=0&z=0`, async (user) => {
  await user.clickMap(-100, 0);
  await user.click(".details button", "Keep as my pin");
  await user.page.keyboard.type("<b>Home</b>");
  await user.reload();
  await user.click(".own button", "<b>Home</b>");
  await user.sees("<b>Home</b>", ".details h2");
  await user.click(".details button", "Remove");
  assert.deepEqual(await user.texts(".own"), []);
});
