/** The runs that this person started. Their keyring alone has the tokens, and the list of them. */

import { get, post, remove } from "../lib/api.js";
import { recallAll, remember } from "../lib/storage.js";
import { ownerToken } from "../packs/uploads.js";

/** @typedef {"playtest" | "audit" | "compare" | "tune" | "people"} Kind */

/**
 * @typedef {object} Order
 * @property {Kind} kind
 * @property {string} game
 * @property {number} games
 * @property {string[]} [bots]
 * @property {Record<string, unknown>} [options]
 * @property {number} [ladder]
 * @property {number} [minutes]
 * @property {number} [trials]
 * @property {string[]} [vary]
 * @property {string[]} [goals]
 * @property {string} [pack]
 * @property {string} [pack_name]
 * @property {string} [base_pack]
 * @property {string} [base_name]
 */

/** @typedef {{token: string, rules: string[]}} Receipt `rules` has the changed options, in words */

/**
 * @typedef {object} Standing
 * @property {string} id
 * @property {string} status
 * @property {string | null} stage
 * @property {string | null} made_pack
 * @property {string[]} bots
 * @property {boolean} cancelling
 * @property {number} seed
 * @property {number} done
 * @property {number} total
 * @property {number | null} seconds_left
 * @property {number} ahead
 * @property {string[] | null} findings
 * @property {string | null} error
 * @property {number} created_at
 */

/** @typedef {Order & Standing & Receipt} Run */

const IDS_A_REQUEST = 100;
const ORDERED = [
  ...["kind", "game", "bots", "options", "games", "ladder", "minutes", "trials", "vary", "goals"],
  ...["pack", "pack_name", "base_pack", "base_name"],
];

/** @returns {Record<string, Receipt>} */
const receipts = () => recallAll("lab");

/** @param {Run} run */
export function isOpen(run) {
  return ["queued", "playing", "writing"].includes(run.status);
}

/**
 * Those that the server has, the newest first.
 * @returns {Promise<Run[]>}
 */
export async function myRuns() {
  const ours = receipts();
  const ids = Object.keys(ours);
  /** @type {(Order & Standing)[]} */
  const found = [];
  while (ids.length) {
    const query = new URLSearchParams(ids.splice(0, IDS_A_REQUEST).map((id) => ["id", id]));
    found.push(...(await get(`lab/runs?${query}`)));
  }
  found.sort((a, b) => b.created_at - a.created_at);
  return found.map((run) => ({ ...run, ...ours[run.id] }));
}

/**
 * Start a run, on a fresh seed.
 * @param {Order} order
 * @param {string[]} rules
 * @returns {Promise<string>} its id
 */
export async function startRun(order, rules) {
  const body = Object.fromEntries(Object.entries(order).filter(([key]) => ORDERED.includes(key)));
  const owner = order.kind === "people" ? ownerToken(order.pack) : undefined;
  const { id, token } = await post("lab/runs", body, owner);
  remember(`lab/${id}`, { token, rules });
  return id;
}

/** @param {Run} run */
export function cancelRun(run) {
  return post(`lab/runs/${run.id}/cancel`, {}, run.token);
}

/** @param {Run} run */
export async function deleteRun(run) {
  await remove(`lab/runs/${run.id}`, run.token);
  remember(`lab/${run.id}`, null);
}
