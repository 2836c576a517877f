/** The tokens in this person's keyring. With no accounts, they are what "my tables" means. */

import { ApiError, freshId, get, post } from "./api.js";
import { saved } from "./keyring.js";
import { recall, recallAll, remember } from "./storage.js";

/**
 * @typedef {object} Keys
 * @property {Record<string, string>} seats the tokens of the seats played here
 * @property {Record<string, string>} invites those still to be passed on
 * @property {string} [host]
 * @property {string} [join] with which anybody may take a new seat
 * @property {number} at when they last changed
 */

/** @typedef {Record<string, string>} Secrets by table, those of seats that are being taken */

const RETRY_MS = [250, 1000];

/** @returns {Record<string, Keys>} */
export function allTokens() {
  return recallAll("table");
}

/**
 * @param {string} table
 * @returns {Keys}
 */
export function tokensOf(table) {
  return recall(`table/${table}`, { seats: {}, invites: {}, at: 0 });
}

/**
 * @param {string} table
 * @param {(keys: Keys) => void} change
 */
export function changeTokens(table, change) {
  const keys = tokensOf(table);
  change(keys);
  remember(`table/${table}`, { ...keys, at: Date.now() });
}

/** @param {string} table */
export function forgetTable(table) {
  remember(`table/${table}`, null);
}

/**
 * Keep a token that works as it is.
 * @param {string} table
 * @param {string} token
 */
export async function keepToken(table, token) {
  const { seat } = await get(`tables/${table}`, token);
  if (seat !== null) holdSeat(table, seat, token);
  await saved();
}

/**
 * Keep the host's token too, if it is this table's.
 * @param {string} table
 * @param {string} host
 */
export async function keepHost(table, host) {
  const { seat } = await get(`tables/${table}`, host);
  if (seat === null) changeTokens(table, (keys) => Object.assign(keys, { host }));
}

/**
 * Swap an invite, or the link for joining, for a token that nobody else has seen.
 * The secret outlives the page, so that an answer that was lost can be asked for again.
 * @param {string} table
 * @param {string} link its token
 * @param {string | null} name
 */
export async function takeSeat(table, link, name) {
  const secret = recall("secrets", /** @type {Secrets} */ ({}))[table] ?? freshId() + freshId();
  remember("secrets", { ...recall("secrets", {}), [table]: secret });
  const { seat, token } = await patiently(() =>
    post(`tables/${table}/sit`, { name, secret }, link),
  );
  holdSeat(table, seat, token);
  const { [table]: _, ...others } = recall("secrets", /** @type {Secrets} */ ({}));
  remember("secrets", others);
  await saved();
}

/**
 * Try again, a few times, while the server cannot be reached.
 * @param {() => Promise<any>} request
 */
async function patiently(request) {
  for (const wait of RETRY_MS) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "unreachable") throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
  return request();
}

/**
 * @param {string} table
 * @param {number} seat
 * @param {string} token
 */
function holdSeat(table, seat, token) {
  changeTokens(table, (keys) => {
    keys.seats[seat] = token;
    delete keys.invites[seat];
  });
}

/**
 * Set up a table and go there.
 * @param {string} game
 * @param {string[]} seats each "here", "invited" or a bot
 * @param {Record<string, unknown>} options
 * @param {{pack?: string, advice?: boolean, turn_seconds?: number | "off"}} [more] as the API has them
 */
export async function openTable(game, seats, options = {}, more = {}) {
  const made = await post("tables", {
    game,
    options,
    ...more,
    seats: seats.map((seat) => (seat === "here" || seat === "invited" ? "human" : seat)),
    wait_for_seats: true,
  });
  changeTokens(made.id, (keys) => {
    keys.host = made.host;
    keys.join = made.join ?? undefined;
    for (const [seat, held] of made.seats.entries()) if (held) keys.invites[seat] = held.token;
  });
  for (const [seat, who] of seats.entries()) {
    const name = seat === seats.indexOf("here") ? recall("name", null) : null;
    if (who === "here") await takeSeat(made.id, made.seats[seat].token, name);
  }
  await goToTable(made.id);
}

/**
 * Once the server has its tokens.
 * @param {string} table
 */
export async function goToTable(table) {
  await saved();
  location.assign(`/t/${table}`);
}

/**
 * Take our seats at a finished table's rematch, and go there.
 * @param {string} table
 */
export async function openRematch(table) {
  const { seats, invites, host, join } = tokensOf(table);
  const tokens = Object.values(seats);
  const { id } = await post(`tables/${table}/rematch`, {}, tokens[0]);
  if (Object.keys(tokensOf(id).seats).length < tokens.length) {
    for (const token of tokens) await keepToken(id, token);
    changeTokens(id, (keys) => Object.assign(keys, { host, join }));
    const holders = (await get(`tables/${table}`)).seats;
    for (const [seat, invite] of Object.entries(invites)) {
      if (!holders[seat].claimed) await keepInvite(id, invite);
    }
  }
  await goToTable(id);
}

/**
 * Keep an invite to pass on, unless somebody has taken its seat.
 * @param {string} table
 * @param {string} invite
 */
async function keepInvite(table, invite) {
  try {
    const { seat } = await get(`tables/${table}`, invite);
    changeTokens(table, (keys) => Object.assign(keys.invites, { [seat]: invite }));
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "bad_token") throw error;
  }
}
