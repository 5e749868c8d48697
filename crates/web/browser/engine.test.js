// WebAssembly gives the bytes that the native program gives. SITE names the site.
// WORLDLOOM_JARS may name jars, with colons between them, whose games are then compared too.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { packedEngine, startEngine } from "./engine.js";
import { inRepository, scratch, serve } from "./harness.js";

/** The engine starts on seed 0, and cuts a slice of a search for one thread. */
const SERVER_FLAGS = ["--seed", "0", "--threads", "1"];
const [server, engine] = await Promise.all([serve(SERVER_FLAGS), startEngine()]);
after(server.stop);

const SEED = "seed=-1197705962";
const WITH_BLOCKS = ["beta-1.7.3", "java-1.2", "java-1.8", "console"];
const WITH_LAND = ["java-1.18", "java-1.21", "java-26.3", "bedrock-26.50"];
const GAMES = [...WITH_BLOCKS, "console-late", "java-1.16", "bedrock-1.16", ...WITH_LAND];

async function both(address, body) {
  const response = await fetch(`${server.url}api/${address}`, body === undefined ? {} : { method: "POST", body });
  const [native, own] = [Buffer.from(await response.arrayBuffer()), await engine(address, body)];
  assert.deepEqual([response.status, own.status], [200, 200], `${address}: ${native.subarray(0, 200)}`);
  return [native, own.bytes];
}

async function same(address, body) {
  const [native, own] = await both(address, body);
  assert.ok(native.equals(own), address);
  return native;
}

test("the engine is at most 2.5 MB gzipped", () =>
  assert.ok(packedEngine.length <= 2_500_000, `it takes ${packedEngine.length} bytes`));

for (const game of GAMES) {
  test(`${game}: worlds, biomes and markers`, async () => {
    const { dimensions, finite } = JSON.parse(await same(`world?game=${game}&${SEED}`));
    for (const dimension of dimensions) {
      const world = `game=${game}&${SEED}&dimension=${dimension}`;
      for (const [scale, y] of [
        [1, ""],
        [4, ""],
        [4, "&y=-20"],
        [16, ""],
        [256, ""],
      ]) {
        await same(`biomes?${world}&scale=${scale}${y}&area=${-32 * scale},${-32 * scale},${97 * scale},${64 * scale}`);
      }
      await same(`biomes?${world}&area=29990000,-29990000,256,256`);
      const kinds = JSON.parse(await same(`world?${world}`)).kinds.filter((kind) => !kind.isSlow);
      const area = finite ? "-256,-256,512,512" : "1024,-512,1024,1024";
      for (const { name, widest } of kinds) {
        await same(`markers?${world}&kinds=${name}&details=true&area=${widest < 1024 ? "0,0,256,256" : area}`);
      }
    }
  });
}

for (const game of [...WITH_BLOCKS, ...WITH_LAND]) {
  test(`${game}: land`, async () => {
    const world = `game=${game}&${SEED}`;
    await same(`terrain?${world}&scale=1&area=320,320,48,48`);
    if (!game.startsWith("bedrock")) await same(`terrain?${world}&dimension=nether&scale=1&area=16,16,32,32`);
    await same(`relief?${world}&scale=4&area=0,0,128,128`);
    await same(`ground?${world}&area=5,7,1,1`);
    if (WITH_BLOCKS.includes(game)) await same(`markers?${world}&kinds=chest,dungeon&area=256,256,128,128`);
  });
}

test("a save has the same regions, and opens again", async () => {
  const zips = await both(`save?game=java-1.8&${SEED}&area=4096,4096,48,48`, "");
  const [native, own] = zips.map((zip) => {
    writeFileSync(join(scratch, "save.zip"), zip);
    return execFileSync("unzip", ["-p", join(scratch, "save.zip"), "*.mca"]);
  });
  assert.ok(native.length > 0 && native.equals(own));
  await same("file?id=save&name=save.zip", zips[1]);
  await same("world?files=save");
  await same("saved?files=save&scale=1&area=4096,4096,64,64");
});

test("a pack changes the same biomes", async () => {
  await same("file?id=pack&name=wildwoods.toml", readFileSync(inRepository("packs/wildwoods.toml")));
  const tile = "biomes?game=java-1.6&seed=3&area=0,0,2048,2048";
  assert.ok(!(await same(`${tile}&files=pack`)).equals(await same(tile)));
});

test("searches find the same seeds, and the other questions have the same answers", async () => {
  for (const [game, clauses] of [
    ["java-1.16", "forest within 200 as trees\ndesert within 300 of trees"],
    ["java-1.21", "village within 150\nno ocean within 100"],
  ]) {
    // Where a slice ends depends on the clock, so each seed goes alone.
    let hits = 0;
    for (let seed = 0; seed < 60; seed++) {
      hits += JSON.parse(await same(`find?game=${game}&seeds=${seed}`, clauses)).parts[0].hits.length;
    }
    assert.ok(hits > 0, game);
  }
  await same(`nearest?game=java-1.21&${SEED}&kind=cherry_grove&area=0,0,1,1`);
  await same(`compare?game=java-1.16&${SEED}&other=${encodeURIComponent("game=java-1.21&seed=1")}&area=0,0,999,999`);
  await same("climate/rules?game=java-1.21");
  await same("climate/at?game=java-1.21&point=0,0.03,-0.09,0,0,0.03");
});

for (const [id, path] of (process.env.WORLDLOOM_JARS?.split(":") ?? []).entries()) {
  test(`${path}: finished blocks`, async () => {
    const release = path.match(/\d+(\.\d+)+(?=[^/]*$)/)[0];
    await same(`file?id=jar${id}&name=game.jar`, readFileSync(path));
    await same(`terrain?game=java-${release}&${SEED}&files=jar${id}&scale=1&area=4096,4096,32,32`);
  });
}
