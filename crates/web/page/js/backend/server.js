// Requests to `worldloom serve`.

/** @typedef {import("../api.js").Exchange} Exchange */

const POLL_MILLISECONDS = 200;
const MEASURING = 202;

/** The server has stopped. What failed so is tried again. */
export class Unreachable extends Error {
  message = "the server does not answer\nhint: start worldloom serve again, and the page carries on";
}

/** @type {Exchange} */
async function exchange(address, { body, signal, onProgress }) {
  for (;;) {
    try {
      const response = await fetch(`api/${address}`, { method: body === undefined ? "GET" : "POST", body, signal });
      if (response.status !== MEASURING) return { status: response.status, bytes: await response.arrayBuffer() };
      onProgress?.(Number(await response.text()));
    } catch {
      signal?.throwIfAborted();
      throw new Unreachable();
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
}

/** @type {import("../api.js").Backend} */
export const server = {
  // A browser has six connections to a server. One is left for a search, and one for all else.
  tilesAtOnce: 4,
  // The server spreads each slice over its own threads.
  slicesAtOnce: 1,
  use: (job) => job(exchange),
};
