/** The boxes of a form, known by the names that the server has for their values. */

import { h, set } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/**
 * @typedef {object} BadField
 * @property {string} field
 * @property {string} rule
 * @property {string} advice in English
 * @property {number | null} least
 * @property {number | null} most
 */

const QUOTED = /"(\w+)"/g;

addEventListener("input", unmarkFields, true);

/**
 * Say which value a box holds, so that a refusal of that value can name the box and point at it.
 * @template {HTMLElement} E
 * @param {E} control the box, or something that has it as its first
 * @param {string} path such as "parts.0.target"
 * @param {string} [label] by default, the box's `aria-label`
 */
export function asField(control, path, label) {
  const box = control.querySelector("input") ?? control;
  set(box, { "data-field": path, "data-label": label });
  return control;
}

export function unmarkFields() {
  for (const box of document.querySelectorAll("[data-field][aria-invalid]")) {
    box.removeAttribute("aria-invalid");
  }
}

/**
 * Mark the boxes that were refused, and give a sentence for each. None, unless all are on the page.
 * @param {BadField[]} fields
 */
export function markFields(fields) {
  unmarkFields();
  const found = fields.map((bad) => ({ bad, boxes: boxesOf(bad) }));
  if (found.some(({ boxes }) => boxes.length === 0)) return [];
  // A value that may be of several types is refused once for each.
  const distinct = found.filter(
    ({ boxes }, at) => found.findIndex((other) => other.boxes[0] === boxes[0]) === at,
  );
  for (const box of found.flatMap(({ boxes }) => boxes)) {
    set(box, { "aria-invalid": true });
    box.closest("details")?.toggleAttribute("open", true);
  }
  return distinct.map(({ bad, boxes }) =>
    h("span.bad-field", sentence(bad, boxes.map(labelOfBox))),
  );
}

/** Take the person to the first box that is marked, if there is one. */
export function goToMarkedField() {
  const box = document.querySelector("[data-field][aria-invalid]");
  if (!(box instanceof HTMLElement)) return;
  box.focus({ preventScroll: true });
  box.scrollIntoView({ block: "center" });
}

/**
 * A value's box, or else that of what holds it; or those of the values that are at odds.
 * @param {BadField} bad
 */
function boxesOf({ field, rule, advice }) {
  if (rule === "at_odds") {
    const boxes = Array.from(advice.matchAll(QUOTED), ([, name]) => boxAt(within(field, name)));
    return boxes.every((box) => box !== undefined) ? boxes : [];
  }
  const steps = field.split(".");
  const paths = steps.map((_, cut) => steps.slice(0, steps.length - cut).join("."));
  return paths.flatMap((path) => boxAt(path) ?? []).slice(0, 1);
}

/**
 * The path of a value that another holds.
 * @param {string} path empty for the whole form
 * @param {string | number} name
 */
export function within(path, name) {
  return path ? `${path}.${name}` : String(name);
}

/** @param {string} path */
function boxAt(path) {
  return Array.from(document.querySelectorAll("input")).find((box) => box.dataset.field === path);
}

/** @param {HTMLElement} box */
function labelOfBox(box) {
  return box.dataset.label ?? box.getAttribute("aria-label") ?? "";
}

/**
 * A rule of the game's own is only in English, so other languages get a sentence before it.
 * @param {BadField} bad
 * @param {string[]} labels
 */
function sentence({ rule, advice, least, most }, labels) {
  const words = t(`problem.field.${rule}`, { label: labels[0], least, most });
  if (rule !== "at_odds" && rule !== "other") return words;
  const left = [...labels];
  const english =
    rule === "at_odds"
      ? `${advice.replace(QUOTED, () => `“${left.shift()}”`)}.`
      : `“${labels[0]}”${advice.startsWith("should") ? "" : ":"} ${advice}.`;
  if (document.documentElement.lang === "en") return english;
  return [words, h("small.details", { lang: "en" }, english)];
}
