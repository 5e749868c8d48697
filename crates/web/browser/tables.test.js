// The climate tables that are built in equal those that the program measures. With REWRITE=1 this rewrites them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { inRepository, serve } from "./harness.js";

const server = await serve();
after(server.stop);
const { climateGame } = await (await fetch(`${server.url}api/catalogue`)).json();

async function measure(route) {
  for (;;) {
    const response = await fetch(`${server.url}api/climate/${route}&game=${climateGame.name}&measure=true`);
    const text = await response.text();
    if (response.status !== 202) return text;
    await setTimeout(500);
  }
}

for (const [name, route] of [
  ["distances", "distances?"],
  ...["overworld", "nether", "end"].map((it) => [`neighbours-${it}`, `neighbours?dimension=${it}`]),
]) {
  test(name, async () => {
    const [path, table] = [inRepository(`crates/api/tables/${name}.json`), JSON.parse(await measure(route))];
    if (process.env.REWRITE) writeFileSync(path, `${JSON.stringify(table)}\n`);
    assert.deepEqual(JSON.parse(readFileSync(path, "utf8")), table);
  });
}
