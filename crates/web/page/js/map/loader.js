// Fetches the tiles that maps want, cancels those that they no longer do, and keeps the most recent.

import { backend, isAbort, request } from "../api.js";
import { Unreachable } from "../backend/server.js";
import { report } from "../notices.js";

/**
 * @template [T=unknown]
 * @typedef {object} Tile
 * @property {string} url
 * @property {import("./frame.js").Square} square
 * @property {(bytes: ArrayBuffer) => T} decode
 */

const RETRY_MILLISECONDS = 1500;
const MOST_BYTES = 40 << 20;
/** What an entry takes besides its contents, so that empty tiles count too. */
const OVERHEAD = 2048;

/** @type {Map<string, { value: unknown, bytes: number }>} The least recently used first. */
const cache = new Map();
let cachedBytes = 0;
/** @type {Map<string, AbortController>} */
const inFlight = new Map();
/** @type {Map<() => void, Tile[]>} What each map wants, by the function that tells it of an arrival. */
const wishes = new Map();
/** @type {Set<string>} The addresses of all of those. */
let wanted = new Set();
/** @type {Set<string>} Tiles that failed, which are tried again once they have left the view. */
const failed = new Set();
/** Set while the server is away. No tile is asked for until it has run out. */
let pause = 0;
let isServerAway = false;

/**
 * @template T
 * @param {Tile<T>} tile
 */
export function loaded({ url }) {
  const entry = cache.get(url);
  if (!entry) return undefined;
  cache.delete(url);
  cache.set(url, entry);
  return /** @type {T} */ (entry.value);
}

/** @param {Tile} tile */
export const isAwaited = ({ url }) => !cache.has(url) && !failed.has(url);

/**
 * Replaces all that a map wants.
 * @param {() => void} onArrival
 * @param {Tile[]} tiles The most urgent first.
 */
export function want(onArrival, tiles) {
  if (tiles.length > 0) wishes.set(onArrival, tiles);
  else wishes.delete(onArrival);
  wanted = new Set([...wishes.values()].flat().map((tile) => tile.url));
  for (const [url, controller] of inFlight) if (!wanted.has(url)) controller.abort();
  for (const url of failed) if (!wanted.has(url)) failed.delete(url);
  startRequests();
}

function startRequests() {
  if (pause) return;
  const ranked = [...wishes.values()].flatMap((tiles) => tiles.map((tile, rank) => ({ tile, rank })));
  for (const { tile } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (inFlight.size >= backend.tilesAtOnce) return;
    if (isAwaited(tile) && !inFlight.has(tile.url)) load(tile);
  }
}

/** @param {Tile} tile */
async function load({ url, decode }) {
  const controller = new AbortController();
  inFlight.set(url, controller);
  try {
    const bytes = await request(url, { signal: controller.signal });
    isServerAway = false;
    const value = decode(bytes);
    keep(url, value, (ArrayBuffer.isView(value) ? value : bytes).byteLength + OVERHEAD);
  } catch (error) {
    if (error instanceof Unreachable) waitForServer(error);
    else if (!isAbort(error)) {
      failed.add(url);
      report(error);
    }
  }
  inFlight.delete(url);
  for (const onArrival of wishes.keys()) onArrival();
  startRequests();
}

/** @param {Unreachable} error */
function waitForServer(error) {
  if (!isServerAway) report(error);
  isServerAway = true;
  pause ||= setTimeout(() => {
    pause = 0;
    startRequests();
  }, RETRY_MILLISECONDS);
}

/**
 * @param {string} url
 * @param {unknown} value
 * @param {number} bytes
 */
function keep(url, value, bytes) {
  cache.set(url, { value, bytes });
  cachedBytes += bytes;
  for (const [oldest, entry] of cache) {
    if (cachedBytes <= MOST_BYTES) return;
    // A huge screen may need more than the limit, and would fetch its own tiles for ever.
    if (wanted.has(oldest)) continue;
    cache.delete(oldest);
    cachedBytes -= entry.bytes;
    // Frees it now. The collector would let hundreds of megabytes pile up first.
    if (ArrayBuffer.isView(entry.value)) /** @type {ArrayBuffer} */ (entry.value.buffer).transfer(0);
  }
}

/**
 * The tiles of a grid that a frame shows.
 * @template T
 * @param {import("./frame.js").Frame} frame
 * @param {number} span A tile's side, in blocks.
 * @param {string} url All of a tile's address but its area.
 * @param {(bytes: ArrayBuffer) => T} decode
 * @returns {Tile<T>[]}
 */
export function tilesOf(frame, span, url, decode) {
  return frame
    .squares(span)
    .map((square) => ({ url: `${url}&area=${square.x},${square.z},${span},${span}`, square, decode }));
}
