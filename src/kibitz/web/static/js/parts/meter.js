import { h, set } from "../lib/dom.js";

/**
 * A bar that is so full, such as a life bar.
 * @param {number} value
 * @param {number} most
 */
export function meter(value, most) {
  const bar = h("span.meter", h("i"));
  setMeter(bar, value, most);
  return bar;
}

/**
 * @param {HTMLElement} bar
 * @param {number} value
 * @param {number} most
 */
export function setMeter(bar, value, most) {
  const share = most ? value / most : 0;
  set(bar, {
    "--share": share,
    "data-level": share > 0.5 ? "high" : share > 0.25 ? "half" : "low",
  });
}
