/** Characters and enemies that a person keeps, for other tables. */

import { SavedList } from "/static/js/lib/saved-list.js";

/** @import {Fighter, Viewer, Sheet} from "./types.js" */

/** @type {SavedList<Sheet>} */
export const savedSheets = new SavedList("nucleus.sheets", ({ side, name }) => `${side} ${name}`);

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
 * Bring a sheet to the table. Only the GM is asked for its HP.
 * @param {Viewer} viewer
 * @param {Sheet} sheet
 */
export function bringSheet(viewer, { hp, ...fields }) {
  return viewer.act({ type: "create", ...fields, ...(viewer.isGm && { hp }) });
}
