/** The GM's edits to one fighter. Each takes effect at once, and the log says so. */

import { fill, h, input } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { chips, toggle } from "/static/js/parts/chips.js";
import { stepper } from "/static/js/parts/stepper.js";
import { captioned, menu } from "./controls.js";
import { gearName } from "./wording.js";

/** @import {Action} from "/static/js/lib/types.js" */
/** @import {Fighter, Post} from "./types.js" */
/** @typedef {(action: Action) => Promise<void>} Edit an action on this fighter */

const HP_STEP = 5;
const MOST_TYPED = 99;
const FLAGS = /** @type {const} */ (["sheltered", "moved", "passed"]);

/**
 * @param {Post} post
 * @param {Fighter} fighter
 * @param {() => void} changed
 */
export function adjustments(post, fighter, changed) {
  const { reference } = post;
  const lifting = h("div.row");
  /** @type {Edit} */
  const edit = async (action) => {
    await post.act({ ...action, fighter: fighter.id });
    fill(lifting, burdens(post.fighter(fighter.id) ?? fighter, edit));
    changed();
  };
  /** @type {(what: string) => (value: number | boolean) => unknown} */
  const setter = (what) => (value) => edit({ type: "set", what, value: Number(value) });
  /** @type {(what: "hp" | "ap", most: number, step?: number) => HTMLElement} */
  const number = (what, most, step) =>
    captioned(
      t(`what.${what}`),
      stepper(t(`what.${what}`), fighter[what], [0, most], setter(what), step),
    );
  /** @type {[number, number][]} */
  const ranks = reference.ranks.map((rank) => [rank, rank]);
  const conditions = Object.keys(reference.conditions).map((condition) =>
    button(gearName(condition), () => edit({ type: "afflict", condition })),
  );
  fill(lifting, burdens(fighter, edit));
  return h(
    "div.adjustments",
    h(
      "div.row",
      number("hp", fighter.max_hp, HP_STEP),
      number("ap", reference.ap.rested),
      captioned(t("what.rank"), chips(t("what.rank"), ranks, fighter.rank, setter("rank"))),
    ),
    h(
      "div.row",
      FLAGS.map((flag) => toggle(t(`what.${flag}`), fighter[flag], setter(flag))),
    ),
    fighter.side === "enemy"
      ? toggle(t("type.hide"), fighter.hidden, (hidden) => edit({ type: "hide", hidden }))
      : owners(post, fighter, edit),
    ammunition(post, fighter, edit),
    modifierForm(post, edit),
    captioned(t("type.afflict"), conditions),
    lifting,
  );
}

/**
 * @param {Post} post
 * @param {Fighter} fighter
 * @param {Edit} edit
 */
function owners({ view }, fighter, edit) {
  /** @type {[string, string][]} */
  const seats = view.roster.flatMap((role, seat) =>
    role === "computer" ? [] : [[String(seat), seatName(seat)]],
  );
  const assign = (/** @type {string} */ seat) => edit({ type: "assign", seat: Number(seat) });
  return captioned(t("ask.seat"), menu(t("ask.seat"), seats, String(fighter.seat), assign));
}

/**
 * @param {Post} post
 * @param {Fighter} fighter
 * @param {Edit} edit
 */
function ammunition(post, { id, arms }, edit) {
  return arms.map(({ weapon, shots, magazines, rests }) => {
    /** @type {(field: string) => (value: number) => unknown} */
    const stock = (field) => (value) => {
      const now = post.fighter(id)?.arms.find((arm) => arm.weapon === weapon);
      return edit({
        type: "ammo",
        weapon,
        shots: now?.shots,
        magazines: now?.magazines,
        [field]: value,
      });
    };
    const holds = post.reference.weapons[weapon].shots;
    if (!holds) {
      return rests > 0 && button(t("nucleus.make_ready", { weapon }), () => stock("shots")(0));
    }
    return captioned(
      t("nucleus.shots_and_magazines", { weapon }),
      stepper(t("ask.shots"), shots, [0, holds], stock("shots")),
      stepper(t("ask.magazines"), magazines, [0, MOST_TYPED], stock("magazines")),
    );
  });
}

/**
 * @param {Post} post
 * @param {Edit} edit
 */
function modifierForm({ reference }, edit) {
  const modifier = { affects: reference.affected[0], amount: 1, lasts: 0 };
  /** @type {(field: string) => (value: string | number) => unknown} */
  const change = (field) => (value) => Object.assign(modifier, { [field]: value });
  const name = input({
    type: "text",
    maxlength: reference.most.name,
    placeholder: t("nucleus.modifier_name"),
    "aria-label": t("nucleus.modifier_name"),
  });
  /** @type {[string, string][]} */
  const affected = reference.affected.map((each) => [each, t(`affects.${each}`)]);
  const add = () =>
    edit({
      type: "modifier",
      name: name.value.trim() || t(`affects.${modifier.affects}`),
      ...modifier,
    });
  return captioned(
    t("nucleus.modifier"),
    stepper(t("ask.amount"), modifier.amount, [-MOST_TYPED, MOST_TYPED], change("amount")),
    menu(t("ask.affects"), affected, modifier.affects, change("affects")),
    name,
    stepper(t("ask.lasts"), modifier.lasts, [0, MOST_TYPED], change("lasts")),
    h("span.small", t("nucleus.lasts_ap")),
    button(t("type.modifier"), add, { icon: "plus" }),
  );
}

/**
 * A button to lift each effect, condition and cooldown.
 * @param {Fighter} fighter
 * @param {Edit} edit
 */
function burdens({ effects, ailments, cooldowns }, edit) {
  const names = [
    ...effects.map((each) => each.source),
    ...ailments.map((each) => each.condition),
    ...Object.keys(cooldowns),
  ];
  return names.map((what) =>
    button(t("nucleus.lift", { name: gearName(what) }), () => edit({ type: "lift", what }), {
      icon: "close",
    }),
  );
}
