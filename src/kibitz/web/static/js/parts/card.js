import { h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A playing card. Set `--card-width` around it for another size.
 * @param {Child} face null for a card that is face down
 * @param {{onclick?: () => void, selected?: boolean, label?: string}} [how]
 */
export function card(face, { onclick, selected, label } = {}) {
  return h(
    onclick ? "button.card" : "div.card",
    { "data-face-down": face === null, "aria-label": label },
    onclick ? { type: "button", onclick, "aria-pressed": selected } : { role: label && "img" },
    face,
  );
}
