/** The small things that every panel is made of. */

import { h, icon } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { die } from "/static/js/parts/dice.js";
import { optionButton } from "/static/js/table/controls.js";

/** @import {Child, Props} from "/static/js/lib/dom.js" */
/** @import {Position} from "./position.js" */
/** @import {Choice} from "./types.js" */

export const ICONS = "/games/conquest/art/icons.svg";
export const GOODS = ["money", "natural", "refined"];

/** @param {string} name */
export function glyph(name) {
  return icon(name, ICONS);
}

/** Troops in little room. @param {number} troops */
export function thousands(troops) {
  return t("ui.thousands", { thousands: troops / 1000 });
}

/** A gain or a loss, with its sign. @param {number} amount */
export function change(amount) {
  return `${amount < 0 ? "−" : "+"}${decimal(Math.abs(amount))}`;
}

/**
 * A number beside its picture.
 * @param {string} name a good or a troop type
 * @param {Child} amount
 */
export function measure(name, amount) {
  const label = t(`cargo.${name}`);
  return h("span.measure", { title: label }, glyph(name), h("span.unseen", label), amount);
}

/**
 * A price or a stock, less the goods of which there are none.
 * @param {number[]} amounts
 */
export function goods(amounts, times = 1) {
  const some = GOODS.map(
    (name, at) => amounts[at] > 0 && measure(name, decimal(amounts[at] * times)),
  );
  return h("span.measures", some.some(Boolean) ? some : t("ui.nothing"));
}

/**
 * @param {Position} now
 * @param {number[]} troops by type
 */
export function army(now, troops) {
  const types = now.reference.troops;
  return h(
    "span.measures",
    types.map(({ id }, at) => troops[at] > 0 && measure(id, decimal(troops[at]))),
  );
}

/**
 * Dice that are yet to be rolled, each showing its size.
 * @param {number[]} sizes
 */
export function pool(sizes, bonus = 0) {
  const dice = sizes.map((sides) => die(sides, sides));
  return h("span.pool", dice, bonus > 0 && h("b", `+${bonus}`));
}

/**
 * A state's name, after its colour and the initials that it has on the map.
 * @param {Position} now
 * @param {string} flag
 */
export function banner(now, flag) {
  const initials = { "data-initials": now.initials(flag) };
  return h("span.banner", now.colours(flag), initials, t(`state.${flag}`));
}

/**
 * A button that says why, when pointed at or pressed, if something stands in its way.
 * @param {Child} label
 * @param {string | null} obstacle the code of a refusal
 * @param {() => unknown} work
 * @param {Props} [props]
 */
export function guarded(label, obstacle, work, props = {}) {
  /** @type {Partial<Choice>} */
  const choice = { options: obstacle ? [] : [true], excluded: [], otherwise: obstacle ?? "" };
  return optionButton(/** @type {Choice} */ (choice), true, work, { label, ...props });
}

/**
 * What stands in the way: out of turn, that does.
 * @param {Position} now
 * @param {string | null} obstacle
 */
export function why(now, obstacle) {
  return now.frame.mayAct ? obstacle : "not_your_turn";
}

/** Why the viewer has no more turns, if they are out of the game. @param {Position} now */
export function absence(now) {
  return now.resigned ? t("ui.you_resigned") : now.fallen && t("ui.you_fell");
}

/** Names as a sentence lists them. @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat(document.documentElement.lang).format(names);
}

/**
 * Labels and their values.
 * @param {([Child, Child] | false)[]} rows
 */
export function facts(rows) {
  return h(
    "dl.ledger",
    rows.map((row) => row && h("div", h("dt", row[0]), h("dd", row[1]))),
  );
}
