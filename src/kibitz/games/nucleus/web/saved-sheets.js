/** Characters and enemies that this browser keeps, for other tables. */

import { recall, remember } from "/static/js/lib/storage.js";

/** @import {Fighter, Post, Sheet} from "./types.js" */

const KEY = "nucleus.sheets";

/** @returns {Sheet[]} each with its `side` */
export function savedSheets() {
  const kept = recall(KEY, /** @type {Sheet[]} */ ([]));
  return Array.isArray(kept) ? kept.filter((each) => typeof each?.name === "string") : [];
}

/** @param {Sheet} sheet which replaces any of its name and side */
export function saveSheet(sheet) {
  remember(KEY, [sheet, ...others(sheet)]);
}

/** @param {Sheet} sheet */
export function forgetSheet(sheet) {
  remember(KEY, others(sheet));
}

/** @param {Sheet} sheet */
function others({ name, side }) {
  return savedSheets().filter((each) => each.name !== name || each.side !== side);
}

/**
 * @param {Fighter} fighter
 * @returns {Sheet}
 */
export function sheetOf({ side, name, portrait, level, max_hp, body, arms, armour, skills }) {
  const gear = { weapons: arms.map((arm) => arm.weapon), armour, skills };
  const stats = { ...body?.stats, implants: body?.implants };
  return { side, name, portrait, level, hp: max_hp, ...stats, ...gear };
}

/**
 * Bring a sheet to the table, or write it over a fighter's. Only the GM is asked for its HP.
 * @param {Post} post
 * @param {Sheet} sheet
 * @param {number} [fighter]
 */
export function submitSheet(post, { side, hp, ...fields }, fighter) {
  const head = fighter ? { type: "rewrite", fighter } : { type: "create", side };
  return post.act({ ...head, ...fields, ...(post.isGm && { hp }) });
}
