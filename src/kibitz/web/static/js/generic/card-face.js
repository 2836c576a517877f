/** One card: its face, or its back. */

import { h } from "../lib/dom.js";
import { knownFace, printedFace } from "../lib/faces.js";
import { decimal } from "../lib/messages.js";
import { meter } from "../parts/meter.js";
import { playingCard } from "./playing-card.js";
import {
  initials,
  symbolOf,
  tileInWords,
  tileName,
  tileText,
  widestWord,
  widthOf,
} from "./words.js";

/** @import {Tile} from "./scene.js" */

/** A name this short, on a card with no text, is all of its face. */
const SHORT_NAME = 3;
const BRIEF_TEXT = 32;
const LONG_TEXT = 75;

/**
 * @param {Tile} tile
 * @param {boolean} pressable
 */
export function cardOf(tile, pressable = false) {
  if (tile.face_down) {
    return h("div.card", { "data-face-down": true }, knownFace("back") && printedFace("back"));
  }
  if (isBlank(tile)) return h("div.card-place");
  const { count = 1 } = tile;
  return h(
    pressable ? "button.card" : "div.card",
    pressable ? { type: "button", "aria-label": tileInWords(tile) } : {},
    { "data-face": tile.label, "data-marked": tile.marked },
    colourOf(isPrinted(tile) ? { ...tile, ...knownFace(tile.label) } : tile),
    tile.suit ? playingCard(String(tile.corner), tile.suit) : face(tile),
    isPrinted(tile) && printedFace(String(tile.label)),
    tile.seat !== undefined && h("span.card-owner", { "data-seat": tile.seat }),
    count !== 1 && h("span.copies", { "data-copies": `×${decimal(count)}` }),
  );
}

/**
 * Whether the pack's face says all that there is to say of it.
 * @param {Tile} tile
 */
export function isPrinted({ label, corner, facts, meter, suit }) {
  const known = knownFace(label);
  const isAsPrinted = corner === undefined || String(corner) === known?.corner;
  return Boolean(known) && isAsPrinted && !(facts || meter || suit);
}

/**
 * The properties that give an element a tile's colour.
 * @param {Tile} tile
 */
export function colourOf({ hue }) {
  return hue !== undefined && hue < 0 ? { "--hue": 215, "--vivid": 0.15 } : { "--hue": hue };
}

/** @param {Tile} tile */
export function isBlank({ face_down, label, corner, facts, seat, value }) {
  return !face_down && [label, corner, facts, seat, value].every((each) => each === undefined);
}

/**
 * A brief text fits even a small card, and a long one only a large card.
 * @param {string} text
 */
function lengthOf(text) {
  return widthOf(text) <= BRIEF_TEXT ? "brief" : widthOf(text) >= LONG_TEXT && "long";
}

/**
 * For what has no printed face, and for a card that is too small for that to be read.
 * @param {Tile} tile
 */
function face(tile) {
  const [name, text] = [tileName(tile), tileText(tile)];
  const symbol = symbolOf(tile);
  const corner = tile.corner !== undefined && String(tile.corner);
  if (!text && !tile.meter && widthOf(name + (corner || "")) <= SHORT_NAME && !(name && corner)) {
    const sign = name || corner;
    return h("span.face.numeral", h("i", sign), h("b", sign));
  }
  const longest = Math.max(widestWord(name), widthOf(name) / 2.4);
  const textSize = Math.min(
    11.5,
    Math.sqrt((corner ? 6200 : 8000) / (widthOf(text) + 12 * text.split("\n").length)),
  );
  return h(
    "span.face",
    { "--letters": longest.toFixed(1), "--text-size": textSize.toFixed(1) },
    h("span.card-name", `${name} `, corner && h("b.corner", `${corner} `)),
    h(
      "span.art",
      h("span.emblem", {
        "data-letter": symbol ?? [...name][0],
        "data-letters": symbol ?? initials(name),
      }),
    ),
    text && h("small.card-text", { "data-length": lengthOf(text) }, text),
    tile.meter && meter(...tile.meter),
  );
}
