import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, worldloom } from "../harness.js";
import { labelled, scene } from "../user.js";

const FLAT = "?game=java-1.6&seed=404&relief=off&markers=";
const words = (name) => name.toLowerCase().replaceAll(" ", "_");

scene("map: the pointer agrees with the pixel and the command line", `${FLAT}&x=-70&z=35&scale=1.3`, async (user) => {
  const seen = new Set();
  for (let step = 0; step < 8; step++) {
    const { x, z, biome, swatch, pixel } = await user.pointAt(20 + 61 * step, 90 + 47 * step);
    assert.equal(pixel, swatch);
    const cell = worldloom(`biomes --game java-1.6 --seed 404 --scale 1 --area ${x},${z},1,1 --format csv`);
    assert.ok(cell.includes(words(biome)));
    seen.add(biome);
  }
  assert.ok(seen.size > 1);
});

scene(
  "map: zoomed out, it has rivers and ocean temperatures",
  "?game=java-1.16&seed=404&scale=16&markers=",
  async (user) => {
    for (const biome of ["River", "Cold Ocean"]) await user.sees(new RegExp(`^${biome}\\s+\\d`), ".legend li");
    const { x, z, biome } = await user.pointAt(300, 200);
    const cell = `${x & ~15},${z & ~15},16,16`;
    assert.ok(worldloom(`biomes --game java-1.16 --seed 404 --area ${cell} --format csv`).includes(words(biome)));
  },
);

scene("map: drag, wheel and keys move it, and the address restores it", `${FLAT}&x=0&z=0&scale=4`, async (user) => {
  await user.pointAt(300, 200);
  await user.page.mouse.down();
  await user.page.mouse.move(310 + 200, 54 + 250);
  await user.page.mouse.up();
  await user.addressHas("x", "400");
  await user.press("ArrowDown");
  await user.addressHas("z", "184");
  await user.press("+");
  await user.addressHas("scale", "2");
  await user.page.mouse.wheel({ deltaY: 300 });
  await user.until(() => new URLSearchParams(location.search).get("scale") > 2);
  await user.settled();
  const before = await user.pointAt(123, 321);
  await user.reload();
  assert.equal((await user.pointAt(124, 321)).z, before.z);
});

scene("map: Go to takes a pasted line, and stops at the border", `${FLAT}&scale=4`, async (user) => {
  await user.enter("Go to coordinates", "/tp Steve123 1500 ~ -2300");
  await user.addressHas("pin", "1500,-2300");
  await user.enter("Go to coordinates", "/execute in minecraft:the_nether run tp @s 15.50 64.00 -23.50 -12.30 4.50");
  await user.addressHas("dimension", "nether");
  await user.addressHas("pin", "15,-24");
  await user.settled();
  await user.enter("Go to coordinates", "39000000, 0");
  await user.sees("past the world's border");
  await user.settled();
  const [inside, outside] = [await user.pointAt(299, 200), await user.pointAt(300, 200)];
  assert.ok(inside.x < 30_000_000 && inside.biome);
  assert.ok(outside.x >= 30_000_000 && !outside.biome && outside.alpha === 0);
});

scene("map: land is shaded, and a click gives its ground", "?game=java-26.2&seed=0&x=0&z=0&markers=", async (user) => {
  assert.ok((await user.colours()) > 100);
  await user.click(labelled("Shaded relief"));
  await user.settled();
  assert.ok((await user.colours()) < 40);
  const [, x, z, y] = (await user.clickMap()).match(/X (\S+), Z (\S+).*Ground\s+Y (\S+),/s);
  const heights = worldloom(`heights --game java-26.2 --seed 0 --scale 1 --area ${x},${z},1,1 --format csv`);
  assert.ok(heights.endsWith(`,${y}\n`));

  await user.type("Search biomes", "deep dark");
  await user.click(".legend button");
  await user.addressHas("highlight", "deep_dark");
  await user.page.focus(labelled("Height"));
  await user.press("Home", "ArrowRight");
  await user.addressHas("y", "-60");
  await user.sees("%", ".legend .share");
});

scene(
  "map: a dimension is as it was left",
  "?game=java-1.21&seed=1&x=800&z=80&scale=1&y=12&pin=5,6&relief=off&hide=village",
  async (user) => {
    await user.click(".segmented label", "Nether");
    await user.addressHas("x", "100");
    await user.sees("Fortress", ".kinds");
    await user.click(".segmented label", "Overworld");
    await user.addressHas("y", "12");
    const params = await user.params();
    assert.deepEqual(
      ["x", "z", "scale", "pin", "hide"].map((name) => params.get(name)),
      ["800", "80", "1", "5,6", "village"],
    );
  },
);

scene(
  "map: a console from Update Aquatic has its land, though no save",
  "?game=console-late&seed=404&x=0&z=0&scale=0.25",
  async (user) => {
    assert.ok((await user.colours()) > 40, "it has relief");
    await user.click(".segmented label", "Terrain");
    assert.match(await user.clickMap(), /Ground/);
  },
);

scene(
  "map: terrain stays under a highlight, and makes a picture and a save",
  "?game=console&seed=404&x=0&z=0&scale=0.25",
  async (user) => {
    assert.ok((await user.colours()) > 40, "the default game has relief too");
    await user.click(".segmented label", "Terrain");
    await user.click(labelled("Export as PNG"));
    const png = await user.download();
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 600]);
    await user.settled();
    await user.click(labelled("Export as PNG"));
    assert.ok(png.equals(await user.download()), "a picture that is asked for early waits for the tiles");

    await user.click(".legend li:not(.absent) button");
    await user.settled();
    assert.ok((await user.colours()) > 256, "shaded blocks have more colours than there are biomes");

    await user.click(labelled("Download as a save"));
    await user.click("dialog .primary");
    writeFileSync(join(scratch, "download.zip"), await user.download());
    assert.match(worldloom("verify download.zip"), /100/);
    await user.until(() => document.activeElement.ariaLabel === "Download as a save");
  },
);

scene(
  "map: a Beta download says which game opens it",
  "?game=beta-1.7.3&seed=1&scale=0.1&relief=off&markers=",
  async (user) => {
    await user.click(labelled("Download as a save"));
    await user.sees("Today's game does not open", "dialog");
    await user.click("dialog .toggle");
    await user.sees("or any later release", "dialog");
  },
);
