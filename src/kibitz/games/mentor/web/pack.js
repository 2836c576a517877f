/** The table's own pack, as the presenter describes it, and the game's small pictures. */

import { h, icon } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";

/**
 * @typedef {object} Pack
 * @property {number} semesters
 * @property {number} action_points
 * @property {number} lessons_per_student
 * @property {number} die_sides
 * @property {Record<string, number>} costs
 * @property {string[]} subjects
 * @property {Record<string, Record<string, any>>} students each row of students.csv, by id
 * @property {Record<string, Record<string, any>>} cards each other row, with `kind` and `cost`
 */

export const pack = /** @type {Pack} */ ({});

/** @param {string} name */
export function picture(name) {
  return icon(name, "/games/mentor/art/icons.svg");
}

/**
 * A teacher's own shape, which tells them apart where colour does not.
 * @param {number} seat
 * @param {import("/static/js/lib/dom.js").Props} [props]
 */
export function teacherShape(seat, props = {}) {
  return h("span.shape", { "data-seat": seat, ...props });
}

/** @param {string} subject or "all" */
export function subjectBadge(subject) {
  const label = t(`subject.${subject}`);
  const props = { "data-subject": subject, role: "img", "aria-label": label, title: label };
  return h("span.subject-badge", props, picture(subject));
}

/** @param {string} subject */
export function subjectRibbon(subject) {
  return h("span.ribbon", { "data-subject": subject }, picture(subject), t(`subject.${subject}`));
}
