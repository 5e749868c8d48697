// Each view, used as a person would use it. What the page shows is checked against the command line.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, program, serve, settled } from "./harness.js";

const [server, browser] = await Promise.all([serve("--game", "java-1.6", "--seed", "404"), launch()]);
after(() => browser.close().finally(server.stop));

const worldloom = (line) => execFileSync(program, line.split(" "), { encoding: "utf8", stdio: "pipe" });
const words = (name) => name.toLowerCase().replaceAll(" ", "_");
const LAPTOP = { viewport: { width: 1110, height: 654 } };
const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true, colorScheme: "dark" };

/** A test that starts at an address, and fails on any error in the console. */
function view(name, search, use, device = LAPTOP) {
  test(name, async () => {
    const page = await browser.newPage(device);
    page.setDefaultTimeout(240_000);
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.goto(server.url + search);
    await use(page).finally(() => page.close());
    assert.deepEqual(errors, []);
  });
}

async function addressHas(page, name, value) {
  await page.waitForURL((url) => url.searchParams.get(name) === value);
}

/** Points at a pixel of the first map. Gives the readout, with the colours of its swatch and of the pixel. */
async function pointAt(page, column, row) {
  await page
    .locator(".overlay")
    .first()
    .hover({ position: { x: column, y: row } });
  return page.evaluate(
    ([column, row]) => {
      const [x, z] = document.querySelector(".coordinates").textContent.match(/-?\d+/g).map(Number);
      const [red, green, blue, alpha] = document
        .querySelector(".ground")
        .getContext("2d")
        .getImageData(column, row, 1, 1).data;
      const biome = document.querySelector(".readout .biome");
      const swatch = biome?.firstChild.style.getPropertyValue("--colour");
      return { x, z, biome: biome?.textContent, swatch, pixel: `rgb(${red} ${green} ${blue})`, alpha };
    },
    [column, row],
  );
}

async function clickMiddle(page) {
  await settled(page);
  await page.locator(".overlay").click();
  return page.locator(".details").innerText();
}

view("map: the pointer agrees with the pixel and the command line", "?x=-70&z=35&scale=1.3&markers=", async (page) => {
  await settled(page);
  const seen = new Set();
  for (let step = 0; step < 12; step++) {
    const { x, z, biome, swatch, pixel } = await pointAt(page, 20 + 61 * step, 90 + 37 * step);
    assert.equal(pixel, swatch);
    assert.ok(
      worldloom(`biomes --game java-1.6 --seed 404 --scale 1 --area ${x},${z},1,1 --format csv`).includes(words(biome)),
    );
    seen.add(biome);
  }
  assert.ok(seen.size > 1);
});

view("map: drag, wheel and keys move it, and the address restores it", "?x=0&z=0&scale=4", async (page) => {
  await pointAt(page, 400, 300);
  await page.mouse.down();
  await page.mouse.move(310 + 300, 54 + 350);
  await page.mouse.up();
  await addressHas(page, "x", "400");
  await page.keyboard.press("ArrowDown");
  await addressHas(page, "z", "184");
  await page.keyboard.press("+");
  await addressHas(page, "scale", "2");
  await page.mouse.wheel(0, 300);
  await addressHas(page, "scale", "4");
  await settled(page);
  const before = await pointAt(page, 123, 321);
  await page.reload();
  await settled(page);
  assert.deepEqual(await pointAt(page, 123, 321), before);
});

view("map: the legend highlights, and the slider finds caves", "?game=java-1.21&seed=42&x=0&z=0", async (page) => {
  await settled(page);
  const { biome } = await pointAt(page, 200, 200);
  await page.getByLabel("Search biomes").fill("deep dark");
  await page.locator(".legend button").first().click();
  await settled(page);
  const faded = await pointAt(page, 200, 200);
  assert.ok(faded.pixel !== faded.swatch && faded.biome === biome);
  await page.getByLabel("Height").fill("-52");
  await page.locator(".legend .share", { hasText: "%" }).waitFor();
  await addressHas(page, "highlight", "deep_dark");
});

view("map: land is shaded, and a click gives its ground", "?game=java-26.2&seed=0&x=0&z=0&markers=", async (page) => {
  const shadedPixels = async () => {
    await settled(page);
    const points = [];
    for (let step = 0; step < 6; step++) points.push(await pointAt(page, 40 + 97 * step, 90 + 71 * step));
    return points.filter(({ pixel, swatch }) => pixel !== swatch).length;
  };
  assert.ok((await shadedPixels()) > 0);
  await page.getByLabel("Shaded relief").click();
  assert.equal(await shadedPixels(), 0);
  await page.getByLabel("Biomes at the true ground").click();
  await addressHas(page, "y", "ground");

  await clickMiddle(page);
  await page.locator(".details td", { hasText: "Ground" }).waitFor();
  const [, x, z, y] = (await page.locator(".details").innerText()).match(/X (\S+), Z (\S+).*Ground\s+Y (\S+),/s);
  const heights = worldloom(`heights --game java-26.2 --seed 0 --scale 1 --area ${x},${z},1,1 --format csv`);
  assert.ok(heights.endsWith(`,${y}\n`));
});

