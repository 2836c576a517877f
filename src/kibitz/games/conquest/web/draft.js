/** An order in the making: the server's questions, each with the player's answer or a default. */

import { follow } from "/static/js/lib/walk.js";
import { marchOf } from "./columns.js";
import { sum } from "./position.js";

/** @import {Position} from "./position.js" */
/** @import {Action, Choice, Table} from "./types.js" */

/** The fields that are answered by clicking the map. */
const LAND_FIELDS = ["from", "to", "territory"];
/** The numbers that start at their lowest. */
const MODEST = ["stop_at", "troops"];

/**
 * @typedef {object} Draft
 * @property {Action} action as far as it is answered
 * @property {Choice[]} asked the questions that the player may answer differently
 * @property {Choice | null} awaiting a territory that has yet to be clicked
 * @property {import("/static/js/lib/types.js").Odds[]} odds
 */

/**
 * Follow the questions as far as there are answers. Null if the match has moved on.
 * @param {Table} table
 * @param {Position} now
 * @param {Action} fixed what the order was opened with
 * @param {Action} wishes the player's answers, which give way where they are no longer on offer
 * @returns {Promise<Draft | null>}
 */
export async function draftOf(table, now, fixed, wishes) {
  const given = { ...fixed };
  const step = await follow(table, { action: fixed }, (each) => {
    given[each.field] = answerTo(each, wishes[each.field] ?? defaultFor(now, given, each));
    return given[each.field];
  });
  if (!step) return null;
  const { action, choice, answered } = step;
  if (choice.odds) return { action, asked: answered, awaiting: null, odds: choice.odds };
  return { action, asked: [...answered, choice], awaiting: choice, odds: [] };
}

/** @param {Choice} choice */
export function asksForLand(choice) {
  return LAND_FIELDS.includes(choice.field);
}

/**
 * What is offered before the player has said anything, where the first option would be a poor one.
 * @param {Position} now
 * @param {Action} action as far as it is answered
 * @param {Choice} choice
 */
function defaultFor(now, action, { field, kind, low, high, options }) {
  if (field === "boost" && action.payment === "conscription") return Math.max(...options);
  if (kind !== "number") return undefined;
  if (MODEST.includes(field)) return low;
  return field === "amount" ? prudentAmount(now, action, high) : high;
}

/**
 * All that can go, less a frontier's guard; and less weaker troops, if they are the smaller part.
 * @param {Position} now
 * @param {Action} action
 * @param {number} most
 */
function prudentAmount(now, action, most) {
  const all = marchOf(now, { ...action, amount: most });
  if (!all) return most;
  const left = sum(now.territories[all.from].army) - sum(all.column);
  const guard = now.own?.territories[all.from].guard?.troops ?? 0;
  const amount = most - Math.max(0, guard - left);
  const { column } = marchOf(now, { ...action, amount }) ?? all;
  const sides = Math.max(...now.scene.territories[all.to].dice);
  const weaker = sum(column.filter((_, type) => now.reference.troops[type].die < sides));
  return 2 * weaker <= amount ? amount - weaker : amount;
}

/**
 * @param {Choice} choice
 * @param {any} wish
 */
function answerTo(choice, wish) {
  if (choice.kind === "number") {
    const steps = Math.floor((Math.min(choice.high, wish) - choice.low) / choice.step);
    return choice.low + Math.max(0, steps) * choice.step;
  }
  if (choice.kind === "some") return wish ?? choice.options;
  if (choice.options.includes(wish)) return wish;
  return asksForLand(choice) && choice.options.length > 1 ? undefined : choice.options[0];
}
