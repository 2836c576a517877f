/** A piece's card: its picture, its numbers, and what it can do. */

import { h } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { abilityGlyph, emblem, glyph, portrait } from "./art.js";

/** @import {Ability, Kind, Numbers, Reference} from "./types.js" */

/**
 * @param {Reference} reference
 * @param {string} id the kind
 * @param {number} seat
 * @param {Numbers & {life: number, asleep: boolean}} [now] for a piece on the board
 */
export function pieceCard(reference, id, seat, now) {
  const kind = reference.kinds[id];
  const ability = reference.abilities[kind.ability];
  const { attack_min, attack_max, range, defence, move } = now ?? kind;
  /** @type {[string, string | number, boolean][]} each with whether a bonus has raised it */
  const numbers = [
    ["life", now ? `${now.life}/${kind.life}` : kind.life, false],
    ["attack", `${attack_min}–${attack_max}`, attack_max > kind.attack_max],
    ["range", range, range > kind.range],
    ["defence", `${defence}%`, defence > kind.defence],
    ["move", move, move > kind.move],
  ];
  const name = t(`kind.${id}`);
  const translated = kind.original_name !== name && !document.documentElement.lang.startsWith("pt");
  return h(
    "article.piece-card",
    { "data-seat": seat },
    h(
      "header",
      portrait(id, seat),
      h("div", h("h3", name), translated && h("small", { lang: "pt-BR" }, kind.original_name)),
    ),
    h(
      "dl",
      numbers.map(([stat, value, raised]) =>
        h(
          "div",
          { "data-stat": stat, "data-raised": raised },
          h("dt", glyph(stat), t(`tactics.${stat}`)),
          h("dd", value),
        ),
      ),
    ),
    ability && note(abilityGlyph(ability), t(`ability.${kind.ability}`), describe(ability)),
    kind.penalty > 0 && note(glyph("penalty"), t("tactics.penalty"), penalty(reference, kind)),
    now?.asleep && note(glyph("sleep"), t("tactics.asleep"), t("refusal.asleep")),
  );
}

/**
 * @param {Element} symbol
 * @param {string} title
 * @param {string} text
 */
function note(symbol, title, text) {
  return h("p", symbol, h("span", h("b", title), " ", text));
}

/**
 * What an ability does, with its numbers.
 * @param {Ability} ability
 */
export function describe(ability) {
  const args = { ...ability, bonuses: bonuses(ability), count: ability.turns };
  return t(`mechanic.${ability.mechanic}`, args);
}

/** @param {Ability} ability */
export function bonuses(ability) {
  const given = ["attack", "range", "defence", "move"].filter((stat) => ability[stat]);
  return given.map((stat) => t(`bonus.${stat}`, ability)).join(", ");
}

/**
 * @param {Reference} reference
 * @param {Kind} kind
 */
function penalty(reference, kind) {
  if (kind.penalty_from === kind.penalty_to) return t("penalty.at", kind);
  const open = kind.penalty_to >= reference.rows + reference.columns;
  return t(open ? "penalty.from" : "penalty.between", kind);
}

/**
 * Every kind's card.
 * @param {Reference} reference
 */
export function gallery(reference) {
  return h(
    "div.gallery",
    ["", ...Object.keys(reference.courses)].map((course) => [
      h("h3", course && emblem(course), course ? t(`course.${course}`) : t("tactics.common")),
      cardsOf(reference, course, 0),
    ]),
  );
}

/**
 * The cards of a course's own kinds; for no course, the common ones.
 * @param {Reference} reference
 * @param {string} course
 * @param {number} seat
 */
export function cardsOf(reference, course, seat) {
  const ids = Object.keys(reference.kinds).filter((id) => reference.kinds[id].course === course);
  return h(
    "div.piece-cards",
    ids.map((id) => pieceCard(reference, id, seat)),
  );
}
