// Requests to the server.

import { query } from "./address.js";

/** @typedef {import("./address.js").Changes} Changes */

/**
 * @param {string} route
 * @param {Changes} params
 */
export const apiUrl = (route, params) => `api/${route}?${query(params)}`;

/**
 * The parameters that name a world.
 * @param {import("./types.js").World} world
 */
export const worldParams = (world) => ({ ...world.header, dimension: world.dimension });

/**
 * Fetches, and throws a refusal as an error with the server's words.
 * @param {string} url
 * @param {RequestInit} init
 */
export async function request(url, init = {}) {
  const response = await fetch(url, init).catch((/** @type {unknown} */ error) => {
    if (isAbort(error)) throw error;
    throw new Error("the server does not answer\nhint: start worldloom serve again");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template T
 * @param {string} route
 * @param {Changes} params
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function get(route, params, signal) {
  const answer = await (await request(apiUrl(route, params), { signal })).json();
  signal?.throwIfAborted();
  return answer;
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Makes signals, each of which aborts the one before it, so that only the newest request is answered.
 * @param {AbortSignal} parent
 */
export function newestOnly(parent) {
  let newest = new AbortController();
  parent.addEventListener("abort", () => newest.abort());
  return () => {
    newest.abort();
    newest = new AbortController();
    if (parent.aborted) newest.abort();
    return newest.signal;
  };
}
