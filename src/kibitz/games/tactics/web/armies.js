/** How the armies stand: under each name during the match, and side by side at its end. */

import { h } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { meter } from "/static/js/parts/meter.js";
import { abilityGlyph, emblem, glyph, portrait } from "./art.js";
import { bonuses } from "./piece-card.js";

/** @import {Army, Frame, Reference} from "./types.js" */

/** The count towards a stalemate shows once it is this far along. */
const QUIET_WARNING = 0.5;

/**
 * @param {Frame} frame
 * @param {Army} army
 */
export function armyLine({ view, scene }, army) {
  const details = scene.armies[army.seat];
  const fighting = view.phase === "battle" && details;
  return h(
    "div.army-line",
    army.course && [emblem(army.course), h("span.course-name", t(`course.${army.course}`))],
    fighting && [meter(details.life, details.starting_life), h("b", details.life)],
    view.phase === "deployment" &&
      h("span.placed", t("tactics.placed", { count: army.pieces.length })),
  );
}

/**
 * The turn, and each effect that is on a whole army.
 * @param {Reference} reference
 * @param {Frame} frame
 */
export function effects(reference, { view, scene, result }) {
  if (view.phase !== "battle") return [];
  const quiet = reference.quiet_turn_limit - view.quiet_turns;
  const left = reference.turn_limit - view.turn;
  /** @type {(seat: number, symbol: Element, title: string, text: string) => HTMLElement} */
  const effect = (seat, symbol, title, text) =>
    h(
      "li.effect",
      { "data-seat": seat },
      symbol,
      h("span", h("small", seatName(seat)), h("b", title), " ", text),
    );
  return [
    h(
      "p.small",
      `${t(`map.${view.map}`)} · ${t("tactics.turn", { turn: view.turn + (result ? 0 : 1) })}`,
    ),
    !result &&
      view.quiet_turns >= reference.quiet_turn_limit * QUIET_WARNING &&
      h("p.hint", t("tactics.quiet", { count: quiet })),
    !result &&
      left <= reference.quiet_turn_limit &&
      h("p.hint", t("tactics.last_turns", { count: left })),
    h(
      "ul",
      !result &&
        scene.standoff_range > 0 &&
        h(
          "li.effect.standoff",
          glyph("range"),
          h(
            "span",
            h("b", t("tactics.standoff")),
            " ",
            t("tactics.standoff_range", { count: scene.standoff_range }),
          ),
        ),
      view.armies.map((army) => [
        ...(scene.armies[army.seat]?.bonuses ?? []).map((id) => {
          const ability = reference.abilities[id];
          const rally = army.rallies.find((each) => each.ability === id);
          const lasts = rally
            ? t("tactics.turns_left", { count: rally.turns })
            : t("tactics.while_alive");
          return effect(
            army.seat,
            abilityGlyph(ability),
            t(`ability.${id}`),
            `${bonuses(ability)}, ${lasts}`,
          );
        }),
        army.in_the_dark &&
          effect(army.seat, glyph("blackout"), t("then.blackout"), t("tactics.in_the_dark")),
        army.timeouts > 0 &&
          effect(
            army.seat,
            glyph("penalty"),
            t("tactics.timeouts"),
            t("tactics.timeouts_of", { count: army.timeouts, most: reference.timeouts_to_lose }),
          ),
      ]),
    ),
  ];
}

/**
 * Who is left, and who fell.
 * @param {Frame} frame
 */
export function finalArmies({ view }) {
  const armies = view.armies.map(({ seat, course, pieces, fallen }) =>
    h(
      "div",
      { "data-seat": seat },
      h("b", course && emblem(course), seatName(seat)),
      h(
        "div",
        pieces.map((piece) => piece && portrait(piece.kind, seat)),
        fallen.map((kind) => h("span.fallen", portrait(kind, seat))),
      ),
    ),
  );
  return h(
    "div.muster",
    armies,
    view.turn > 0 && h("p.small", t("tactics.turns_played", { count: view.turn })),
  );
}
