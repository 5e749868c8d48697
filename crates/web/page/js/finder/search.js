// A search, which goes on while the user looks at its hits in other views.

import { apiUrl, isAbort, request } from "../api.js";

/** @typedef {{ kind: string, x: number, y?: number, z: number }} Found */
/** @typedef {{ clause: string, dimension: string, center: number[], found: Found[], share?: number }} Met */
/** @typedef {{ seed: string, exact: boolean, clauses: Met[] }} Hit */

/**
 * @typedef {object} Question
 * @property {import("../types.js").World} world Its seed does not matter.
 * @property {string[]} clauses
 * @property {string} seeds A range such as `0..1000`, or nothing for random seeds.
 * @property {number} limit
 * @property {boolean} exactOnly
 */

/**
 * @typedef {object} News One line of the server's answer.
 * @property {Hit} [hit]
 * @property {{ done: number, total: number, rate: number }} [progress]
 * @property {string} [error]
 * @property {{ clause: number, start: number, end: number }} [fault] The words to blame, in UTF-16 units.
 */

export class Search extends EventTarget {
  /** @type {Hit[]} */
  hits = [];
  progress = { done: 0, total: 0, rate: 0 };
  /** @type {"searching" | "done" | "stopped" | "failed"} */
  state = "searching";
  /** @type {unknown} */
  error;
  /** @type {News["fault"]} */
  fault;
  #controller = new AbortController();

  /** @param {Question} question */
  constructor(question) {
    super();
    this.question = question;
    this.#listen()
      .then(() => (this.state = "done"))
      .catch((/** @type {unknown} */ error) =>
        Object.assign(this, { state: isAbort(error) ? "stopped" : "failed", error }),
      )
      .finally(() => this.dispatchEvent(new Event("news")));
  }

  /** The server stops when the connection closes. */
  stop() {
    this.#controller.abort();
  }

  async #listen() {
    const { world, clauses, seeds, limit, exactOnly } = this.question;
    const url = apiUrl("find", { ...world.header, seeds: seeds || null, limit, "exact-only": String(exactOnly) });
    const { body } = await request(url, { method: "POST", body: clauses.join("\n"), signal: this.#controller.signal });
    const reader = /** @type {NonNullable<typeof body>} */ (body).pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (unfinished + part.value).split("\n");
      unfinished = lines.pop() ?? "";
      lines.forEach((line) => this.#hear(JSON.parse(line)));
    }
  }

  /** @param {News} news */
  #hear({ hit, progress = this.progress, error, fault }) {
    Object.assign(this, { progress, fault });
    if (error) throw new Error(error);
    if (hit) this.hits.push(hit);
    this.dispatchEvent(new Event("news"));
  }
}
