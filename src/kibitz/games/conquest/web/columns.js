/** The troops that an order would move, by type, out of what the presenter says can be spared. */

import { sum } from "./position.js";

/** @import {Position} from "./position.js" */
/** @import {Action} from "./types.js" */

/**
 * The column of a Supply, a shipment or an occupation. Null for any other order, and for goods.
 * @param {Position} now
 * @param {Action} action
 * @returns {{from: string, to: string, column: number[]} | null}
 */
export function marchOf(now, { type, from, to, cargo, troop, amount }) {
  const { breach } = now.view;
  if (type === "occupy" && breach) {
    const following = amount - now.reference.unit;
    return march(now, breach.origin, breach.taken, "troops", following);
  }
  if (type !== "supply" && type !== "ship") return null;
  return march(now, from, to, cargo ?? troop, amount);
}

/**
 * @param {Position} now
 * @param {string} from
 * @param {string} to
 * @param {string} cargo
 * @param {number} amount
 */
function march(now, from, to, cargo, amount) {
  const spare = now.own?.territories[from].spare[cargo];
  if (!spare) return null;
  const better = (/** @type {number} */ type) => sum(spare.slice(type + 1));
  const column = spare.map((troops, type) => Math.max(0, Math.min(troops, amount - better(type))));
  return { from, to, column };
}

/**
 * The viewer's territories that a gathering, or a rally point, would take troops from.
 * @param {Position} now
 * @param {Action} action
 */
export function sources(now, { territory, scope = "interior", cargo = "troops" }) {
  const holdings = now.own?.territories ?? {};
  return Object.entries(holdings).filter(
    ([land, { network, scopes, spare }]) =>
      land !== territory &&
      network === holdings[territory].network &&
      scopes.includes(scope) &&
      spare[cargo].some(Boolean),
  );
}

/**
 * All that they would send.
 * @param {Position} now
 * @param {Action} action
 */
export function gathered(now, action) {
  const columns = sources(now, action).map(([, { spare }]) => spare[action.cargo ?? "troops"]);
  return now.reference.troops.map((_, type) => sum(columns.map((column) => column[type])));
}
