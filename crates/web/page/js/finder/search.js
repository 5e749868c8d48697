// A search, which goes on while the user looks at its hits in other views, and outlives a reload.
//
// It asks for slices of the seeds, several at once on the static site, and gives their hits in the order of the seeds.

import { Refusal, addressOf, backend, isAbort, parse, request } from "../api.js";
import { Unreachable } from "../backend/server.js";
import { recall, store } from "../stored.js";

/** @typedef {{ kind: string, x: number, y?: number, z: number, exact: boolean }} Found */
/** @typedef {{ clause: string, dimension: string, center: number[], found: Found[], share?: number }} Met */
/** @typedef {{ seed: string, exact: boolean, clauses: Met[] }} Hit */
/** @typedef {{ from: bigint, count: bigint }} Span Some seeds, by their places in the search. */
/** @typedef {{ from: string, count: string, done: string, hits: Hit[] }} Part What one thread made of its span. */
/** @typedef {{ clause: number, start: number, end: number }} Fault The line and the words to blame, in UTF-16 units. */
/** @typedef {{ seconds: number, isLowerBound: boolean, anyOrderHelps: boolean }} Outlook The wait for one hit. */

/**
 * @typedef {object} Question
 * @property {import("../address.js").Changes} world Its options and files, without a seed.
 * @property {string[]} lines The clauses, with any comments and blank lines.
 * @property {string} seeds A range such as `0..1000`, one seed, or nothing for random seeds.
 * @property {boolean} anyOrder
 * @property {number} limit
 * @property {boolean} exactOnly
 */

/** Slices grow until they take this long. The generator ends each after twice as long. */
const SLICE_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 1000;
const STORE_MILLISECONDS = 500;
const BUSY = 429;

/** @type {(a: bigint, b: bigint) => bigint} */
const least = (a, b) => (a < b ? a : b);

export class Search extends EventTarget {
  /** @type {Hit[]} */
  hits = [];
  /** How many seeds, from the first on, have been judged. */
  done = 0n;
  /** @type {bigint | undefined} */
  total;
  /** How long it has run. */
  seconds = 0;
  /** @type {"searching" | "done" | "stopped" | "failed"} */
  state = "stopped";
  /** @type {unknown} Why it failed, or what it waits for. */
  error;
  /** @type {Fault | undefined} */
  fault;
  /** @type {Outlook | undefined} */
  outlook;
  #controller = new AbortController();
  /** @type {Span[]} The seeds that no slice has taken, in order. */
  #ahead = [];
  /** @type {Map<bigint, Part>} Parts that wait for earlier ones, by their first seed's place. */
  #early = new Map();
  #size = 1n;
  #clock = 0;
  #stored = 0;

  /**
   * @param {Question} question
   * @param {string} key Fixes the order of random seeds.
   */
  constructor(question, key) {
    super();
    this.question = question;
    this.key = key;
  }

  /** The search that this tab had before it was reloaded. */
  static restore() {
    const kept = recall("sessionStorage", "search");
    if (!kept) return undefined;
    const search = new Search(kept.question, kept.key);
    Object.assign(search, { hits: kept.hits, done: BigInt(kept.done), seconds: kept.seconds });
    if (kept.total) search.total = BigInt(kept.total);
    if (kept.state === "done") search.state = "done";
    if (kept.state === "searching") search.start();
    return search;
  }

  /** Starts it, or carries on from where it stopped. */
  start() {
    if (this.state === "searching" || this.state === "done") return;
    const { signal } = (this.#controller = new AbortController());
    Object.assign(this, { state: "searching", error: undefined, fault: undefined });
    this.#ahead = [{ from: this.done, count: (this.total ?? 2n ** 127n) - this.done }];
    this.#early.clear();
    this.#clock = performance.now();
    this.#tell(true);
    this.#run(signal).catch((/** @type {unknown} */ error) => isAbort(error) || this.#end("failed", error));
  }

  stop() {
    this.#end("stopped");
  }

  /**
   * @param {Search["state"]} state
   * @param {unknown} [error]
   */
  #end(state, error) {
    if (this.state !== "searching") return;
    this.#controller.abort();
    Object.assign(this, { state, error });
    this.#tell(true);
  }

