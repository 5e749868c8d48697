// Times a cold view against cubiomes, alone and beside a search; with a number of minutes, also watches memory in a pan.
// WORLDLOOM_PEERS names a build of xtask/peers. It reads /proc, so it runs on Linux.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bareTab } from "./bare-tab.js";
import { serve } from "./harness.js";

const [WIDTH, HEIGHT, SCALE, RUNS] = [1920, 1080, 4, 5];
const WORLD = "game=java-1.20&seed=42";
const peers =
  process.env.WORLDLOOM_PEERS ?? fileURLToPath(new URL("../../../xtask/peers/target/release/peers", import.meta.url));
const minutes = Number(process.argv[2] ?? 0);

// The panel and the header take the rest of the tab.
const [server, tab] = await Promise.all([serve(), bareTab(WIDTH + 310, HEIGHT + 54)]);
const peakMegabytes = (pid) =>
  Math.round(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1024);

/** The CPU seconds of a process, and of its children that have ended. */
function cpu(pid) {
  const [user, kernel, childUser, childKernel] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")[1]
    .split(" ")
    .slice(11)
    .map(Number);
  return { own: (user + kernel) / 100, children: (childUser + childKernel) / 100 };
}

/** The seconds that a job takes by the clock and in each party's CPU, as the medians of a few runs. */
async function measure(job) {
  const clocks = async () => ({
    wall: performance.now() / 1000,
    "cubiomes CPU": cpu("self").children,
    "server CPU": cpu(server.pid).own,
    "browser CPU": (await tab.processes()).reduce((sum, { cpuTime }) => sum + cpuTime, 0),
  });
  const runs = [];
  while (runs.length < RUNS) {
    const before = await clocks();
    await job();
    runs.push({ before, after: await clocks() });
  }
  const median = (name) => runs.map(({ before, after }) => after[name] - before[name]).sort((a, b) => a - b)[RUNS >> 1];
  return Object.fromEntries(Object.keys(runs[0].before).map((name) => [name, Number(median(name).toFixed(2))]));
}

function cubiomes() {
  const area = `0,0,${WIDTH * SCALE},${(HEIGHT * SCALE) / 10}`;
  execFileSync(
    peers,
    `biomes --format raw --game java-1.20 --seed 42 --scale ${SCALE} --y 64 --area ${area}`.split(" "),
  );
}

let jumps = 0;

/** Waits until the map's last tile is drawn. */
const filled = () =>
  tab.run(async () => {
    while (!document.querySelector(".map[aria-busy=false]")) await new Promise((resolve) => setTimeout(resolve, 5));
  });

/** Goes to land that has never been seen. */
async function coldView() {
  await tab.run((x) => {
    const box = document.querySelector(".tools input");
    box.value = `${x}, 0`;
    box.form.requestSubmit();
  }, ++jumps * 10_000);
  await filled();
}

/** Times cold views of the map of the surface, with these settings in its address. */
async function coldViews(settings) {
  await tab.goto(`${server.url}?${WORLD}&scale=${SCALE}&markers=&${settings}`);
  await filled();
  return measure(coldView);
}

async function besideASearch() {
  const search = new AbortController();
  const body = "mushroom_fields covers >99% within 2000";
  const slice = () => fetch(`${server.url}api/find?${WORLD}&count=1000000000`, { method: "POST", body });
  const searching = (async () => {
    while (!search.signal.aborted) if (!(await slice()).ok) throw new Error("the search was refused");
  })();
  return measure(coldView).finally(() => (search.abort(), searching));
}

/** Moves on by a whole screen as soon as the view is full, markers and all. */
async function pan() {
  await tab.goto(`${server.url}?${WORLD}`);
  await filled();
  const first = jumps;
  for (const end = Date.now() + minutes * 60_000; Date.now() < end;) await coldView();
  const tabs = (await tab.processes()).filter(({ type }) => type === "renderer").map(({ id }) => peakMegabytes(id));
  return `server ${peakMegabytes(server.pid)} MB, tab ${Math.max(...tabs)} MB, after ${jumps - first} screens`;
}

try {
  await tab.goto(`${server.url}?${WORLD}&y=64&scale=${SCALE}&markers=`);
  await filled();
  console.table({
    "cubiomes, a tenth of the cells": await measure(cubiomes),
    [`a cold ${WIDTH}×${HEIGHT} view`]: await measure(coldView),
    "the same beside a search": await besideASearch(),
    "the surface, flat": await coldViews("relief=off"),
    "the surface, flat and then shaded": await coldViews("relief=on"),
  });
  if (minutes > 0) console.log(`peak memory in ${minutes} minutes of panning: ${await pan()}`);
} finally {
  await tab.close().finally(server.stop);
}
