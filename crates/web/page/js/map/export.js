// Takes the view away, as a picture or as a save.

import { apiUrl, get, newestOnly, request, worldParams } from "../api.js";
import { download, fill, h, pen } from "../dom.js";
import { count, gameTitle, title } from "../format.js";
import { report } from "../notices.js";

/** @typedef {import("./map.js").WorldMap} WorldMap */

const CAPTION_HEIGHT = 30;
const UNZIP = "Unzip it into the game's saves folder.";

/** @param {WorldMap} map */
const fileName = ({ world }) => `${world.game.name}_${world.header.seed}_${world.dimension}`;

/** @param {WorldMap} map */
export function exportPicture(map) {
  const { world, overlay, frame, camera, ground } = map;
  const ratio = overlay.width / frame.width;
  const canvas = h("canvas", { width: overlay.width, height: overlay.height + Math.round(CAPTION_HEIGHT * ratio) });
  const picture = pen(canvas);
  picture.fillStyle = "#14181c";
  picture.fillRect(0, 0, canvas.width, canvas.height);
  picture.imageSmoothingEnabled = false;
  picture.drawImage(ground.canvas, 0, 0, overlay.width, overlay.height);
  picture.drawImage(overlay, 0, 0);

  const place = `X ${Math.floor(camera.x)}, Z ${Math.floor(camera.z)}${ground.y === undefined ? "" : `, Y ${ground.y}`}`;
  const caption = [gameTitle(world.game), `Seed ${world.header.seed}`, title(world.dimension), place].join("  ·  ");
  picture.scale(ratio, ratio);
  Object.assign(picture, { fillStyle: "white", font: `500 13px ${getComputedStyle(document.body).fontFamily}` });
  picture.fillText(caption, 12, frame.height + 20, frame.width - 24);
  canvas.toBlob((png) => png && download(png, `${fileName(map)}.png`));
}

/**
 * The whole chunks of a stretch of blocks, or of its middle if it is too long, as a start and a length.
 * @param {number} start
 * @param {number} end
 * @param {number} longest
 */
function wholeChunks(start, end, longest) {
  const [first, last] = [Math.floor(start / 16), Math.ceil(end / 16)];
  const excess = Math.max(last - first - longest / 16, 0);
  return [(first + (excess >> 1)) * 16, (last - first - excess) * 16];
}

/**
 * Says what a save of the view would hold, and makes it if the user agrees.
 * @param {WorldMap} map
 * @param {number} longest The most blocks on a side.
 */
export function offerSave(map, longest) {
  const [west, north, east, south] = map.frame.land;
  const [[x, width], [z, depth]] = [wholeChunks(west, east, longest), wholeChunks(north, south, longest)];
  const isCut = Math.max(east - west, south - north) > longest;
  const nextSignal = newestOnly(map.signal);

  async function make() {
    start.disabled = true;
    fill(start, "Generating…");
    const url = apiUrl("save", { ...worldParams(map.world), area: [x, z, width, depth].join() });
    await request(url, { method: "POST", signal: nextSignal() })
      .then(async (response) => download(await response.blob(), `${fileName(map)}.zip`))
      .catch(report);
    dialog.close();
  }

  function onclose() {
    nextSignal();
    dialog.remove();
  }

  const hint = h("p", { class: "hint" }, UNZIP);
  get("save/advice", worldParams(map.world), map.signal)
    .then((/** @type {string} */ advice) => fill(hint, `${UNZIP} ${advice}`))
    .catch(report);

  const start = h("button", { class: "primary", autofocus: true, onclick: make }, "Download");
  const dialog = h(
    "dialog",
    { class: "card", onclose },
    h("h2", {}, "Download this area as a save"),
    h("p", {}, `${count(width)} × ${count(depth)} blocks from X ${x}, Z ${z}: ${count((width * depth) / 256)} chunks.`),
    isCut && h("p", {}, `That is the middle of the view, since a download spans at most ${count(longest)} blocks.`),
    hint,
    h("div", { class: "actions" }, h("button", { onclick: () => dialog.close() }, "Cancel"), start),
  );
  map.element.append(dialog);
  dialog.showModal();
}
