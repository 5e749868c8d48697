// Requests to the generator, which runs in `worldloom serve` or, on the static site, in workers.

import { query } from "./address.js";
import { server } from "./backend/server.js";
import { workers } from "./backend/workers.js";
import { droppedFile, restoreFiles } from "./files/store.js";

/** @typedef {import("./address.js").Changes} Changes */
/** @typedef {import("./types.js").World} World */
/** @typedef {{ body?: string | Blob, signal?: AbortSignal, onProgress?: (share: number) => void }} Options */
/** @typedef {(address: string, options: Options) => Promise<{ status: number, bytes: ArrayBuffer }>} Exchange */

/**
 * @typedef {object} Backend
 * @property {number} tilesAtOnce
 * @property {number} slicesAtOnce Of a search.
 * @property {(job: (exchange: Exchange) => Promise<ArrayBuffer>, address: string) => Promise<ArrayBuffer>} use Lends one
 *   generator to a job.
 */

const LACKS_FILE = 409;
/** Only the static site's `index.html` names an engine. */
const engineUrl = document.getElementById("engine")?.getAttribute("href");

export const isSite = Boolean(engineUrl);
export const backend = engineUrl ? workers(engineUrl) : server;

/** The generator's refusal, in its words. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {ArrayBuffer} bytes
   */
  constructor(status, bytes) {
    super(new TextDecoder().decode(bytes));
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {Changes} params
 */
export const addressOf = (route, params) => `${route}?${query(params)}`;

/**
 * The parameters that name a world.
 * @param {World} world
 */
export const worldParams = (world) => ({ ...world.header, files: world.files, dimension: world.dimension });

/**
 * Sends a request, and first any dropped file that this generator lacks.
 * @param {Exchange} exchange
 * @param {string} address
 * @param {Options} options
 * @returns {Promise<ArrayBuffer>}
 */
async function converse(exchange, address, options) {
  for (;;) {
    const { status, bytes } = await exchange(address, options);
    if (status === 200) return bytes;
    const refusal = new Refusal(status, bytes);
    if (status !== LACKS_FILE) throw refusal;
    if (!droppedFile(refusal.message)) await restoreFiles();
    const file = droppedFile(refusal.message);
    if (!file) throw new Error("this needs a file that has been removed\nhint: drop it on the page again");
    // Without the signal, since the next request would need the file too.
    await converse(exchange, addressOf("file", { id: file.id, name: file.name }), { body: file.contents });
  }
}

/**
 * @param {string} address
 * @param {Options} options
 */
export async function request(address, options = {}) {
  const bytes = await backend.use((exchange) => converse(exchange, address, options), address);
  options.signal?.throwIfAborted();
  return bytes;
}

/** @param {ArrayBuffer} bytes */
export const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * @template T
 * @param {string} route
 * @param {Changes} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export const get = async (route, params, signal) => parse(await request(addressOf(route, params), { signal }));

/**
 * @param {Changes} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<World>}
 */
export const getWorld = async (params, signal) => ({ ...(await get("world", params, signal)), files: params.files });

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Makes signals, each of which aborts the one before it, so that only the newest request is answered.
 * @param {AbortSignal} [parent]
 */
export function newestOnly(parent) {
  let newest = new AbortController();
  parent?.addEventListener("abort", () => newest.abort());
  return () => {
    newest.abort();
    newest = new AbortController();
    if (parent?.aborted) newest.abort();
    return newest.signal;
  };
}
