// The address bar holds the header, the view and the view's own state.

/** @typedef {Record<string, string | number | string[] | null | undefined>} Changes A missing value removes its name. */

export const HEADER = [
  "game",
  "seed",
  "type",
  "single-biome",
  "structures",
  "server",
  "size",
  "platform",
  "biome-scale",
  "floating-islands",
  "files",
];
/** What each dimension of a world keeps for itself. */
const OF_DIMENSION = ["x", "z", "scale", "y", "pin", "highlight", "style"];

let current = new URLSearchParams(location.search);
let pendingWrite = 0;
/** @type {Map<string, URLSearchParams>} Where each view was left. */
const visited = new Map();
/** @type {Map<string, Changes>} Where each dimension of each world was left. */
const dimensionsLeft = new Map();
let onMove = () => {};

/** @param {string} name */
export const param = (name) => current.get(name);
/** @param {string} name */
export const paramList = (name) => current.getAll(name);
export const currentView = () => param("view") ?? "map";
/** @returns {import("./types.js").Header} */
export const currentHeader = () => Object.fromEntries([...current].filter(([name]) => HEADER.includes(name)));

/** @param {string} name */
export function numberParam(name) {
  const value = Number(param(name) || NaN);
  return Number.isFinite(value) ? value : undefined;
}

/**
 * @param {Changes} changes
 * @param {URLSearchParams | Record<string, string>} [base]
 */
export function query(changes, base) {
  const result = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    if (Array.isArray(value) || value === null || value === undefined) result.delete(name);
    else result.set(name, String(value));
    if (Array.isArray(value)) value.forEach((each) => result.append(name, each));
  }
  return result;
}

/**
 * The address of a view, under the present header.
 * @param {string} view
 * @param {Changes} changes
 */
export const link = (view, changes = {}) => `?${query({ ...currentHeader(), ...changes }, { view })}`;

/**
 * The address of a view as it was left, under the present header.
 * @param {string} view
 */
export function linkBack(view) {
  const left = view === currentView() ? current : visited.get(view);
  const header = Object.fromEntries(HEADER.map((name) => [name, param(name)]));
  const place = left?.get("seed") === param("seed") ? {} : { x: null, z: null, pin: null };
  return `?${query({ view, ...header, ...place }, left)}`;
}

function write() {
  clearTimeout(pendingWrite);
  history.replaceState(null, "", `?${current}`);
}

/**
 * Records a view's state, with no new step in the history.
 * @param {Changes} changes
 */
export function remember(changes) {
  current = query(changes, current);
  // Browsers refuse a page that rewrites its address on every frame of a drag.
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(write, 150);
}

/** @param {string} search */
function arrive(search) {
  clearTimeout(pendingWrite);
  visited.set(currentView(), current);
  current = new URLSearchParams(search);
  onMove();
}

/** @param {string} search */
export function visit(search) {
  write();
  history.pushState(null, "", search);
  arrive(search);
}

/**
 * Changes the address, and shows it afresh.
 * @param {Changes} changes
 */
export const go = (changes) => visit(`?${query(changes, current)}`);

/**
 * Goes to another dimension, as it was left. The first visit to the Nether, or from it, goes where a portal would.
 * @param {string} dimension
 * @param {import("./types.js").World} world
 * @param {{ x: number, z: number }} from
 * @param {Changes} changes
 */
export function goToDimension(dimension, world, from, changes = {}) {
  const key = (/** @type {string} */ name) => [currentView(), world.game.name, world.header.seed, name].join();
  const own = (/** @type {boolean} */ isKept) =>
    Object.fromEntries(OF_DIMENSION.map((name) => [name, isKept ? paramList(name) : null]));
  // Until the next world has loaded, the address is ahead of this one.
  if ((param("dimension") ?? "overworld") === world.dimension) dimensionsLeft.set(key(world.dimension), own(true));
  const factor = [world.dimension, dimension].includes("end") ? undefined : dimension === "nether" ? 1 / 8 : 8;
  const portal = factor && !world.finite ? { x: Math.floor(from.x * factor), z: Math.floor(from.z * factor) } : {};
  go({ dimension, ...(dimensionsLeft.get(key(dimension)) ?? { ...own(false), ...portal }), ...changes });
}

/**
 * Takes over the page's own links, and calls `show` whenever the address moves on.
 * @param {() => void} show
 */
export function followAddress(show) {
  onMove = show;
  // A reload must not overtake the last change.
  addEventListener("beforeunload", () => location.search === `?${current}` || write());
  addEventListener("popstate", () => arrive(location.search));
  addEventListener("click", (event) => {
    const anchor = event.target instanceof Element && event.target.closest("a[href^='?']");
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(anchor instanceof HTMLAnchorElement) || wantsNewTab || event.defaultPrevented) return;
    event.preventDefault();
    visit(anchor.search);
  });
}
