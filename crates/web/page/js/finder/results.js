// A search's progress and hits, as they stream in.

import { fill, h } from "../dom.js";
import { compact, count, gameTitle } from "../format.js";
import { problem } from "../notices.js";
import { stats } from "../widgets.js";
import { hitCard } from "./hit.js";

const STATES = { searching: "Searching…", done: "Done", stopped: "Stopped", failed: "Failed" };

/**
 * @param {import("./search.js").Search} search
 * @param {AbortSignal} signal
 */
export function results(search, signal) {
  const { world, limit } = search.question;
  const [status, note] = [h("div", { class: "card-head status" }), h("div")];
  const bar = h("progress", { "aria-label": "Search" });
  const cards = h("ul", { class: "hits" });

  function show() {
    const { hits, progress, state } = search;
    const figures = stats([
      [count(hits.length), hits.length === 1 ? "hit" : "hits"],
      [compact(progress.done), "seeds tried"],
      [compact(progress.rate), "a second"],
    ]);
    fill(status, figures, h("span", { class: "hint" }, `${gameTitle(world.game)} · `, h("strong", {}, STATES[state])));
    bar.value = state === "done" ? 1 : Math.max(progress.done / (progress.total || 1), hits.length / limit);
    cards.append(...hits.slice(cards.children.length).map((hit) => hitCard(world, hit, signal)));
    status.hidden = bar.hidden = state === "failed";
    if (state === "failed") fill(note, h("div", { class: "card" }, problem(search.error)));
    if (state === "done" && hits.length === 0)
      fill(note, h("p", { class: "empty" }, "No seed of the range matches. Widen it, or loosen a clause."));
  }

  search.addEventListener("news", show, { signal });
  show();
  return [status, bar, note, cards];
}
