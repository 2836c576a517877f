/** What an order will cost, or is likely to bring, before it is given. */

import { chanceOf } from "/static/js/lib/choices.js";
import { h } from "/static/js/lib/dom.js";
import { decimal, hasText, t } from "/static/js/lib/messages.js";
import { gathered, marchOf, sources } from "./columns.js";
import { lossTable, verdict } from "./odds.js";
import { sum } from "./position.js";
import { dilution } from "./weakening.js";
import { army, banner, facts, goods, measure, pool } from "./widgets.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Position} from "./position.js" */
/** @import {Action} from "./types.js" */

/** @type {Record<string, (now: Position, draft: Draft) => Child>} */
const PREVIEWS = {
  attack: battle,
  air_raid: battle,
  recruit: levy,
  muster: levy,
  gather,
  rally: gather,
  supply: armiesThen,
  occupy: armiesThen,
  fortify: (now, { action }) =>
    facts([[t("ui.price"), goods(now.own?.territories[action.territory].fort_price ?? [])]]),
  works,
  build_line: (now, { action }) => journey(now, action.from, action.to, action.carrier, true),
  ship: (now, { action: { from, to } }) => {
    const line = now.view.lines.find(({ one, other }) => pair(one, other) === pair(from, to));
    return line && journey(now, from, to, line.carrier, false);
  },
  offer: answer,
  ask_aid: answer,
};

/** @type {Record<string, (now: Position, action: Action) => string | false>} */
const WARNINGS = {
  attack: declaration,
  air_raid: declaration,
  gather: baredFrontiers,
  supply: thinGuard,
  occupy: thinGuard,
  ship: thinGuard,
  works: smallerBoost,
};

/**
 * @param {Position} now
 * @param {Draft} draft a whole action
 */
export function preview(now, draft) {
  const { type } = draft.action;
  const about = hasText(`about.${type}`) && h("p.small.about", t(`about.${type}`));
  return h("div.preview", PREVIEWS[type]?.(now, draft), about);
}

/**
 * What must be read before the order is given, and so stays beside its button.
 * @param {Position} now
 * @param {Draft} draft a whole action
 */
export function warnings(now, { action }) {
  const said = [dilution(now, action), WARNINGS[action.type]?.(now, action)];
  return said.map((words) => words && h("p.warning", words));
}

/** @type {(now: Position, action: Action) => string | false} */
function declaration(now, { to }) {
  const state = now.territories[to].owner;
  return now.relation(state) === "peace" && t("ui.declares", { state });
}

/** @type {(now: Position, action: Action) => string | false} */
function baredFrontiers(now, action) {
  const count = sources(now, action).filter(
    ([land, { scopes, spare }]) =>
      !scopes.includes("interior") &&
      sum(now.territories[land].army) - sum(spare[action.cargo]) === now.reference.unit,
  ).length;
  return count > 0 && t("ui.bares", { count });
}

/** @type {(now: Position, action: Action) => string | false} */
function thinGuard(now, action) {
  const march = marchOf(now, action);
  const guard = march && now.own?.territories[march.from].guard;
  if (!march || !guard) return false;
  const left = sum(now.territories[march.from].army) - sum(march.column);
  const troops = sum(now.territories[guard.against].army);
  const terms = { left, troops, against: guard.against };
  return left < guard.troops && t("ui.thin_guard", terms);
}

/** @type {(now: Position, action: Action) => string | false} */
function smallerBoost(now, { payment, boost }) {
  const best = Math.max(...Object.keys(now.reference.works.cuts).map(Number));
  return payment === "conscription" && boost < best && t("ui.same_price", { boost: best });
}

/** Whether the order is an attack that cannot take its target. @param {Draft} draft */
export function isHopeless({ action, odds: [, capture] }) {
  return PREVIEWS[action.type] === battle && chanceOf(capture, true) === 0;
}

