// Times the static site in Chromium: its biomes on one thread, and a first view beside that of `worldloom serve`.
// SITE names the site. WORLDLOOM_PEERS may name a build of xtask/peers, which is then timed too. It runs on Linux.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { bareTab } from "./bare-tab.js";
import { hostSite, serve } from "./harness.js";

/** Tiles of 512 cells a side, at 1:4. */
const JOBS = [
  { game: "java-1.16", tiles: 64, y: undefined },
  { game: "java-1.21", tiles: 8, y: 64 },
];
const [WIDTH, HEIGHT, SIDE, ROUNDS] = [1280, 720, 2048, 4];

/** The CPU seconds of a process, or of its children that have ended. */
function cpu(pid, ofChildren = false) {
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(ofChildren ? 13 : 11);
  return (Number(ticks[0]) + Number(ticks[1])) / 100;
}

const browserCpu = async (tab) => (await tab.processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0);

async function firstView(tab, host, game) {
  const clocks = async () => [performance.now() / 1000, (await browserCpu(tab)) + (host.pid ? cpu(host.pid) : 0)];
  const before = await clocks();
  await tab.goto(`${host.url}?game=${game}&seed=42`);
  await tab.run(async () => {
    while (!document.querySelector(".map[aria-busy=false]")) await new Promise((resolve) => setTimeout(resolve, 20));
  });
  const [wall, all] = (await clocks()).map((after, at) => Number((after - before[at]).toFixed(2)));
  return { "seconds by the clock": wall, "CPU seconds": all };
}

/** The page's own requests, one after another, so that one worker does them all. */
async function biomes(tab, { game, tiles, y }) {
  const run = () =>
    tab.run(
      async (addresses) => {
        const { request } = await import(new URL("js/api.js", location.href));
        for (const address of addresses) await request(address);
      },
      Array.from(
        { length: tiles },
        (_, at) => `biomes?game=${game}&seed=42${y ? `&y=${y}` : ""}&area=${at * SIDE},0,${SIDE},${SIDE}`,
      ),
    );
  // The first rounds let the browser optimise the code.
  for (let round = 0; round < ROUNDS; round++) await run();
  const before = await browserCpu(tab);
  for (let round = 0; round < ROUNDS; round++) await run();
  const own = (ROUNDS * tiles * (SIDE / 4) ** 2) / ((await browserCpu(tab)) - before) / 1e6;
  const row = { "million cells a CPU second": Number(own.toFixed(1)) };
  if (!process.env.WORLDLOOM_PEERS) return row;
  const [depth, start] = [y ? SIDE / 16 : SIDE, cpu("self", true)];
  const line = `biomes --format raw --game ${game} --seed 42 --scale 4 --y 64 --area 0,0,${tiles * SIDE},${depth}`;
  execFileSync(process.env.WORLDLOOM_PEERS, line.split(" "), { stdio: "ignore" });
  const peer = (tiles * SIDE * depth) / 16 / (cpu("self", true) - start) / 1e6;
  return { ...row, cubiomes: Number(peer.toFixed(2)), "times as fast": Number((own / peer).toFixed(1)) };
}

const [tab, server, site] = await Promise.all([bareTab(WIDTH, HEIGHT), serve(), hostSite()]);
const [views, speeds] = [{}, {}];
try {
  await tab.goto(`${server.url}icon.svg`);
  for (const { game } of JOBS.toReversed()) {
    for (const [name, host] of Object.entries({ serve: server, site }))
      views[`${game}, ${name}`] = await firstView(tab, host, game);
  }
  for (const job of JOBS) speeds[job.game] = await biomes(tab, job);
  console.table(views);
  console.table(speeds);
} finally {
  await Promise.all([tab.close(), server.stop(), site.stop()]);
}
