// A box of climate, drawn as one bar for each channel.

import { h } from "../dom.js";
import { clamp, fixed, title } from "../format.js";

/** The reading at each end of a bar. */
const REACH = 1.7;

/** @param {number} reading */
const along = (reading) => `${clamp((reading + REACH) / (2 * REACH), 0, 1) * 100}%`;

/**
 * @param {import("./data.js").Range[]} ranges
 * @param {number[]} [point] A reading to mark on each bar.
 */
export function rangeBars(ranges, point) {
  const rows = ranges.flatMap(({ channel, min, max }, at) => [
    h("span", {}, title(channel)),
    h(
      "span",
      { class: "track" },
      h("span", { class: "extent", "--from": along(min), "--to": along(max) }),
      point &&
        h("span", { class: point[at] < min || point[at] > max ? "mark outside" : "mark", "--at": along(point[at]) }),
    ),
    h("span", { class: "figure" }, `${fixed(min)} … ${fixed(max)}`),
  ]);
  return h("div", { class: "ranges" }, rows);
}
