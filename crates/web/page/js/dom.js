// Builds elements. Strings only ever become text nodes and attribute values, so no seed or name can become markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {(event: Event) => void} Listener */
/** @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Props */

/** @type {WeakMap<Element, Map<string, Listener | undefined>>} Each element's listeners, by their event's type. */
const listeners = new WeakMap();
/** @type {WeakSet<EventTarget>} The fields that hold typing which the user has not committed. */
const edited = new WeakSet();
addEventListener("input", ({ target }) => target && edited.add(target), true);
addEventListener("change", ({ target }) => target && edited.delete(target), true);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} props Attributes, listeners such as `onclick`, and CSS variables such as `--colour`.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") listen(element, name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @type {(element: Element, type: string, listener: Listener | undefined) => void} */
function listen(element, type, listener) {
  const own = listeners.get(element) ?? new Map();
  if (!own.has(type)) element.addEventListener(type, (event) => own.get(type)?.(event));
  listeners.set(element, own.set(type, listener));
}

/** @param {(Child | Child[])[]} children */
const nodesOf = (children) =>
  children.flat().flatMap((child) => (!child ? [] : [typeof child === "string" ? new Text(child) : child]));

/**
 * Replaces an element's children, and skips those that are switched off.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/**
 * What makes a new node the same as an old one: its `data-key`, or else its label or its class.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.getAttribute("aria-label") ?? node.getAttribute("class")}`;
}

/**
 * Makes an element's children like these, and keeps those that it has already. So a click that has begun, the focus and
 * typing all survive. The new nodes may be thrown away, so their listeners must go by the event's target.
 * @param {Element} element
 * @param {(Child | Child[])[]} children
 */
export function patch(element, ...children) {
  const focused = document.activeElement;
  const old = Map.groupBy([...element.childNodes], identity);
  const nodes = nodesOf(children).map((fresh) => {
    const kept = old.get(identity(fresh))?.shift();
    if (kept) copy(fresh, kept);
    return kept ?? fresh;
  });
  for (const gone of [...old.values()].flat()) gone.remove();
  nodes.forEach((node, at) => element.childNodes[at] === node || element.insertBefore(node, element.childNodes[at]));
  // A node that moves loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

/** @type {(fresh: Node, kept: Node) => void} */
function copy(fresh, kept) {
  if (!(fresh instanceof HTMLElement || fresh instanceof SVGElement) || !(kept instanceof Element)) {
    if (kept.nodeValue !== fresh.nodeValue) kept.nodeValue = fresh.nodeValue;
    return;
  }
  const hasNewValue = kept.getAttribute("value") !== fresh.getAttribute("value");
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : "";
  for (const name of new Set([...kept.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === kept.getAttribute(name)) continue;
    // The page's security policy forbids a style attribute, but not this.
    if (name === "style") /** @type {HTMLElement} */ (kept).style.cssText = fresh.style.cssText;
    else if (value === null) kept.removeAttribute(name);
    else kept.setAttribute(name, value);
  }
  const own = listeners.get(fresh);
  for (const type of [...(listeners.get(kept)?.keys() ?? []), ...(own?.keys() ?? [])])
    listen(kept, type, own?.get(type));
  patch(kept, [...fresh.childNodes]);
  if (kept instanceof HTMLSelectElement && kept.value !== chosen) kept.value = chosen;
  if (kept instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    kept.checked = fresh.checked;
    if (hasNewValue && !edited.has(kept)) kept.value = fresh.value;
  }
}

/**
 * The field or menu that an event came from.
 * @param {Event} event
 */
export const source = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {HTMLCanvasElement} canvas */
export function pen(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Hands a file to the browser's downloads.
 * @param {Blob} contents
 * @param {string} name
 */
export function download(contents, name) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
