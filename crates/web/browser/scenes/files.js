import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inRepository, scratch, worldloom } from "../harness.js";
import { labelled, scene } from "../user.js";

const START = "?game=java-1.6&seed=3&markers=&relief=off&x=0&z=0";
const at = (name) => join(scratch, name);

/** A zip of files, by their paths within it. */
function zip(name, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(at(`${name}.d/${path}`)), { recursive: true });
    writeFileSync(at(`${name}.d/${path}`), text);
  }
  execFileSync("zip", ["-qr", at(name), "."], { cwd: at(`${name}.d`) });
  return at(name);
}

scene("files: a level.dat gives its world, and a zipped save its blocks", START, async (user) => {
  worldloom("generate -o mine --game java-1.8 --seed 77 --type large-biomes --area 5120,0,48,48");
  await user.drop(at("mine/level.dat"));
  await user.sees(/Opened|Which release/);
  if (await user.page.$("dialog")) await user.click("dialog button", "Java 1.8");
  await user.addressHas("seed", "77");
  await user.addressHas("type", "large-biomes");

  execFileSync("zip", ["-qr", "mine.zip", "mine"], { cwd: scratch });
  await user.drop(at("mine.zip"));
  await user.click(".segmented label", "Saved");
  await user.addressHas("style", "saved");
  await user.reload();
  assert.ok((await user.colours()) > 5);
  assert.equal((await user.pointAt(20, 200)).alpha, 0, "the save has no land there");
  await user.look("saved");
});

scene("files: a pack changes the world until it is removed", START, async (user) => {
  const before = await user.colours();
  await user.drop(inRepository("packs/wildwoods.toml"));
  await user.sees("Added wildwoods.toml");
  await user.until(() => location.search.includes("files="));
  await user.settled();
  assert.notEqual(await user.colours(), before);
  await user.click(labelled("World options"));
  await user.click(labelled("Remove wildwoods.toml"));
  await user.addressHas("files", null);
  await user.settled();
  assert.equal(await user.colours(), before);

  const fromNotepad = at("notepad.toml");
  writeFileSync(fromNotepad, `\ufeff${readFileSync(inRepository("packs/wildwoods.toml"), "utf8")}`, "utf16le");
  await user.drop(fromNotepad);
  await user.sees("Added notepad.toml");
});

scene(
  "files: a data pack moves the land, and a jar is taken",
  "?game=java-1.21.4&seed=1&markers=&relief=off&scale=1",
  async (user) => {
    const source = { type: "minecraft:fixed", biome: "minecraft:desert" };
    const generator = { type: "minecraft:noise", settings: "minecraft:overworld", biome_source: source };
    const pack = zip("desert.zip", {
      "pack.mcmeta": JSON.stringify({ pack: { pack_format: 61, description: "" } }),
      "data/minecraft/dimension/overworld.json": JSON.stringify({ type: "minecraft:overworld", generator }),
    });
    await user.drop(pack);
    await user.sees(/^Desert\s+100.0%/, ".legend li");
    await user.drop(zip("old.jar", { "assets/minecraft/structures/mansion/entrance.nbt": "" }));
    await user.sees("Added old.jar");
  },
);

scene("files: what is no save is refused, and changes nothing", START, async (user) => {
  writeFileSync(at("notes.txt"), "only some words");
  writeFileSync(at("bad.toml"), "format = ");
  for (const name of ["notes.txt", "bad.toml"]) {
    await user.drop(at(name));
    await user.sees(new RegExp(`.${name.slice(1)}`), ".toast .problem");
  }
  assert.equal((await user.params()).get("files"), null);
});
