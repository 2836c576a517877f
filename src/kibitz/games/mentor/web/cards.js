/** The faces and backs of the cards. */

import { h, icon, set } from "/static/js/lib/dom.js";
import { printedFace } from "/static/js/lib/faces.js";
import { t } from "/static/js/lib/messages.js";
import { card } from "/static/js/parts/card.js";
import { hideTip, showTip } from "/static/js/parts/tip.js";
import { pack, picture, subjectBadge } from "./pack.js";
import { cardText, effectsOf, studentText } from "./wording.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @typedef {{onclick?: () => void, selected?: boolean}} Handling */

/** The cards with a picture of their own. Any other gets one for its effect or its kind. */
const DRAWN = ["lab_rat", "parrot", "owl", "school_dog", "firefly"];
/** @type {Record<string, string>} */
const PERK_PICTURES = {
  halfway: "replace",
  die_bonus: "die",
  look_discount: "looks",
  style_free: "interest",
  imprint_power: "medal",
};

/**
 * A card of the education deck.
 * @param {string} id
 * @param {Handling} [how]
 */
export function educationCard(id, how = {}) {
  const row = pack.cards[id];
  const face = faceOf(`card.${id}`, row.kind === "teach" && powerOf(row));
  const label = t("mentor.named", { name: t(`card.${id}`), text: cardText(id) });
  // A button may not have a label that differs from its text, so there the label is the text.
  const made = how.onclick
    ? card([h("span.unseen", label), h("span.face", { "aria-hidden": true }, face)], how)
    : card(face, { label });
  set(made, { "data-kind": row.kind, "data-card": id });
  return made;
}

/**
 * A student, or the back of one.
 * @param {string | null} id
 */
export function studentCard(id) {
  const label = id
    ? t("mentor.named", { name: t(`student.${id}`), text: studentText(id) })
    : t("mentor.unknown_student");
  const row = id && pack.students[id];
  const stranger = h("span.stranger", icon("person"), "?");
  const made = card(row ? faceOf(`student.${id}`, `${row.low}/${row.high}`) : stranger, { label });
  set(made, { "data-kind": id ? "student" : "stranger", "data-student": id });
  return made;
}

/** @param {Child} [face] such as how many there are */
export function cardBack(face) {
  return h("div.card", { "data-kind": "back" }, picture("inspires"), face);
}

/**
 * A card in play, by name. Pointing at it shows the whole card.
 * @param {string} id
 * @param {string | null} [imprint]
 */
export function cardChip(id, imprint) {
  const row = pack.cards[id];
  const subjects = imprint ? pack.cards[imprint].subjects.map(subjectBadge) : [];
  const label = t("mentor.named", { name: t(`card.${id}`), text: cardText(id) });
  const chip = h(
    "button.card-chip",
    { type: "button", "data-kind": row.kind, "aria-label": label },
    { "data-key": `chip-${id}` },
    picture(pictureOf(row)),
    h("span.chip-name", t(`card.${id}`)),
    subjects,
  );
  return withCloseUp(chip, () =>
    h("div.close-up", educationCard(id), imprint && educationCard(imprint)),
  );
}

/**
 * Show something beside an element while it is pointed at, focused or tapped.
 * @param {HTMLElement} element
 * @param {() => Child} content
 */
export function withCloseUp(element, content) {
  const open = () => showTip(element, content());
  const leave = (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || hideTip();
  set(element, { onpointerenter: open, onfocus: open, onpointerleave: leave, onblur: hideTip });
  return element;
}

/** @param {string} styles */
export function styleLetters(styles) {
  return Array.from(styles, (style) =>
    h("i.style", { "data-style": style, "data-on": true }, style),
  );
}

/** @param {Record<string, any>} row */
export function powerOf(row) {
  return `${row.interested ?? "x"}/${row.uninterested ?? "x"}`;
}

/** @param {Record<string, any>} row */
export function pictureOf(row) {
  if (DRAWN.includes(row.id)) return row.id;
  if (row.kind === "teach") return "cards";
  if (row.kind !== "skill") return row.effect ?? row.kind;
  const [effect = "imprint_power"] = effectsOf(row);
  return PERK_PICTURES[effect] ?? effect;
}

/**
 * The printed face, over what stands in for it until that has come.
 * @param {string} label
 * @param {string | false} figure
 */
function faceOf(label, figure) {
  return [h("b.card-title", t(label)), figure && h("span.card-figure", figure), printedFace(label)];
}
