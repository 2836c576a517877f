/** What this browser remembers. Every key has the version of its format in it. */

/** Stands in where the browser refuses storage. */
const fallback = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`kibitz.1.${name}`) ?? "");
  } catch {
    return fallback.get(name) ?? otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`kibitz.1.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
