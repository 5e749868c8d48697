// The files that were dropped on the page. The browser keeps them, so that a reload finds them again.

/** @typedef {{ id: string, name: string, kind?: string, time: number, contents: Blob }} DroppedFile */

/** How many files are kept. The oldest goes first. */
const KEPT = 12;

/** @type {Map<string, DroppedFile>} */
const files = new Map();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Runs a request on the browser's store. Where there is none, or it is full, files last only until a reload.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} ask
 */
async function inStore(ask) {
  try {
    const opening = indexedDB.open("worldloom");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
    const database = await done(opening);
    const answer = done(ask(database.transaction("files", "readwrite").objectStore("files")));
    return await answer.finally(() => database.close());
  } catch {
    return undefined;
  }
}

/** @param {string} id */
export const droppedFile = (id) => files.get(id);

/** Learns of the files that earlier visits have kept. */
export async function restoreFiles() {
  for (const file of (await inStore((store) => store.getAll())) ?? []) files.set(file.id, file);
}

/**
 * Gives a file an id, by which requests can name it.
 * @param {File} contents
 * @returns {DroppedFile}
 */
export function admit(contents) {
  const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const file = { id, name: contents.name, time: Date.now(), contents };
  files.set(id, file);
  return file;
}

/** @param {DroppedFile} file */
export async function keep(file) {
  await restoreFiles();
  const oldest = [...files.values()].sort((a, b) => b.time - a.time).slice(KEPT);
  await Promise.all([inStore((store) => store.put(file)), ...oldest.map(({ id }) => forget(id))]);
}

/** @param {string} id */
export function forget(id) {
  files.delete(id);
  return inStore((store) => store.delete(id));
}
