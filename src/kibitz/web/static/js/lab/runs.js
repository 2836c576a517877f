/** The runs that this browser started. It alone has their tokens, and the list of them. */

import { get, post, remove } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{game: string, bots: string[], options: Record<string, unknown>, games: number, ladder: number, pack?: string}} Order */
/** @typedef {{token: string, rules: string[]}} Receipt `rules` has the changed options, in words */

/**
 * @typedef {object} Standing
 * @property {string} id
 * @property {string} status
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

/** @returns {Record<string, Receipt>} */
const receipts = () => recall("lab", {});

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
  const ids = Object.keys(ours).reverse();
  /** @type {(Order & Standing)[]} */
  const found = [];
  while (ids.length) {
    const query = new URLSearchParams(ids.splice(0, IDS_A_REQUEST).map((id) => ["id", id]));
    found.push(...(await get(`lab/runs?${query}`)));
  }
  return found.map((run) => ({ ...run, ...ours[run.id] }));
}

/**
 * Start a run, on a fresh seed.
 * @param {Order} order
 * @param {string[]} rules
 * @returns {Promise<string>} its id
 */
export async function startRun({ game, bots, options, games, ladder, pack }, rules) {
  const { id, token } = await post("lab/runs", { game, bots, options, games, ladder, pack });
  remember("lab", { ...receipts(), [id]: { token, rules } });
  return id;
}

/** @param {Run} run */
export function cancelRun(run) {
  return post(`lab/runs/${run.id}/cancel`, {}, run.token);
}

/** @param {Run} run */
export async function deleteRun(run) {
  await remove(`lab/runs/${run.id}`, run.token);
  const { [run.id]: _, ...others } = receipts();
  remember("lab", others);
}
