// Opens the saves, packs and jars that are dropped on the page or chosen from a dialog.

import { HEADER, currentHeader, go, link, param, remember, visit } from "../address.js";
import { get, getWorld } from "../api.js";
import { h } from "../dom.js";
import { gameTitle } from "../format.js";
import { report, sentence, toast } from "../notices.js";
import { openDialog } from "../widgets.js";
import { admit, droppedFile, forget, keep, restoreFiles } from "./store.js";

/** @typedef {import("../types.js").Catalogue} Catalogue */
/** @typedef {import("../types.js").Game} Game */

/** The address's list of files. Each entry is an id, and for a save perhaps `@` and its game. */
const entries = () => param("files")?.split(",") ?? [];
/** @param {string} entry */
const fileOf = (entry) => droppedFile(entry.split("@")[0]);

/** The files that apply to the page's worlds. */
export const filesInUse = () => entries().flatMap((entry) => fileOf(entry) ?? []);

/** Takes out of the address the files that this browser does not have. */
export async function checkFiles() {
  if (entries().every(fileOf)) return;
  await restoreFiles();
  if (entries().every(fileOf)) return;
  remember({ files: entries().filter(fileOf).join() || null });
  toast("This address names a file that this browser does not have, so the world may differ. Drop it here again.");
}

/** @param {string} id */
export function removeFile(id) {
  const rest = entries().filter((entry) => fileOf(entry)?.id !== id);
  go({ files: rest.join() || null });
  forget(id);
}

/**
 * Asks which release made a save.
 * @param {string} doubt
 * @param {Game[]} games
 */
async function chooseGame(doubt, games) {
  const choice = (/** @type {Game} */ game) => h("button", { onclick: () => dialog.close(game.name) }, gameTitle(game));
  const dialog = openDialog(
    "Which release is it?",
    h("p", {}, `${doubt}.`),
    h("div", { class: "actions" }, games.map(choice), h("button", { onclick: () => dialog.close() }, "Cancel")),
  );
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  return dialog.returnValue;
}

/**
 * Moves to the world of a save, at its spawn.
 * @param {string} entry
 */
async function openSave(entry) {
  const files = [entry, ...entries().filter((other) => fileOf(other)?.kind !== "save")].join();
  const { header, save } = await getWorld({ files });
  const unset = Object.fromEntries(HEADER.map((name) => [name, null]));
  const [x, z] = save?.spawn ?? [];
  visit(link("map", { ...unset, ...header, files, x, z }));
  toast(`Opened “${save?.name}”. ${save?.notes.map((note) => `${sentence(note)}.`).join(" ")}`);
}

/**
 * Adds a pack or a jar to the header's world, unless that world refuses it.
 * @param {import("./store.js").DroppedFile} file
 */
async function addToWorld({ id, name, kind }) {
  // A file of the same name is a newer copy.
  const files = [...entries().filter((other) => fileOf(other)?.name !== name), id].join();
  const world = await getWorld({ ...currentHeader(), files });
  go({ files });
  const waits = kind === "data-pack" && !world.takesDataPacks;
  toast(waits ? `${name} is a data pack, and applies once you choose Java 1.18.2 or later.` : `Added ${name}.`);
}

/**
 * A text file in UTF-8. Unlike `Blob.text`, a `FileReader` heeds the byte order mark of UTF-16.
 * @param {File} file
 * @returns {Promise<File>}
 */
const inUtf8 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(new File([reader.result ?? ""], file.name));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

/**
 * @param {File} contents
 * @param {Catalogue} catalogue
 */
async function open(contents, { limits }) {
  if (contents.size > limits.fileBytes) {
    throw new Error(`${contents.name} is over ${limits.fileBytes >> 20} MB\nhint: drop the save's level.dat alone`);
  }
  const file = admit(/\.toml$/i.test(contents.name) ? await inUtf8(contents) : contents);
  toast(`Reading ${file.name}…`, Infinity);
  try {
    /** @type {{ kind: string, doubt?: string, games: Game[] }} */
    const { kind, doubt, games } = await get("file/open", { id: file.id });
    file.kind = kind;
    if (doubt) toast();
    const game = doubt && (await chooseGame(doubt, games));
    if (doubt && !game) return void forget(file.id);
    await (kind === "save" ? openSave(game ? `${file.id}@${game}` : file.id) : addToWorld(file));
    await keep(file);
  } catch (error) {
    forget(file.id);
    throw error;
  }
}

/**
 * @param {Iterable<File>} files
 * @param {Catalogue} catalogue
 */
export async function openFiles(files, catalogue) {
  for (const file of [...files]) await open(file, catalogue).catch(report);
}

/** @param {Catalogue} catalogue */
export function acceptDrops(catalogue) {
  const mark = (/** @type {boolean} */ isOver) => document.body.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    mark(false);
    const { files, items } = event.dataTransfer ?? {};
    if (!files?.length) return;
    event.preventDefault();
    const hasFolder = [...(items ?? [])].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (hasFolder) report(new Error("that is a folder\nhint: drop its level.dat, or a zip of it"));
    else openFiles(files, catalogue);
  });
}
