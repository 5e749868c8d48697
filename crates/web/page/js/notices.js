// Tells the user what has happened.

import { isAbort } from "./api.js";
import { h } from "./dom.js";

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * An error's cause, and under it the hint.
 * @param {unknown} error
 */
export function problem(error) {
  const [cause, hint] = (error instanceof Error ? error.message : String(error)).split("\nhint: ");
  const advice = hint && h("span", {}, sentence(hint));
  return h("div", { class: "problem", role: "alert" }, h("strong", {}, sentence(cause)), advice);
}

/**
 * @param {string | Node} [message] With none, the last toast goes.
 * @param {number} [milliseconds] By default, time enough to read it.
 */
export function toast(message, milliseconds) {
  document.querySelector(".toast")?.remove();
  if (!message) return;
  const note = h("div", { class: "toast", role: "status" }, message);
  document.body.append(note);
  const time = milliseconds ?? 1500 + 50 * (note.textContent?.length ?? 0);
  if (time < Infinity) setTimeout(() => note.remove(), time);
}

/** @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) toast(problem(error));
}
