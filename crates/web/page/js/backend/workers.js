// The static site's backend: a pool of workers, each with the generator as WebAssembly.

/** @typedef {import("../api.js").Exchange} Exchange */

const CORES = Math.min(navigator.hardwareConcurrency || 2, 8);
/** The routes that may take seconds. They take turns apart from the rest, so that no tile waits behind them. */
const LONG = /^(find|save|nearest|compare|climate\/(neighbours|distances))\?/;
/** A worker hears nothing while it works. If a job that nobody wants goes on so long, the worker is ended. */
const GRACE_MILLISECONDS = 700;

/** @param {string} url */
async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was not found\nhint: upload every file of the site`);
  return response.blob();
}

/** @param {string} url */
async function compile(url) {
  const file = await fetched(url);
  // Some hosts mark the file as gzipped, and then the browser has unpacked it.
  const isPacked = new Uint8Array(await file.slice(0, 1).arrayBuffer())[0] === 0x1f;
  const bytes = isPacked ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** Lets so many jobs run at once, in the order in which they came. */
class Turns {
  /** @type {(() => void)[]} */
  #waiting = [];
  #free = CORES;

  async take() {
    if (this.#free > 0) this.#free--;
    else await new Promise((resolve) => this.#waiting.push(() => resolve(undefined)));
  }

  give() {
    const next = this.#waiting.shift();
    if (next) next();
    else this.#free++;
  }
}

class Engine {
  isEnded = false;

  /**
   * @param {string} script
   * @param {WebAssembly.Module} module
   */
  constructor(script, module) {
    this.worker = new Worker(script);
    this.worker.postMessage({ module });
  }

  /** @type {Exchange} */
  exchange = (address, { body, signal, onProgress }) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let grace = 0;
      const onAbort = () => (grace = setTimeout(() => end(signal?.reason), GRACE_MILLISECONDS));
      const settle = () => {
        clearTimeout(grace);
        signal?.removeEventListener("abort", onAbort);
      };
      const end = (/** @type {unknown} */ cause) => {
        settle();
        this.isEnded = true;
        this.worker.terminate();
        reject(cause);
      };
      signal?.addEventListener("abort", onAbort);
      this.worker.onerror = () => end(new Error("a worker did not start\nhint: reload the page"));
      this.worker.onmessage = ({ data }) => {
        if ("progress" in data) return onProgress?.(data.progress);
        if ("crash" in data) {
          return end(new Error(`the generator failed: ${data.crash}\nhint: try a smaller area, or the command line`));
        }
        settle();
        resolve(data);
      };
      this.worker.postMessage({ address, body });
    });
}

/**
 * @param {string} engineUrl
 * @returns {import("../api.js").Backend}
 */
export function workers(engineUrl) {
  // The script is held in memory, so that a worker can start after the network has gone.
  const script = fetched("js/backend/worker.js").then((file) =>
    URL.createObjectURL(new Blob([file], { type: "text/javascript" })),
  );
  const parts = Promise.all([script, compile(engineUrl)]);
  const [short, long] = [new Turns(), new Turns()];
  /** @type {Engine[]} The last is the likeliest to have the world at hand. */
  const idle = [];

  return {
    tilesAtOnce: CORES,
    slicesAtOnce: Math.max(CORES - 1, 1),
    async use(job, address) {
      const [turns, [script, module]] = [LONG.test(address) ? long : short, await parts];
      await turns.take();
      const engine = idle.pop() ?? new Engine(script, module);
      try {
        return await job(engine.exchange);
      } finally {
        if (!engine.isEnded) idle.push(engine);
        turns.give();
      }
    },
  };
}