  /** @param {boolean} mustStore */
  #tell(mustStore) {
    const now = performance.now();
    this.seconds += (now - this.#clock) / 1000;
    this.#clock = now;
    if (mustStore || now > this.#stored + STORE_MILLISECONDS) {
      const { question, key, hits, done, total, seconds, state } = this;
      const kept = { question, key, hits, done: String(done), total: total?.toString(), seconds, state };
      store("sessionStorage", "search", state === "failed" && hits.length === 0 ? undefined : kept);
      this.#stored = now;
    }
    this.dispatchEvent(new Event("news"));
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    // The first slice goes alone, since it tells how many seeds there are and whether the clauses can be read.
    await this.#slice(signal);
    const foresee = async () => (this.outlook ??= await this.#ask("find/outlook", {}, signal));
    const lane = async () => {
      while (!signal.aborted && this.#ahead.length > 0) await this.#slice(signal);
    };
    if (this.state === "searching") foresee().catch(() => {});
    await Promise.all(Array.from({ length: backend.slicesAtOnce }, lane));
  }

  /**
   * Asks until the server answers.
   * @param {string} route
   * @param {import("../address.js").Changes} params
   * @param {AbortSignal} signal
   */
  async #ask(route, params, signal) {
    const { world, lines, seeds, anyOrder, exactOnly } = this.question;
    const order = anyOrder ? { any: "true" } : seeds ? { seeds } : { key: this.key };
    const address = addressOf(route, { ...world, ...order, "exact-only": String(exactOnly), ...params });
    for (;;) {
      try {
        return parse(await request(address, { body: lines.join("\n"), signal }));
      } catch (error) {
        const isBusy = error instanceof Refusal && error.status === BUSY;
        if (!(error instanceof Unreachable) && !isBusy) throw error;
        this.error = error;
        this.#tell(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
      }
    }
  }

  /** @param {AbortSignal} signal */
  async #slice(signal) {
    const [next, size, began] = [this.#ahead[0], this.#size, performance.now()];
    const [from, count] = [next.from, least(next.count, size)];
    Object.assign(next, { from: from + count, count: next.count - count });
    if (next.count === 0n) this.#ahead.shift();
    const limit = this.question.limit - this.hits.length;
    /** @type {{ parts: Part[], total: string, error?: string, fault?: Fault }} */
    const answer = await this.#ask("find", { from: String(from), count: String(count), limit }, signal);
    signal.throwIfAborted();
    Object.assign(this, { error: undefined, fault: answer.fault });
    if (answer.error) throw new Error(answer.error);

    const total = (this.total = BigInt(answer.total));
    let [judged, isWhole] = [0n, true];
    for (const part of answer.parts) {
      const [start, done, left] = [BigInt(part.from), BigInt(part.done), BigInt(part.count) - BigInt(part.done)];
      if (done > 0n) this.#early.set(start, part);
      if (left > 0n) this.#ahead.push({ from: start + done, count: left });
      [judged, isWhole] = [judged + done, isWhole && left === 0n];
    }
    this.#ahead = this.#ahead.filter((span) => span.from < total).sort((a, b) => (a.from < b.from ? -1 : 1));
    if (!isWhole) this.#size = (judged * 2n) / 3n + BigInt(answer.parts.length);
    else if (count === size && performance.now() - began < SLICE_MILLISECONDS) this.#size = size * 4n;
    this.#release();
  }

  /** Takes in the parts that follow on from those before them. */
  #release() {
    const { limit } = this.question;
    const known = this.hits.length;
    for (let part; this.hits.length < limit && (part = this.#early.get(this.done));) {
      this.#early.delete(this.done);
      this.done += BigInt(part.done);
      this.hits.push(...part.hits.slice(0, limit - this.hits.length));
    }
    if (this.hits.length === limit || this.done === this.total) this.#end("done");
    else this.#tell(this.hits.length > known);
  }
}
