// Drag, wheel, pinch and keys.

/** How far a pointer may slip, in pixels, and still click. */
const SLIP = 5;
const KEY_STEP = 96;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOM_KEYS = { "+": -1, "=": -1, "-": 1, _: 1 };

/** @typedef {{ column: number, row: number }} Pixel */

/**
 * @param {HTMLElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {{ point: (pixel?: Pixel) => void, click: (pixel: Pixel) => void }} on
 * @param {AbortSignal} signal
 */
export function listenToGestures(surface, camera, on, signal) {
  /** @type {Map<number, Pixel>} */
  const pressed = new Map();
  let travelled = 0;

  /** @param {MouseEvent} event */
  function pixelOf(event) {
    const { left, top } = surface.getBoundingClientRect();
    return { column: Math.floor(event.clientX - left), row: Math.floor(event.clientY - top) };
  }

  /** @type {(factor: number, about: Pixel) => void} */
  const zoom = (factor, { column, row }) =>
    camera.zoom(factor, column - surface.clientWidth / 2, row - surface.clientHeight / 2);

  /** The middle of the fingers, and how far they are spread. */
  function grip() {
    const [a, b = a] = pressed.values();
    const spread = Math.max(Math.hypot(a.column - b.column, a.row - b.row), 1);
    return { column: (a.column + b.column) / 2, row: (a.row + b.row) / 2, spread };
  }

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixelOf(event));
    travelled = pressed.size > 1 ? Infinity : 0;
    on.point(pixelOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    on.point(pixelOf(event));
    if (!pressed.has(event.pointerId)) return;
    const before = grip();
    pressed.set(event.pointerId, pixelOf(event));
    const after = grip();
    travelled += Math.hypot(after.column - before.column, after.row - before.row);
    camera.pan(before.column - after.column, before.row - after.row);
    zoom(before.spread / after.spread, after);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && travelled < SLIP) on.click(pixelOf(event));
  });
  surface.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && on.point());
  surface.addEventListener("dblclick", (event) => zoom(event.shiftKey ? 2 : 0.5, pixelOf(event)));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
      // A pinch on a touchpad comes as small turns of the wheel, with Ctrl.
      zoom(2 ** (pixels / (event.ctrlKey ? 80 : 300)), pixelOf(event));
    },
    { passive: false },
  );
  // Keys work wherever the focus is, unless a field or the other map has a use for them.
  addEventListener(
    "keydown",
    (event) => {
      const [arrow, powers] = [ARROWS[event.key], ZOOM_KEYS[event.key]];
      const isTaken = event.defaultPrevented || document.activeElement?.closest("input, select, dialog, .details");
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !(arrow || powers)) return;
      event.preventDefault();
      const step = KEY_STEP * (event.shiftKey ? 4 : 1);
      if (arrow) camera.pan(arrow[0] * step, arrow[1] * step);
      if (powers) camera.step(powers);
    },
    { signal },
  );
}
