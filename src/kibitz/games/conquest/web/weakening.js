/** Warnings that weaker troops are about to shrink an army's dice. */

import { h, icon } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { gathered, marchOf } from "./columns.js";
import { listed, pool } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Action, Weakening} from "./types.js" */

/** More armies than this are counted, and not named. */
const MOST_NAMED = 3;

/**
 * What to say of an order that sends troops to an army with larger dice than theirs.
 * @param {Position} now
 * @param {Action} action a whole one
 * @returns {string | false}
 */
export function dilution(now, action) {
  const [lands, type] = reinforcement(now, action);
  if (type < 0) return false;
  const sides = now.reference.troops[type].die;
  const largest = (/** @type {string} */ land) => Math.max(...now.scene.territories[land].dice);
  const weakened = lands.filter((land) => sides < largest(land));
  if (weakened.length === 0) return false;
  const count = weakened.length;
  const named = listed(weakened.map((land) => t(`territory.${land}`)));
  const certain = now.options.mixed_dice === "weakest" && action.type !== "ask_aid";
  return t(certain ? "ui.dilutes" : "ui.may_dilute", {
    count,
    names: count > MOST_NAMED ? t("ui.territories", { count }) : named,
    sides,
    now: Math.max(...weakened.map(largest)),
  });
}

/**
 * The territories that an order sends troops to, now or later, and the weakest type of those; or -1.
 * @param {Position} now
 * @param {Action} action
 * @returns {[string[], number]}
 */
function reinforcement(now, action) {
  const { type, territory, territories, troop } = action;
  const march = marchOf(now, action);
  if (march) return [[march.to], march.column.findIndex(Boolean)];
  if (type === "gather" || type === "rally") {
    return [[territory], gathered(now, action).findIndex(Boolean)];
  }
  if (type === "ask_aid" && action.troops > 0) {
    const armies = now.landsOf(action.state).map((land) => now.territories[land].army);
    return [[action.to], Math.min(...armies.map((army) => army.findIndex(Boolean)))];
  }
  return [territories ?? [territory], now.reference.troops.findIndex(({ id }) => id === troop)];
}

/**
 * The armies that the presenter foresees weakening, each with its cause and its dice.
 * @param {string} title
 * @param {Weakening[]} weakened
 */
export function weakenings(title, weakened) {
  const rows = weakened.map(({ land, step, before, after }) =>
    h(
      "li",
      h("span", t(`weakened.${step}`, { territory: land })),
      h("span.pool", pool(before), icon("next"), pool(after)),
    ),
  );
  return rows.length > 0 && h("div.hint.weakening", h("b", title), h("ul", rows));
}
