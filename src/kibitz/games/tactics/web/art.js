/** The drawings. Whatever a pack of one's own adds gets a plain one. */

import { h, icon, loadSheet } from "/static/js/lib/dom.js";

/** @import {Ability} from "./types.js" */

const ART = "/games/tactics/art";
const MAPS = ["restaurant", "ued", "uac"];

const [PIECES, OBSTACLES, ICONS] = await Promise.all(
  ["pieces", "obstacles", "icons"].map((name) => loadSheet(`${ART}/${name}.svg`)),
);

/**
 * A piece on its side's token: round for the first player and square for the second.
 * @param {string} kind
 * @param {number} seat
 */
export function portrait(kind, seat) {
  const figure = icon(PIECES.has(kind) ? kind : "unknown", `${ART}/pieces.svg`);
  return h("span.portrait", { "data-seat": seat }, figure);
}

/** @param {string} obstacle */
export function scenery(obstacle) {
  return icon(OBSTACLES.has(obstacle) ? obstacle : "unknown", `${ART}/obstacles.svg`);
}

/** @param {string} course */
export function emblem(course) {
  return glyph(ICONS.has(course) ? course : "unknown");
}

/** @param {string} name */
export function glyph(name) {
  return icon(name, `${ART}/icons.svg`);
}

/** @param {Ability} ability */
export function abilityGlyph(ability) {
  return glyph(ability.mechanic === "rally" && ability.attack ? "solar" : ability.mechanic);
}

/** @param {string} map */
export function backdrop(map) {
  const src = `${ART}/map/${MAPS.includes(map) ? map : "plain"}.svg`;
  return h("img.backdrop", { src, alt: "", draggable: "false" });
}
