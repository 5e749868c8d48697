// The seed finder.

import { link, param, paramList, remember } from "../address.js";
import { getWorld } from "../api.js";
import { clausesOf, findCommand } from "../command.js";
import { fill, h, patch } from "../dom.js";
import { clauseForm } from "../finder/form.js";
import { results } from "../finder/results.js";
import { Search } from "../finder/search.js";
import { count, gameName } from "../format.js";
import { ICONS, icon } from "../icons.js";
import { problem } from "../notices.js";
import { copyable, field, pageHead, toggle } from "../widgets.js";

/** @typedef {import("../types.js").World} World */
/** @typedef {import("../finder/search.js").Question} Question */

/** Each is offered where the game has the things that it names. */
const EXAMPLES = [
  { label: "Village at spawn", needs: ["village"], clauses: ["village within 100 of spawn"] },
  { label: "Mushroom island", needs: ["mushroom_fields"], clauses: ["mushroom_fields within 150"] },
  { label: "Two witch huts", needs: ["swamp_hut"], clauses: ["2 swamp_hut within 400"] },
  {
    label: "Village by a cherry grove",
    needs: ["village", "cherry_grove"],
    clauses: ["village within 300 as home", "cherry_grove within 100 of home"],
  },
  { label: "Desert meets jungle", needs: ["desert", "jungle"], clauses: ["desert borders jungle within 200"] },
];
const PLACEHOLDER = "village within 200 of spawn as home\njungle within 800 of home\nocean covers <30% within 1000";
const USUAL_LIMIT = 24;

/** The latest, which outlives the view. */
let search = Search.restore();

const randomKey = () => String(crypto.getRandomValues(new Uint32Array(1))[0]);
/** @param {Question} question What decides its hits. */
const gist = (question) => JSON.stringify({ ...question, lines: clausesOf(question.lines) });

/**
 * Each dimension of a game, on no particular seed.
 * @param {import("../address.js").Changes} options
 * @param {AbortSignal} signal
 */
async function dimensionsOf(options, signal) {
  const first = await getWorld({ ...options, seed: 0 }, signal);
  const rest = first.dimensions.slice(1).map((dimension) => getWorld({ ...options, seed: 0, dimension }, signal));
  return [first, ...(await Promise.all(rest))];
}

