// Lines on the map: the grid, the world's border, the scale bar and pins.

import { count } from "../format.js";

/** @typedef {import("./frame.js").Frame} Frame */
/** @typedef {CanvasRenderingContext2D} Pen */

const SHADOW = "rgb(10 14 18 / 0.75)";

/**
 * White text that reads on any ground.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} column
 * @param {number} row
 * @param {CanvasTextAlign} textAlign
 */
function label(pen, text, column, row, textAlign = "left") {
  const font = `600 11px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { font, textAlign, lineWidth: 3, lineJoin: "round", strokeStyle: SHADOW, fillStyle: "white" });
  pen.strokeText(text, column, row);
  pen.fillText(text, column, row);
}

/**
 * Strokes the path in a colour, edged in black.
 * @param {Pen} pen
 * @param {string} colour
 */
export function edgedStroke(pen, colour, lineWidth = 2) {
  Object.assign(pen, { lineWidth: lineWidth + 2, strokeStyle: SHADOW });
  pen.stroke();
  Object.assign(pen, { lineWidth, strokeStyle: colour });
  pen.stroke();
}

/**
 * Lines at powers of two, so that they fall between chunks and regions.
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawGrid(pen, frame) {
  const step = Math.max(2 ** Math.ceil(Math.log2(frame.scale * 150)), 16);
  const [west, north, east, south] = frame.land;
  const [left, top, right, bottom] = [frame.column(west), frame.row(north), frame.column(east), frame.row(south)];
  for (let x = Math.ceil(west / step) * step; x < east; x += step) {
    pen.fillStyle = "rgb(0 0 0 / 0.2)";
    pen.fillRect(Math.round(frame.column(x)), top, 1, bottom - top);
    label(pen, String(x), frame.column(x) + 5, Math.max(top, 0) + 14);
  }
  for (let z = Math.ceil(north / step) * step; z < south; z += step) {
    pen.fillStyle = "rgb(0 0 0 / 0.2)";
    pen.fillRect(left, Math.round(frame.row(z)), right - left, 1);
    if (frame.row(z) > Math.max(top, 0) + 12) label(pen, String(z), Math.max(left, 0) + 5, frame.row(z) + 14);
  }
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawBorder(pen, frame) {
  const [west, north, east, south] = frame.border;
  // Cut to just outside the canvas, which cannot stroke lines that are millions of pixels long.
  const [left, top] = [Math.max(frame.column(west), -9), Math.max(frame.row(north), -9)];
  const [right, bottom] = [Math.min(frame.column(east), frame.width + 9), Math.min(frame.row(south), frame.height + 9)];
  pen.beginPath();
  pen.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  Object.assign(pen, { lineWidth: 2, strokeStyle: "#e5484d" });
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 */
export function drawScaleBar(pen, { scale, width, height }) {
  const decade = 10 ** Math.floor(Math.log10(scale * 150));
  const blocks = decade * ([5, 2].find((times) => times * decade <= scale * 150) ?? 1);
  const [right, bottom] = [width - 14, height - 14];
  pen.beginPath();
  pen.moveTo(right - blocks / scale, bottom - 5);
  pen.lineTo(right - blocks / scale, bottom);
  pen.lineTo(right, bottom);
  pen.lineTo(right, bottom - 5);
  edgedStroke(pen, "white");
  label(pen, `${count(blocks)} blocks`, right, bottom - 10, "right");
}

/**
 * @param {Pen} pen
 * @param {number} column Of its point.
 * @param {number} row
 * @param {import("./markers.js").Marker} pin
 */
export function drawPin(pen, column, row, pin) {
  pen.beginPath();
  pen.arc(column, row - 20, 9, 0.8 * Math.PI, 0.2 * Math.PI);
  pen.lineTo(column, row);
  pen.closePath();
  edgedStroke(pen, "white", 3);
  pen.fillStyle = pin.isOwn ? "#2563eb" : "#e5484d";
  pen.fill();
  pen.beginPath();
  pen.arc(column, row - 20, 3, 0, 2 * Math.PI);
  pen.fillStyle = "white";
  pen.fill();
  if (pin.label) label(pen, pin.label, column + 15, row - 16);
}

/**
 * @param {Pen} pen
 * @param {number} column
 * @param {number} row
 */
export function drawTick(pen, column, row) {
  pen.beginPath();
  pen.moveTo(column - 5, row);
  pen.lineTo(column - 1, row + 4);
  pen.lineTo(column + 6, row - 5);
  edgedStroke(pen, "#7dff9b", 2.5);
}

/**
 * Marks the block whose card is open.
 * @param {Pen} pen
 * @param {number} column
 * @param {number} row
 */
export function drawRing(pen, column, row) {
  pen.beginPath();
  pen.arc(column, row, 5, 0, 2 * Math.PI);
  edgedStroke(pen, "white");
}
