// The seed finder.

import { param, paramList, remember } from "../address.js";
import { get, newestOnly } from "../api.js";
import { fill, h } from "../dom.js";
import { findCommand } from "../finder/command.js";
import { clauseForm } from "../finder/form.js";
import { results } from "../finder/results.js";
import { Search } from "../finder/search.js";
import { ICONS, icon } from "../icons.js";
import { copyable, field, pageHead, toggle } from "../widgets.js";

/** @typedef {import("../types.js").World} World */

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

/** @type {Search | undefined} The latest, which outlives the view. */
let search;

/** @type {import("../types.js").Mount} */
export async function mount(root, { catalogue, world, signal }) {
  /** @type {World[]} */
  const worlds = await Promise.all(
    world.dimensions.map((dimension) => get("world", { ...world.header, dimension }, signal)),
  );
  const placeholder = "village within 200 of spawn as home\njungle within 800 of home\nocean covers <30% within 1000";
  const text = h("textarea", { "aria-label": "Clauses", rows: 4, required: true, spellcheck: "false", placeholder });
  text.value = paramList("where").join("\n");
  const seeds = h("input", { value: param("seeds"), placeholder: "Random" });
  const limit = h("input", {
    type: "number",
    value: param("limit") ?? 24,
    min: 1,
    max: catalogue.limits.hits,
    required: true,
  });
  let exactOnly = param("exact-only") === "true";
  const [button, command] = [h("button", { class: "primary" }), h("div", { class: "field" })];
  const output = h("section", { class: "results" });
  const nextSignal = newestOnly(signal);

  function question() {
    const clauses = text.value
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line && !line.startsWith("#"));
    return { world, clauses, seeds: seeds.value.replace(/\s/g, ""), limit: limit.valueAsNumber || 1, exactOnly };
  }

  function update() {
    const asked = question();
    remember({
      where: asked.clauses,
      seeds: asked.seeds || null,
      limit: asked.limit,
      "exact-only": exactOnly ? "true" : null,
    });
    fill(command, h("span", {}, "The same on the command line"), copyable(findCommand(catalogue, asked)));
    command.hidden = asked.clauses.length === 0;
    fill(button, search?.state === "searching" ? [icon(ICONS.stop), "Stop"] : [icon(ICONS.search), "Find seeds"]);
  }

  /** @param {string[]} clauses */
  function write(clauses) {
    text.value = clauses.join("\n");
    update();
  }

  /** @param {Search} shown */
  function follow(shown) {
    const until = nextSignal();
    fill(output, results(shown, until));
    const onNews = () => {
      if (shown.state !== "searching") update();
      if (shown.fault) selectFault(text, shown.question.clauses[shown.fault.clause], shown.fault);
    };
    shown.addEventListener("news", onNews, { signal: until });
  }

  function start() {
    search?.stop();
    follow((search = new Search(question())));
    update();
    output.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (search?.state === "searching") search.stop();
    else start();
  }

  const form = h(
    "form",
    { class: "question", onsubmit, oninput: update },
    field("Clauses, one to a line. A seed must meet them all.", text),
    h("div", { class: "fields" }, field("Seeds, as in 0..50000", seeds), field("Stop at this many hits", limit)),
    toggle("Leave out estimates", exactOnly, (on) => ((exactOnly = on), update())),
    button,
    command,
  );
  const builder = clauseForm(worlds, (clause) => write([...question().clauses, clause]));
  const head = pageHead("Seed finder", "Say what a world must have. Build the clauses with the menus, or type them.");
  fill(
    root,
    h(
      "div",
      { class: "page" },
      head,
      h("div", { class: "finder" }, h("section", { class: "card" }, builder, form), output),
    ),
  );
  if (search) follow(search);
  else
    fill(
      output,
      invitation(worlds[0], (clauses) => (write(clauses), start())),
    );
  update();
}

/**
 * @param {World} world
 * @param {(clauses: string[]) => void} ask
 */
function invitation({ kinds, biomes, possible }, ask) {
  const known = [...kinds, ...biomes.filter(({ id }) => possible.includes(id))].map(({ name }) => name);
  const examples = EXAMPLES.filter(({ needs }) => needs.every((name) => known.includes(name)));
  const chips = examples.map(({ label, clauses }) =>
    h("button", { class: "chip", onclick: () => ask(clauses) }, label),
  );
  return h(
    "div",
    { class: "empty" },
    icon(ICONS.search),
    "Hits appear here as they are found.",
    h("div", { class: "chips" }, chips),
  );
}

/**
 * Selects the words that the server could not read.
 * @param {HTMLTextAreaElement} text
 * @param {string} clause
 * @param {{ start: number, end: number }} fault
 */
function selectFault(text, clause, { start, end }) {
  const line = text.value.indexOf(clause);
  if (line < 0) return;
  text.focus();
  text.setSelectionRange(line + start, line + end);
}
