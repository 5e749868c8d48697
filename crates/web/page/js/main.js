// Shows the view that the address names.

import { currentHeader, currentView, followAddress, param, remember } from "./address.js";
import { get, getWorld, isAbort, isSite, newestOnly } from "./api.js";
import { fill, h, patch } from "./dom.js";
import { acceptDrops, checkFiles } from "./files/dropping.js";
import { header, restoreTheme } from "./header.js";
import { problem, report, toast } from "./notices.js";
import { VIEWS } from "./views/all.js";
import { randomSeed } from "./widgets.js";

/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").World} World */

const skip = h("button", { class: "skip", onclick: skipHeader }, "Skip the header");
const bar = h("header", { class: "top" });
const failure = h("div", { class: "empty" }, "Loading…");
const main = h("main", { tabindex: -1, "aria-busy": "true" }, failure);
const [nextMove, nextView] = [newestOnly(), newestOnly()];
/** @type {Promise<Catalogue>} */
const loadingCatalogue = get("catalogue", {});

/** @type {{ name: string, root: HTMLElement, update: import("./types.js").Update } | undefined} */
let mounted;
let toldOfSeed = "";

function skipHeader() {
  /** @type {HTMLElement} */ (main.querySelector(".overlay") ?? main).focus();
}

/**
 * Writes the options that hold into the address, so that it means the same to any server.
 * @param {Catalogue} catalogue
 * @param {World} world
 */
function settle({ stock }, world) {
  const stated = Object.entries(world.header).map(([name, value]) => [
    name,
    value === world.defaults[name] && value === stock[name] ? null : value,
  ]);
  const seed = param("seed") || world.header.seed;
  remember({ ...Object.fromEntries(stated), game: world.game.name, seed });
}

/** A view stays as it is while the header changes, and is told of the new world. */
async function show() {
  const signal = nextMove();
  const view = VIEWS.find(({ name }) => name === currentView()) ?? VIEWS[0];
  main.ariaBusy = "true";
  try {
    await checkFiles();
    // A server has picked a seed of its own.
    if (isSite && !param("seed") && !param("files")) remember({ seed: randomSeed() });
    const asked = { ...currentHeader(), dimension: param("dimension") };
    const [catalogue, world] = await Promise.all([loadingCatalogue, getWorld(asked, signal)]);
    signal.throwIfAborted();
    settle(catalogue, world);
    patch(bar, header(catalogue, world));
    if (world.seedNote && toldOfSeed !== param("seed")) toast(`Note: ${world.seedNote}.`);
    toldOfSeed = param("seed") ?? "";
    document.title = `${view.label} · ${param("seed")} · Worldloom`;
    if (mounted?.name !== view.name) {
      const root = h("div", { class: `view view-${view.name}` });
      const hadFocus = main.contains(document.activeElement);
      fill(main, root);
      if (hadFocus) main.focus();
      mounted = { name: view.name, root, update: view.mount(root, catalogue, nextView()) };
    }
    await mounted.update(world, signal);
  } catch (error) {
    if (isAbort(error) || signal.aborted) return;
    await showFailure(error);
  }
  if (!signal.aborted) main.ariaBusy = "false";
}

/**
 * The header stays, so that the choice at fault can be changed.
 * @param {unknown} error
 */
async function showFailure(error) {
  nextView();
  mounted = undefined;
  fill(failure, problem(error), h("a", { class: "button", href: "?" }, "Start again"));
  fill(main, failure);
  const parts = !bar.hasChildNodes() && (await Promise.all([loadingCatalogue, getWorld({})]).catch(() => undefined));
  if (parts) patch(bar, header(...parts));
}

restoreTheme();
document.body.append(skip, bar, main);
addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  if (isAbort(event.reason)) event.preventDefault();
});
followAddress(show);
loadingCatalogue.then(acceptDrops, () => {});
// Afterwards, so that keeping the files does not slow the first view. A host without HTTPS has no service workers.
await show();
if (isSite) navigator.serviceWorker?.register("offline.js").catch(() => {});
