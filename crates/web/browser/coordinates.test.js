// What the Go to box makes of the things that players paste.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readPlace } from "../page/js/map/coordinates.js";

const HERE = { x: 10, z: 20 };

test("a place is read from a list, a command or the game's own words", () => {
  for (const [text, x, z, dimension] of [
    ["-120, 300", -120, 300],
    ["100,200", 100, 200],
    ["100,64,200", 100, 200],
    ["100 64 -200.5", 100, -201],
    ["1,500, 300", 1500, 300],
    ["-12,500 64 1,000,000", -12500, 1_000_000],
    ["–120, −300", -120, -300],
    ["~100 ~ ~-5", 110, 15],
    ["~, 7", 10, 7],
    ["X: 5 Y: 70 Z: -9", 5, -9],
    ["z=3 x=4", 4, 3],
    ["XYZ: 12.500 / 64.00000 / -3.200", 12, -4],
    ["/tp Steve123 1500 ~ -2300", 1500, -2300],
    ["tp @a[limit=1, distance=..5] 1 2 3 90 0", 1, 3],
    ["The nearest minecraft:village_plains is at [1504, ~, -2288] (123 blocks away)", 1504, -2288],
    ["[12:01:02] The nearest minecraft:jungle is at [1504, 64, -2288] (123 blocks away)", 1504, -2288],
    ["The nearest village is at block 1504, (y?), -2288 (123 blocks away)", 1504, -2288],
    ["/execute in minecraft:overworld run tp @s 1500.50 64.00 -2300.50 -12.30 4.50", 1500, -2301, "overworld"],
    ["/execute in minecraft:the_nether run tp @s 1 2 3 0 0", 1, 3, "nether"],
  ]) {
    assert.deepEqual(readPlace(text, HERE), dimension ? { x, z, dimension } : { x, z }, text);
  }
});

test("what is not clearly one place is refused", () => {
  for (const text of ["", "12", "1 2 3 4", "1,500,300", "/tp Steve123 Alex45", "/tp @s ^1 ^ ^2", "Steve123 5"]) {
    assert.equal(readPlace(text, HERE), undefined, text);
  }
});
