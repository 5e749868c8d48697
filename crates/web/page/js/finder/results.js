// A search's progress and hits, as they come in.

import { backend } from "../api.js";
import { h, patch } from "../dom.js";
import { compact, count, duration } from "../format.js";
import { problem } from "../notices.js";
import { stats } from "../widgets.js";
import { hitCard } from "./hit.js";

/** @typedef {import("./search.js").Search} Search */

const STATES = { searching: "Searching…", done: "Done", stopped: "Stopped", failed: "Failed" };
/** From so many hits on, their own rate tells more than the estimate from a sample. */
const ENOUGH_HITS = 3;

/**
 * How long a hit takes, in words.
 * @param {Search} search
 */
function outlookOf({ hits, seconds, outlook, question }) {
  if (hits.length >= ENOUGH_HITS) return `A hit takes about ${duration(seconds / hits.length)}.`;
  if (!outlook) return undefined;
  const wait = `${outlook.isLowerBound ? "more than" : "about"} ${duration(outlook.seconds / backend.slicesAtOnce)}`;
  const advice = outlook.anyOrderHelps && !question.anyOrder ? " “Any order” would find these much sooner." : "";
  return `A hit should take ${wait}.${advice}`;
}

/**
 * @param {Search} search
 * @param {import("../types.js").World[]} worlds Each dimension of the search's game.
 * @param {AbortSignal} signal
 */
export function results(search, worlds, signal) {
  const { limit, anyOrder } = search.question;
  const [summary, cards] = [h("div", { class: "summary", tabindex: -1 }), h("ul", { class: "hits" })];
  const carryOn = () => (summary.focus(), search.start());

  function show() {
    const { hits, seconds, state, error } = search;
    const [done, total] = [Number(search.done), Number(search.total ?? Infinity)];
    const figures = stats([
      [count(hits.length), hits.length === 1 ? "hit" : "hits"],
      [compact(done), anyOrder ? "seeds covered" : "seeds tried"],
      [compact(done / (seconds || 1)), "a second"],
    ]);
    const status = h(
      "span",
      { class: "row" },
      h("strong", { role: "status" }, STATES[state]),
      state === "stopped" && h("button", { onclick: carryOn }, "Carry on"),
    );
    const value = state === "done" ? 1 : Math.max(done / (total || 1), hits.length / limit);
    const outlook = state === "searching" && outlookOf(search);
    patch(
      summary,
      h("div", { class: "card-head status" }, figures, status),
      h("progress", { "aria-label": "Search", value }),
      outlook && h("p", { class: "hint" }, outlook),
      state === "searching" && Boolean(error) && h("div", { class: "card" }, problem(error)),
      state === "done" &&
        hits.length === 0 &&
        h("p", { class: "empty" }, "No seed of the range matches. Widen it, or loosen a clause."),
    );
    cards.append(...hits.slice(cards.children.length).map((hit) => hitCard(worlds, hit, signal)));
  }

  search.addEventListener("news", show, { signal });
  show();
  return [summary, cards];
}
