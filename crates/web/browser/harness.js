// Starts a server and a browser. WORLDLOOM names the program, and CHROMIUM the browser if it is not on the PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const program =
  process.env.WORLDLOOM ?? fileURLToPath(new URL("../../../target/release/worldloom", import.meta.url));

/** A server with an empty cache of tables, unless WORLDLOOM_CACHE names one. */
export async function serve(...flags) {
  const cache = mkdtempSync(join(tmpdir(), "worldloom-"));
  const env = { WORLDLOOM_CACHE: cache, ...process.env };
  const server = spawn(program, ["serve", "--port", "0", ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  const stop = () => {
    server.kill();
    rmSync(cache, { recursive: true });
  };
  return { url, pid: server.pid, stop };
}

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
export const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

export const launch = () => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

/** Waits until every map has all its tiles. */
export async function settled(page) {
  await page.waitForFunction(() => document.querySelector(".map") && !document.querySelector(".map[aria-busy=true]"));
}
