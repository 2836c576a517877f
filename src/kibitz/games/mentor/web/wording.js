/** Cards and verdicts in words. A card's text is made from its columns in the pack. */

import { t } from "/static/js/lib/messages.js";
import { pack } from "./pack.js";

/** @import {Aid, Verdict} from "./types.js" */

const EFFECTS = [
  "shares_skills",
  "die_bonus",
  "look_discount",
  "styles",
  "style_free",
  "cures",
  "inspires",
  "power",
  "halfway",
  "imprint_power",
];
const ABILITIES = ["cures", "inspires", "looks"];

/** @param {string[]} items */
function joined(items) {
  return items.join(t("mentor.comma"));
}

/** @param {(string | false)[]} sentences */
function paragraph(sentences) {
  const [opening = "", ...rest] = sentences.flatMap((each) => each || []);
  return rest.reduce((first, second) => t("mentor.sentences", { first, second }), opening);
}

/** @param {string[]} subjects */
function listed(subjects) {
  if (subjects.length === pack.subjects.length) return t("subject.all");
  return joined(subjects.map((subject) => t(`subject.${subject}`))) || t("mentor.none");
}

/** @param {string} styles */
function spelt(styles) {
  return joined(Array.from(styles, (style) => t(`style.${style}`)));
}

/** @param {Record<string, any>} row of a skill or an environment */
export function effectsOf(row) {
  return EFFECTS.filter((effect) => row[effect]);
}

/**
 * What a card does.
 * @param {string} id
 */
export function cardText(id) {
  const row = pack.cards[id];
  if (row.kind === "special") return t(`mentor.special.${row.effect}`);
  if (row.kind === "teach") {
    const lesson = t("mentor.lesson", {
      subjects: listed(row.subjects),
      styles: spelt(row.styles) || t("mentor.style_free"),
      interested: row.interested ?? "x",
      uninterested: row.uninterested ?? "x",
    });
    const abilities = ABILITIES.filter((each) => row[each]).map((each) => t(`mentor.can.${each}`));
    return paragraph([lesson, ...abilities]);
  }
  if (row.kind !== "assistant") {
    return paragraph(
      effectsOf(row).map((effect) => t(`mentor.perk.${effect}`, { amount: row[effect] })),
    );
  }
  return paragraph([
    row.styles && t("mentor.aid.styles", { styles: joined([...row.styles]) }),
    row.cures.length > 0 && t("mentor.aid.cures", { subjects: listed(row.cures) }),
    row.inspires && t("mentor.can.inspires"),
    row.price ? t("mentor.aid.price", { price: row.price }) : t("mentor.aid.free"),
  ]);
}

/** @param {string} id */
export function studentText(id) {
  const { low, high, styles, interests, numb } = pack.students[id];
  const learns = spelt(styles) || t("mentor.none");
  return t("mentor.student", {
    low,
    high,
    styles: learns,
    interests: listed(interests),
    numb: listed(numb),
  });
}

/** @param {Verdict} verdict */
export function reasonText(verdict) {
  return t(`reason.${verdict.reason}`, verdict);
}

/**
 * Where a lesson's power came from, and what else it did.
 * @param {Verdict} verdict
 */
export function partsOf(verdict) {
  if (!verdict.power && verdict.reason !== "too_weak") return "";
  /** @type {(keyof Verdict)[]} */
  const parts = ["printed", "bonus", "match", "cost", "cures", "inspires"];
  return parts
    .filter((part) => verdict[part])
    .map((part) => t(`part.${part}`, { amount: verdict[part] }))
    .join(" · ");
}

/** @param {Aid} aid */
export function aidText({ assistant, abilities }) {
  if (!assistant) return null;
  const used = joined(abilities.map((ability) => t(`abilities.${ability}`)));
  return t("mentor.aided", { assistant, abilities: used });
}