view("map: markers give details, loot and a /tp line", "", async (page) => {
  for (const kind of ["village", "chest"]) {
    const found = JSON.parse(worldloom(`locate ${kind} --game java-1.6 --seed 404 --limit 1 --json`));
    await page.goto(`${server.url}?markers=${kind}&x=${found.x}&z=${found.z}&scale=0.125`);
    const details = await clickMiddle(page);
    assert.match(details, new RegExp(`/tp @p ${found.x} \\S+ ${found.z}`));
    assert.match(details, kind === "chest" ? /× \d/ : /Pieces/);
  }
});

view("map: terrain, a picture and a save", "?game=console&x=0&z=0&scale=0.25&style=terrain", async (page) => {
  await settled(page);
  const colours = await page
    .locator(".ground")
    .evaluate(
      (canvas) => new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 800, 600).data.buffer)).size,
    );
  assert.ok(colours > 256, "shaded blocks have more colours than there are biomes");
  const downloaded = async (button) => (await Promise.all([page.waitForEvent("download"), button.click()]))[0].path();
  const png = readFileSync(await downloaded(page.getByLabel("Export as PNG")));
  assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 800]);

  await page.getByLabel("Download as a save").click();
  const folder = mkdtempSync(join(tmpdir(), "worldloom-"));
  execFileSync("unzip", ["-q", await downloaded(page.locator("dialog .primary")), "-d", folder]);
  assert.match(worldloom(`verify ${folder}`), /100/);
  rmSync(folder, { recursive: true });
});

view("map: panning stops at the border", "?scale=16", async (page) => {
  await page.getByLabel("Go to coordinates").fill("29999000, -29999000");
  await page.keyboard.press("Enter");
  for (const key of ["Shift+ArrowRight", "Shift+ArrowUp"]) await page.locator(".overlay").press(key);
  await addressHas(page, "z", "-30000000");
  await settled(page);
  const [inside, outside] = [await pointAt(page, 399, 300), await pointAt(page, 400, 300)];
  assert.ok(inside.x < 30_000_000 && inside.biome);
  assert.ok(outside.x >= 30_000_000 && !outside.biome && outside.alpha === 0);
});

view("map: tiles that leave the view are cancelled", "", async (page) => {
  await settled(page);
  await page.route("**/api/biomes?*", () => {});
  const jumpTo = (place) =>
    page
      .getByLabel("Go to coordinates")
      .fill(place)
      .then(() => page.keyboard.press("Enter"));
  const [held] = await Promise.all([page.waitForRequest("**/api/biomes?*"), jumpTo("90000, 0")]);
  await Promise.all([page.waitForEvent("requestfailed", (request) => request === held), jumpTo("-90000, 0")]);
  assert.equal(held.failure().errorText, "net::ERR_ABORTED");
});

view("header: it is shared, and a seed stays text", "", async (page) => {
  const seed = "<img src=x>";
  await page.getByLabel("Game").selectOption({ label: "Bedrock 26.60 (experimental)" });
  await addressHas(page, "game", "bedrock-26.60");
  await page.getByLabel("Seed", { exact: true }).fill(seed);
  await page.keyboard.press("Enter");
  for (const name of ["Finder", "Compare", "Map"]) {
    await page.getByRole("link", { name }).click();
    await page.locator(`.view-${name.toLowerCase()} > *`).first().waitFor();
    assert.equal(await page.getByLabel("Seed", { exact: true }).inputValue(), seed);
    assert.equal(await page.locator("img").count(), 1);
  }
  await page.getByLabel("Game").selectOption("console");
  await page.getByLabel("World options").click();
  await page.getByLabel("World size").selectOption("large");
  await addressHas(page, "size", "large");
});

view("finder: it finds what its command finds", "?view=finder", async (page) => {
  await page.getByLabel("Thing").selectOption("mushroom_fields");
  await page.getByText("Add clause").click();
  await page.getByLabel("Seeds").fill("0..100000");
  await page.getByLabel("Stop at").fill("3");
  await page.getByText("Find seeds").click();
  await page.getByText("Done").waitFor();
  await page.locator(".hit canvas").nth(2).waitFor();
  const command = (await page.locator("code").innerText()).replace("worldloom", '"$PROGRAM"');
  const seeds = execSync(command, { env: { PROGRAM: program }, encoding: "utf8", stdio: "pipe" })
    .trim()
    .split("\n");
  assert.deepEqual(await page.locator(".hit strong").allInnerTexts(), seeds);
  await page.locator(".thumbnail").last().click();
  await addressHas(page, "seed", seeds[2]);
  await page.locator(".legend li:not(.absent)", { hasText: "Mushroom Fields" }).waitFor();
});

