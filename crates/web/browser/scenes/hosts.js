import assert from "node:assert/strict";
import { hostSite, serve, site } from "../harness.js";
import { scene } from "../user.js";

const MAP = "?game=java-1.16&seed=404&markers=&x=0&z=0";

scene(
  "server: after a restart, tiles and a search carry on",
  "",
  async (user) => {
    let server = await serve();
    try {
      await user.open(`${MAP}&view=finder&limit=1&seeds=0..9&where=plains+within+900`, server.url);
      await server.stop();
      await user.click("button", "Find seeds");
      await user.sees("The server does not answer", ".results");
      server = await serve([], new URL(server.url).port);
      await user.sees("Done");

      await user.open(MAP, server.url);
      await server.stop();
      await user.enter("Go to coordinates", "90000, 0");
      await user.sees("The server does not answer");
      server = await serve([], new URL(server.url).port);
      await user.settled();
      assert.ok((await user.pointAt(200, 200)).biome);
    } finally {
      await server.stop();
    }
  },
  { skip: Boolean(site) },
);

scene(
  "site: it asks its host only for its files, and opens without it",
  "",
  async (user) => {
    const host = await hostSite();
    try {
      await user.open(MAP, host.url);
      await user.until(() => Boolean(navigator.serviceWorker.controller));
    } finally {
      await host.stop();
    }
    assert.deepEqual(
      host.requests.filter((line) => !/^GET \/some\/where\/([\w/-]+\.[\w.]+)?$/.test(line)),
      [],
    );
    await user.open("?game=java-1.21&seed=5&relief=off&scale=1", host.url);
    assert.ok((await user.pointAt(200, 200)).biome);
  },
  { skip: !site },
);
