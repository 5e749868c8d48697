import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { program } from "../harness.js";
import { labelled, scene } from "../user.js";

const FINDER = "?view=finder&game=java-1.6&seed=404";
const ENDLESS = "mushroom_fields covers >99% within 2000";
const seedsOf = (user) => user.texts(".hit strong");

async function seedsOfCommand(user) {
  const command = (await user.text("code")).replace("worldloom", '"$PROGRAM"');
  return execSync(command, { env: { PROGRAM: program }, encoding: "utf8", stdio: "pipe" })
    .trim()
    .split("\n");
}

scene("finder: its command finds the same random seeds, and a reload keeps them", FINDER, async (user) => {
  await user.choose("Biome or structure", "mushroom_fields");
  await user.click("button", "Add clause");
  await user.enter("Hits", "3");
  await user.sees("Done");
  const seeds = await seedsOf(user);
  assert.deepEqual(seeds, await seedsOfCommand(user));
  await user.reload();
  assert.deepEqual(await seedsOf(user), seeds);
  await user.until(() => document.querySelectorAll(".hit canvas").length === 3);
  await user.look("finder");

  await user.choose("Game", "java-1.16.5");
  await user.sees("Back to the Java 1.6.4 search, 3 hits");
  assert.deepEqual(await seedsOf(user), [], "old hits do not stand beside a new question");
  await user.click("a", "Back to the");
  await user.click(".hit a", seeds[2]);
  await user.addressHas("seed", seeds[2]);
  assert.match((await user.params()).get("pin"), /,Mushroom Fields$/);
});

scene("finder: it takes comments and one seed, and selects the very words at fault", FINDER, async (user) => {
  await user.type("Clauses", "# no jungl within 100\nno jungl within 100 # too wet");
  await user.click("button", "Find seeds");
  await user.sees("Did you mean jungle", ".question");
  const selection = await user.page.$eval("textarea", (box) => [box.selectionStart, box.selectionEnd]);
  assert.deepEqual(selection, [25, 30]);
  await user.page.keyboard.type("desert");
  await user.enter("Seeds", "404");
  await user.sees(/1\s+seeds tried[^]*Done/);

  await user.open("?view=finder&game=java-1.16&seed=1&where=end_city+within+300");
  await user.click("button", "Find seeds");
  await user.sees("", ".question .problem");
  assert.doesNotMatch(await user.text(".question .problem"), /--/);
});

scene(
  "finder: only Stop stops a search, which runs beside the map",
  `${FINDER}&where=${encodeURIComponent(ENDLESS)}`,
  async (user) => {
    await user.click("button", "Find seeds", { count: 2 });
    await user.page.focus(labelled("Seeds"));
    await user.press("Enter");
    await user.sees("Searching…");
    await user.click("nav a", "Map");
    await user.sees("Plains", ".legend");
    await user.click("nav a", "Finder");
    await user.sees("Searching…");
    await user.type("Hits", "0");
    await user.click("button", "Stop");
    await user.type("Hits", "24");
    await user.sees("Stopped");
  },
);

scene(
  "finder: any order finds what its command finds",
  "?view=finder&game=java-1.16&seed=1&any=true&limit=2&where=2+swamp_hut+within+400",
  async (user) => {
    await user.click("button", "Find seeds");
    await user.sees("Done");
    assert.deepEqual(await seedsOf(user), await seedsOfCommand(user));
  },
);

scene("finder: a hit lists all that was found, and its map marks it", "", async (user) => {
  const where = "where=5+shipwreck+within+1500&where=fortress+within+500";
  await user.open(`?view=finder&game=java-1.16&seed=1&seeds=0..200&limit=1&${where}`);
  await user.click("button", "Find seeds");
  await user.sees("Fortress (Nether)", ".hit");
  assert.equal((await user.text(".hit")).match(/Shipwreck/g).length, 5);
  await user.click(".thumbnail");
  await user.sees("Shipwreck", ".kinds [aria-pressed=true]");
  await user.settled();
  await user.look("hit");
});

scene("finder: a console's hit shows its world and no more", "", async (user) => {
  const where = "where=ocean+at+-420,-420&where=ocean+at+420,420";
  await user.open(`?view=finder&game=console&seed=1&seeds=0..50&limit=1&${where}`);
  await user.click("button", "Find seeds");
  await user.until(() => document.querySelector(".hit canvas")?.width === 864 / 4);
  const href = await user.page.$eval(".thumbnail", (link) => link.href);
  await user.open("", `${href}&relief=off`);
  assert.ok((await user.pointAt(100, 250)).biome, "the world fills the map");
});
