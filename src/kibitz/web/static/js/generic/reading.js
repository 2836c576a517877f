/** Reading a card or a space that is too small to say it all. */

import { h, onPage, set } from "../lib/dom.js";
import { printedFace } from "../lib/faces.js";
import { hideTip, showTip } from "../parts/tip.js";
import { isPrinted } from "./card-face.js";
import { tileName, tileText } from "./words.js";

/** @import {Tile} from "./scene.js" */

/**
 * Show what it is when it is pointed at, or held down by a finger. Gives a function that does so.
 * @param {HTMLElement} element
 * @param {Tile} tile
 * @param {() => string | null | undefined} reason why it cannot be picked
 */
export function makeReadable(element, tile, reason = () => null) {
  const explain = () => {
    if (onPage(element).closest("dialog")) return;
    const why = reason();
    const isCard = element.matches(".card") && !tile.suit;
    const name = isCard
      ? tileName(tile)
      : element.matches(".map *, :has([data-named])") && element.ariaLabel;
    const text = isCard && tileText(tile);
    const corner = isCard && tile.corner !== undefined && ` (${tile.corner})`;
    const about = name && [h(isCard ? "b" : "span", name, corner), text && h("span.details", text)];
    const whole = isCard && isPrinted(tile) && printedFace(String(tile.label));
    const shown = whole ? h("span.close-face", whole, h("span.unseen", about || null)) : about;
    if (about || why) showTip(element, [shown || null, why && h("em.details", why)].flat());
  };
  set(element, {
    onpointerenter: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "touch" || explain(),
    onpointerleave: (/** @type {PointerEvent} */ event) =>
      event.pointerType === "touch" || hideTip(),
    onblur: hideTip,
    oncontextmenu: (/** @type {PointerEvent} */ event) => {
      if (event.pointerType !== "touch") return;
      event.preventDefault();
      explain();
    },
  });
  return explain;
}