/** @type {import("../types.js").Mount} */
export function mountFinder(root, catalogue, signal) {
  const text = h("textarea", { "aria-label": "Clauses", rows: 4, spellcheck: "false", placeholder: PLACEHOLDER });
  const seeds = h("input", { "aria-label": "Seeds", placeholder: "Random" });
  const limit = h("input", {
    type: "number",
    "aria-label": "Hits",
    min: 1,
    max: catalogue.limits.hits,
    required: true,
  });
  const [switches, mistake, command] = [h("div", { class: "switches" }), h("div"), h("div", { class: "field" })];
  const stop = h("button", { type: "button", onclick: () => search?.stop() }, icon(ICONS.stop), "Stop");
  const [welcome, output] = [h("div"), h("div", { class: "results" })];
  const builder = clauseForm((clause) => write([...question().lines.filter((line) => line.trim()), clause]));
  /** @type {World[]} */
  let worlds = [];
  /** @type {Question["world"]} */
  let options = {};
  let nextKey = randomKey();
  /** @type {{ search: Search, until: AbortController } | undefined} The search whose hits are on the page. */
  let shown;

  /** @returns {Question} */
  const question = () => ({
    world: options,
    lines: text.value.split("\n"),
    seeds: param("any") ? "" : seeds.value.replace(/\s/g, ""),
    anyOrder: param("any") === "true",
    limit: limit.valueAsNumber || 1,
    exactOnly: param("exact-only") === "true",
  });
  /** The latest search, if it asks what the form asks. */
  const answering = () => (search && gist(search.question) === gist(question()) ? search : undefined);

  function show() {
    if (worlds.length === 0) return;
    const [asked, current] = [question(), answering()];
    remember({ where: text.value ? asked.lines : null, seeds: asked.seeds || null, limit: asked.limit });
    /** @type {(name: string) => (on: boolean) => void} */
    const set = (name) => (on) => (remember({ [name]: on ? "true" : null }), show());
    patch(
      switches,
      toggle("Any order, to find rare hits sooner", asked.anyOrder, set("any")),
      toggle("Leave out estimates", asked.exactOnly, set("exact-only")),
    );
    seeds.disabled = asked.anyOrder;
    stop.ariaDisabled = String(search?.state !== "searching");
    const line = findCommand(catalogue, worlds[0], asked, current?.key ?? nextKey);
    patch(
      command,
      clausesOf(asked.lines).length > 0 && [h("span", {}, "The same on the command line"), copyable(line)],
    );
    patch(mistake, current?.state === "failed" && problem(current.error));
    showResults(current?.state === "failed" && current.hits.length === 0 ? undefined : current);
  }

  /** @param {Search | undefined} current Hits stand only beside their own question. */
  function showResults(current) {
    patch(welcome, !current && invitation(worlds[0], (clauses) => (write(clauses), start(), text.focus())));
    if (shown?.search === current) return;
    shown?.until.abort();
    shown = current && { search: current, until: new AbortController() };
    fill(output, shown && results(shown.search, worlds, AbortSignal.any([signal, shown.until.signal])));
  }

  /** @param {string[]} lines */
  function write(lines) {
    text.value = lines.join("\n");
    show();
  }

  /** @param {Search} followed */
  function follow(followed) {
    let state = followed.state;
    const onNews = () => {
      if (followed !== search || followed.state === state) return;
      state = followed.state;
      show();
      if (state !== "failed" || !answering()) return;
      if (followed.fault) selectFault(text, followed.question.lines, followed.fault);
      mistake.scrollIntoView({ block: "nearest" });
    };
    followed.addEventListener("news", onNews, { signal });
  }

  function start() {
    if (worlds.length === 0 || answering()?.state === "searching") return;
    search?.stop();
    search = new Search(question(), nextKey);
    nextKey = randomKey();
    follow(search);
    search.start();
    // On a phone the hits lie below the form.
    const reveal = () => search?.state !== "failed" && output.firstElementChild?.scrollIntoView({ block: "nearest" });
    search.addEventListener("news", reveal, { once: true, signal });
  }

  const form = h(
    "form",
    { class: "question", onsubmit: (event) => (event.preventDefault(), start()) },
    field("Clauses, one to a line. A seed must meet them all.", text),
    mistake,
    h("div", { class: "fields" }, field("Seeds, as in 0..50000", seeds), field("Stop at this many hits", limit)),
    switches,
    h("div", { class: "row" }, h("button", { class: "primary" }, icon(ICONS.search), "Find seeds"), stop),
    command,
  );
  for (const input of [text, seeds, limit]) input.addEventListener("input", show);
  const head = pageHead("Seed finder", "Say what a world must have. Build the clauses with the menus, or type them.");
  const columns = [h("section", { class: "card" }, builder.element, form), h("section", {}, welcome, output)];
  fill(root, h("div", { class: "page" }, head, h("div", { class: "finder" }, columns)));
  if (search) follow(search);

  return async (world, moved) => {
    const lines = paramList("where").join("\n");
    if (text.value !== lines) text.value = lines;
    if (seeds.value.replace(/\s/g, "") !== (param("seeds") ?? "") && !param("any")) seeds.value = param("seeds") ?? "";
    limit.value = param("limit") ?? String(USUAL_LIMIT);
    const asked = { ...world.header, seed: undefined, files: world.files };
    if (JSON.stringify(asked) !== JSON.stringify(options)) {
      worlds = await dimensionsOf(asked, moved);
      options = asked;
      builder.offer(worlds);
    }
    show();
  };
}

/**
 * @param {World} world
 * @param {(clauses: string[]) => void} ask
 */
function invitation({ kinds, biomes, possible }, ask) {
  const known = [...kinds, ...biomes.filter(({ id }) => possible.includes(id))].map(({ name }) => name);
  const examples = EXAMPLES.filter(({ needs }) => needs.every((name) => known.includes(name)));
  const chips = examples.map(({ label, clauses }) =>
    h("button", { class: "chip", "data-key": label, onclick: () => ask(clauses) }, label),
  );
  return h(
    "div",
    { class: "empty" },
    icon(ICONS.search),
    "Hits appear here as they are found.",
    h("div", { class: "chips" }, chips),
    search && (search.hits.length > 0 || search.state === "searching") && wayBack(search),
  );
}

/**
 * A link to the question of an earlier search, beside which its hits show again.
 * @param {Search} earlier
 */
function wayBack({ question: { world, lines, seeds, anyOrder, limit, exactOnly }, hits, state }) {
  const switches = { any: anyOrder ? "true" : null, "exact-only": exactOnly ? "true" : null };
  const href = link("finder", {
    files: null,
    ...world,
    seed: param("seed"),
    where: lines,
    seeds: seeds || null,
    limit,
    ...switches,
  });
  const about = state === "searching" ? "still running" : `${count(hits.length)} hits`;
  return h("a", { class: "button", href }, `Back to the ${gameName(String(world.game))} search, ${about}`);
}

/**
 * Selects the words that could not be read.
 * @param {HTMLTextAreaElement} text
 * @param {string[]} lines
 * @param {import("../finder/search.js").Fault} fault
 */
function selectFault(text, lines, { clause, start, end }) {
  const before = lines.slice(0, clause).reduce((sum, line) => sum + line.length + 1, 0);
  if (text.value !== lines.join("\n")) return;
  text.focus();
  text.setSelectionRange(before + start, before + end);
}
