// What the browser remembers. A browser that refuses to store anything only forgets.

/** @typedef {"localStorage" | "sessionStorage"} Place */

/**
 * @param {Place} place
 * @param {string} key
 */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(`worldloom ${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Place} place
 * @param {string} key
 * @param {unknown} value Nothing removes the key.
 * @returns {boolean} Whether it was stored.
 */
export function store(place, key, value) {
  try {
    if (value === undefined) window[place].removeItem(`worldloom ${key}`);
    else window[place].setItem(`worldloom ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