view("finder: it points at a mistake, and a search runs beside the map until stopped", "?view=finder", async (page) => {
  const clauses = page.getByRole("textbox", { name: "Clauses" });
  await clauses.fill("no jungl within 100");
  await page.getByText("Find seeds").click();
  assert.match(await page.getByRole("alert").innerText(), /Did you mean jungle/);
  assert.equal(await clauses.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd)), "jungl");

  await clauses.fill("mushroom_fields covers >99% within 2000");
  await page.getByText("Find seeds").click();
  await page.getByRole("link", { name: "Map" }).click();
  await settled(page);
  await page.getByRole("link", { name: "Finder" }).click();
  await page.getByRole("button", { name: "Stop" }).click();
  await page.getByText("Stopped").waitFor();
});

view("compare: the maps move together, and shares are given", "?view=compare&seed-b=404", async (page) => {
  await page.getByText("100.0% of the view agrees").waitFor();
  await page.getByLabel("Seed B", { exact: true }).fill("405");
  await page.keyboard.press("Enter");
  await page.getByText(/^[1-9]?\d\.\d% of the view agrees/).waitFor();
  await page.locator(".overlay").last().press("ArrowRight");
  await addressHas(page, "x", "384");
  await settled(page);
  assert.deepEqual(await page.locator(".coordinates").allInnerTexts(), ["X 386  Z 2", "X 386  Z 2"]);
  const shares = await page.locator(".shares td.side-b").allInnerTexts();
  assert.ok(Math.abs(shares.reduce((sum, text) => sum + (parseFloat(text) || 0), 0) - 100) < 1);
});

view("climate: sliders and presets choose the winner", "?view=climate", async (page) => {
  const winner = (text) => page.locator(".winner .biome-head", { hasText: text }).waitFor();
  await winner("Riverid 7 · inside its box");
  assert.match(await page.locator(".winner table").innerText(), /Forest\s+0.0195\s+Beach\s+0.0245/);
  await page.getByText("3,796 boxes").waitFor();
  await page.getByLabel("Continentalness", { exact: true }).press("Home");
  await winner("Mushroom Fields");
  await page.getByText("Sulfur leak").click();
  await winner("Sulfur Cavesid 187 · outside");
  await page.getByText("27,000,000 cells sampled").waitFor();
});

view("neighbours: chips lead on, and to the map", "?view=neighbours", async (page) => {
  const card = page.locator(".biome-card");
  await card.getByText("id 1 · 247 leaf boxes").waitFor();
  await card.getByRole("button", { name: /^Forest\s*\d+\.\d%/ }).click();
  await addressHas(page, "biome", "forest");
  await page.locator(".groups").getByText("Lush Caves").click();
  await card.getByText("Open on map").click();
  await page.locator(".readout", { hasText: "Lush Caves" }).waitFor();
});

view("distances: a pair's closest place is on the map", "?view=distances", async (page) => {
  await page.getByText("1,378 pairs").waitFor();
  await page.getByLabel("First biome").selectOption("plains");
  await page.getByLabel("Second biome").selectOption("river");
  await page.getByText("They touch.").waitFor();
  await page.getByRole("button", { name: /Dark Forest\s*Cherry Grove/ }).click();
  await page.getByText("mostly in humidity (0.40)").waitFor();
  await page.getByText("See the closest place").click();
  await addressHas(page, "game", "bedrock-26.50");
  const pins = new URL(page.url()).searchParams.getAll("pin");
  for (const [at, biome] of ["Dark Forest", "Cherry Grove"].entries()) {
    await page.getByLabel("Go to coordinates").fill(pins[at]);
    await page.keyboard.press("Enter");
    await page.locator(".readout", { hasText: biome }).waitFor();
  }
});

view(
  "phone: two fingers zoom, and no view is wider than the screen",
  "?scale=4",
  async (page) => {
    await settled(page);
    const screen = await page.context().newCDPSession(page);
    const fingers = (type, ...columns) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints: columns.map((x, id) => ({ x, y: 300, id })) });
    await fingers("touchStart", 150, 200);
    await fingers("touchMove", 125, 225);
    await fingers("touchEnd");
    await addressHas(page, "scale", "2");
    for (const [name, ready] of [
      ["Finder", ".question"],
      ["Compare", ".shares"],
      ["Climate", ".plane"],
      ["Neighbours", ".biome-card"],
      ["Distances", ".pairs"],
    ]) {
      await page.getByRole("navigation").getByText(name).click();
      await page.locator(ready).waitFor();
      assert.equal(await page.locator(".view").evaluate((view) => view.scrollWidth), 375, name);
    }
  },
  PHONE,
);
