/**
 * A game may be only in English on a page that is not. Whatever is built from such a text is
 * marked, so that a screen reader changes its voice.
 */

/** A text is put on the page straight after it is made, so only the latest need be known. */
const MOST_KNOWN = 2000;

/** @type {Set<unknown>} */
const known = new Set();
/** @type {WeakSet<Element>} */
const marked = new WeakSet();

/** @param {string} text */
export function inEnglish(text) {
  known.delete(text);
  known.add(text);
  if (known.size > MOST_KNOWN) known.delete(known.values().next().value);
  return text;
}

/**
 * @param {Element} element
 * @param {unknown[]} contents its children
 */
export function markLanguage(element, contents) {
  if (known.size === 0) return;
  if ([...contents, element.getAttribute("aria-label")].some((each) => known.has(each))) {
    element.setAttribute("lang", "en");
    marked.add(element);
  } else if (marked.delete(element)) element.removeAttribute("lang");
}
