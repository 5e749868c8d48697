// Starts the hosts and the browsers that the tests use.
//
// WORLDLOOM names the program. SITE names a folder that `cargo xtask site` has written, and the page then comes from
// there. BROWSER is chromium or firefox-esr, by its name on the PATH or by its path.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";

export const inRepository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const program = process.env.WORLDLOOM ?? inRepository("target/release/worldloom");
export const site = process.env.SITE;

/** A folder that lasts as long as the process. */
export const scratch = mkdtempSync(join(tmpdir(), "worldloom-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** What the command line prints. */
export const worldloom = (line, encoding = "utf8") =>
  execFileSync(program, line.split(" "), { encoding, stdio: "pipe", cwd: scratch, maxBuffer: 1 << 26 });

/** `worldloom serve`, with an empty cache of tables. */
export async function serve(flags = [], port = 0) {
  const env = { ...process.env, WORLDLOOM_CACHE: join(scratch, "cache") };
  const server = spawn(program, ["serve", "--port", port, ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, pid: server.pid, stop: () => Promise.all([once(server, "exit"), server.kill()]) };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** The plainest of file hosts, with the site under a sub-path. It notes every request. */
export async function hostSite() {
  const [prefix, requests] = ["/some/where/", []];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(site, pathname.slice(prefix.length) || "index.html");
    requests.push(`${request.method} ${pathname}`);
    if (!pathname.startsWith(prefix) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => Promise.all([once(server, "close"), server.close(), server.closeAllConnections()]);
  return { url: `http://127.0.0.1:${server.address().port}${prefix}`, requests, stop };
}

const named = process.env.BROWSER ?? "chromium";
export const isFirefox = named.includes("firefox");
export const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => resolve(folder, named))
  .find(existsSync);
export const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export const launch = () =>
  puppeteer.launch({
    executablePath,
    timeout: 240_000,
    ...(isFirefox ? { browser: "firefox" } : { args: CHROMIUM_FLAGS }),
  });
