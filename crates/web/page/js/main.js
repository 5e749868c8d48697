// Shows the view that the address names.

import { currentHeader, currentView, followAddress, param, remember } from "./address.js";
import { get, isAbort, newestOnly } from "./api.js";
import { fill, h } from "./dom.js";
import { VIEWS, header, restoreTheme } from "./header.js";
import { problem, report, toast } from "./notices.js";

/** @typedef {import("./types.js").Catalogue} Catalogue */
/** @typedef {import("./types.js").World} World */

const bar = h("header", { class: "top" });
const main = h("main");
const nextSignal = newestOnly(new AbortController().signal);
/** @type {Promise<Catalogue>} */
const loadingCatalogue = get("catalogue", {});

/**
 * Writes the options that hold into the address, so that it means the same to any server.
 * @param {Catalogue} catalogue
 * @param {World} world
 */
function settle({ defaults, stock }, world) {
  const stated = Object.entries(world.header).map(([name, value]) => [
    name,
    value === defaults[name] && value === stock[name] ? null : value,
  ]);
  const seed = param("seed") || world.header.seed;
  remember({ ...Object.fromEntries(stated), game: world.game.name, seed });
}

/**
 * Draws the header again, with the same control in focus and the options still open.
 * @param {Catalogue} catalogue
 * @param {World} world
 */
function redrawHeader(catalogue, world) {
  const controls = () => [...bar.querySelectorAll("a, button, input, select")];
  const focused = controls().findIndex((control) => control === document.activeElement);
  const wasOpen = bar.querySelector(":popover-open");
  fill(bar, header(catalogue, world));
  if (wasOpen) document.getElementById("options")?.showPopover();
  /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
}

async function show() {
  const signal = nextSignal();
  const view = VIEWS.find(({ name }) => name === currentView()) ?? VIEWS[0];
  const root = h("div", { class: `view view-${view.name}` });
  try {
    /** @type {[Catalogue, World, { mount: import("./types.js").Mount }]} */
    const [catalogue, world, { mount }] = await Promise.all([
      loadingCatalogue,
      get("world", { ...currentHeader(), dimension: param("dimension") }, signal),
      import(`./views/${view.name}.js`),
    ]);
    signal.throwIfAborted();
    settle(catalogue, world);
    redrawHeader(catalogue, world);
    if (world.seedNote) toast(`Note: ${world.seedNote}.`);
    document.title = `${view.label} · ${param("seed")} · Worldloom`;
    fill(main, root);
    await mount(root, { catalogue, world, signal });
  } catch (error) {
    if (isAbort(error)) return;
    const restart = h("a", { class: "button", href: "?" }, "Start again");
    fill(main, h("div", { class: "empty" }, problem(error), restart));
  }
}

restoreTheme();
document.body.append(bar, main);
addEventListener("unhandledrejection", (event) => {
  report(event.reason);
  if (isAbort(event.reason)) event.preventDefault();
});
followAddress(show);
show();
