/** Cards' faces. The server draws them, just as it prints them. */

import { h, set } from "./dom.js";

/** @typedef {{hue?: number, corner?: string}} Known */

/** @type {Record<string, Known>} */
let known = {};
/** @type {(label: string) => string} */
let addressOf = () => "";

/**
 * @param {Record<string, Known>} index by label
 * @param {(label: string) => string} address
 */
export function useFaces(index, address) {
  [known, addressOf] = [index, address];
}

/** @param {string} [label] */
export function knownFace(label = "") {
  return Object.hasOwn(known, label) ? known[label] : undefined;
}

/**
 * A face, to lay over a card. If it cannot be had, what lies under it shows.
 * @param {string} label
 */
export function printedFace(label) {
  const onerror = (/** @type {Event} */ event) =>
    event.target instanceof HTMLElement && set(event.target, { hidden: true });
  return h("img.printed", { src: addressOf(label), alt: "", draggable: "false", onerror });
}