/** @type {(now: Position, draft: Draft) => Child} */
function levy(now, { action }) {
  const troop = now.reference.troops.find(({ id }) => id === action.troop);
  const units = action.amount / now.reference.unit;
  if (!troop) return null;
  return facts([
    [t("ui.price"), goods(troop.price, units)],
    [t("ui.upkeep"), measure("money", troop.upkeep * units)],
  ]);
}

/** @type {(now: Position, draft: Draft) => Child} */
function gather(now, { action }) {
  const arriving = gathered(now, action);
  const joined = now.territories[action.territory].army.map((own, type) => own + arriving[type]);
  const count = sources(now, action).length;
  return facts([
    [t("ui.arriving", { count }), army(now, arriving)],
    [t("ui.army_then"), army(now, joined)],
  ]);
}

/**
 * The two armies, once troops have gone from one to the other.
 * @type {(now: Position, draft: Draft) => Child}
 */
function armiesThen(now, { action }) {
  const march = marchOf(now, action);
  if (!march) return null;
  /** @type {(land: string, sign: number) => Child} */
  const side = (land, sign) => {
    const troops = now.territories[land].army.map((own, type) => own + sign * march.column[type]);
    return h("div", h("span.place", t(`territory.${land}`)), h("b", army(now, troops)));
  };
  const label = { role: "group", "aria-label": t("ui.army_then") };
  return h("div.versus", label, side(march.from, -1), side(march.to, 1));
}

/** @type {(now: Position, draft: Draft) => Child} */
function works(now, { action: { territory, payment, boost } }) {
  const { turns, cuts, refined_left: left } = now.reference.works;
  /** @type {Record<string, Child>} */
  const prices = {
    money: goods(now.own?.territories[territory].works_prices[boost] ?? []),
    output: t("ui.cut", { count: cuts[boost], left }),
    conscription: t("payment.conscription"),
  };
  return facts([
    [t("ui.price"), prices[payment]],
    [t("ui.lasts"), t("ui.turns", { count: turns })],
  ]);
}

/** @param {string} one @param {string} other */
function pair(one, other) {
  return [one, other].sort().join(" ");
}

/**
 * @param {Position} now
 * @param {string} from
 * @param {string} to
 * @param {string} carrier
 * @param {boolean} priced
 */
function journey(now, from, to, carrier, priced) {
  const terms = now.reference.routes[pair(from, to)][carrier];
  return facts([
    priced && [t("ui.price"), goods(terms.slice(0, -1))],
    [t("ui.journey"), t("ui.turns", { count: terms.at(-1) })],
  ]);
}

/** @type {(now: Position, draft: Draft) => Child} */
function answer(_, { odds: [accepted] }) {
  if (!accepted) return h("p.hint", t("ui.seat_answers"));
  return verdict(chanceOf(accepted, true), accepted.exact, t("ui.chance_of_yes"));
}

/** @type {(now: Position, draft: Draft) => Child} */
function battle(now, { action, odds: [losses, capture] }) {
  const [origin, target] = [now.territories[action.from], now.territories[action.to]];
  const chance = chanceOf(capture, true);
  const byAir = action.type === "air_raid";
  const defence = now.scene.territories[action.to];
  const attack = byAir ? now.reference.raid_dice : now.scene.territories[action.from].dice;
  /** @type {(owner: string, troops: number, dice: Child) => Child} */
  const side = (owner, troops, dice) =>
    h("div", banner(now, owner), h("p", h("b", decimal(troops)), dice));
  return [
    h(
      "div.versus",
      side(origin.owner, byAir ? now.reference.raiders : sum(origin.army), pool(attack)),
      side(target.owner, sum(target.army), pool(defence.dice, defence.bonus)),
    ),
    verdict(chance, capture.exact, t("ui.chance_of_capture", { count: action.rolls ?? 1 })),
    chance === 0 && h("p.small", t("ui.wear_down")),
    lossTable(losses.chances, [t("ui.you_lose"), t("ui.they_lose")]),
  ];
}
