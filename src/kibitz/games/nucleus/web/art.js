/** The drawings. Whatever a pack of one's own adds gets a plain one. */

import { h, icon, loadSheet } from "/static/js/lib/dom.js";

/** @import {Reference} from "./types.js" */

const ART = "/games/nucleus/art";

const [ICONS] = await Promise.all([
  loadSheet(`${ART}/icons.svg`),
  loadSheet(`${ART}/portraits.svg`),
]);

/**
 * @param {string} name
 * @param {string} side
 */
export function portrait(name, side) {
  return h("span.likeness", { "data-side": side }, icon(name, `${ART}/portraits.svg`));
}

/** @param {string} name */
export function glyph(name) {
  return icon(ICONS.has(name) ? name : "aim", `${ART}/icons.svg`);
}

/**
 * @param {Reference} reference
 * @param {string} id of a weapon or a skill
 */
export function gearGlyph(reference, id) {
  const skill = reference.skills[id];
  if (!skill) return glyph(id);
  return glyph(skill.affects === "hp" ? "heal" : skill.kind);
}

/**
 * Action points, as lamps.
 * @param {number} lit
 * @param {number} all
 */
export function lamps(lit, all = lit) {
  const each = Array.from({ length: all }, (_, at) => h("i", { "data-lit": at < lit }));
  return h("span.lamps", { "aria-hidden": true }, each);
}
