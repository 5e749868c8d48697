// Takes the view away, as a picture or as a save.

import { addressOf, get, isAbort, newestOnly, request, worldParams } from "../api.js";
import { download, h, patch, pen } from "../dom.js";
import { count, gameTitle, title } from "../format.js";
import { report, toast } from "../notices.js";
import { openDialog, toggle } from "../widgets.js";

/** @typedef {import("./map.js").WorldMap} WorldMap */

const CAPTION_HEIGHT = 30;

/** @param {WorldMap} map */
const fileName = ({ world }) => `${world.game.name}_${world.header.seed}_${world.dimension}`;

/** @param {WorldMap} map */
export async function exportPicture(map) {
  if (map.element.ariaBusy === "true") toast("The picture is saved once the map is whole.");
  await map.whole();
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

  const body = h("div", { class: "contents" });
  const state = { anvil: false, advice: "", isOldFormat: false, share: /** @type {number | undefined} */ (undefined) };
  const params = () => ({ ...worldParams(map.world), anvil: String(state.anvil) });

  /** @param {Partial<typeof state>} changes */
  function show(changes) {
    const { anvil, advice, isOldFormat, share } = Object.assign(state, changes);
    const isBusy = share !== undefined;
    const start = h("button", { class: "primary", "aria-disabled": String(isBusy), onclick: make }, "Download");
    patch(
      body,
      h(
        "p",
        {},
        `${count(width)} × ${count(depth)} blocks from X ${x}, Z ${z}: ${count((width * depth) / 256)} chunks.`,
      ),
      isCut && h("p", {}, `That is the middle of the view, since a download spans at most ${count(longest)} blocks.`),
      isOldFormat && toggle("Write it as Anvil, for today's game", anvil, (on) => advise(on).catch(report)),
      h("p", { class: "hint" }, advice),
      isBusy && h("progress", { "aria-label": "Generating", value: share || undefined }),
      h("div", { class: "actions" }, h("button", { onclick: () => dialog.close() }, "Cancel"), start),
    );
  }

  /** @param {boolean} anvil */
  async function advise(anvil) {
    show({ anvil, advice: "", share: undefined });
    /** @type {{ advice: string, isOldFormat: boolean }} */
    const { advice, isOldFormat } = await get("save/advice", params(), nextSignal());
    show({ advice: `${advice} Unzip it into that game's saves folder.`, isOldFormat });
  }

  async function make() {
    if (state.share !== undefined) return;
    show({ share: 0 });
    const address = addressOf("save", { ...params(), area: [x, z, width, depth].join() });
    const options = { body: "", signal: nextSignal(), onProgress: (/** @type {number} */ share) => show({ share }) };
    await request(address, options)
      .then((zip) => download(new Blob([zip], { type: "application/zip" }), `${fileName(map)}.zip`))
      .catch(report);
    dialog.close();
  }

  const dialog = openDialog("Download this area as a save", body);
  dialog.addEventListener("close", nextSignal);
  advise(false).catch((error) => isAbort(error) || (dialog.close(), report(error)));
  /** @type {HTMLElement} */ (body.querySelector(".primary")).focus();
}
