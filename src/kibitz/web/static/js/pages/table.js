import { ApiError, get } from "../lib/api.js";
import { stylesheet } from "../lib/dom.js";
import { useFaces } from "../lib/faces.js";
import { t, useMessages } from "../lib/messages.js";
import { namerAt } from "../lib/players.js";
import { recall, remember } from "../lib/storage.js";
import { keepHost, keepToken, takeSeat, tokensOf } from "../lib/table-tokens.js";
import { askText, confirmed } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { forgetWhenLeft, takeHandover } from "../table/handover.js";
import { TablePage } from "../table/page.js";

const LINKS = ["invite", "device", "join", "host"];
/** After these, the visitor stays on as a spectator. */
const TURNED_AWAY = ["bad_token", "table_full", "match_over"];

/** @param {string} id */
export async function open(id) {
  const handover = takeHandover();
  forgetWhenLeft();
  const about = await get(`tables/${id}/reference`);
  useMessages(about);
  useFaces(about.faces, (card) => {
    return `/api/tables/${id}/face?${new URLSearchParams({ card, language: about.language })}`;
  });
  const own = about.own_table && new URLSearchParams(location.search).get("table") !== "generic";
  const [{ mount }] = await Promise.all([
    own ? import(`/games/${about.game}/table.js`) : import("../generic/table.js"),
    own && stylesheet(`/games/${about.game}/table.css`),
    takeToken(id),
  ]);
  addEventListener("hashchange", () => location.reload());
  new TablePage(id, about, mount, own ? "details" : "panels", handover);
}

/**
 * Tokens arrive in the fragment, which no server sees, and leave the address bar at once.
 * @param {string} id
 */
async function takeToken(id) {
  const given = new URLSearchParams(location.hash.slice(1));
  const [invite, device, join, host] = LINKS.map((key) => given.get(key));
  try {
    if (host) await keepHost(id, host);
    if (invite) await acceptInvite(id, invite);
    else if (device) await keepToken(id, device);
    else if (join && !isSeated(id)) await takeSeat(id, join, await ownName());
  } catch (error) {
    if (!(error instanceof ApiError) || !TURNED_AWAY.includes(error.code)) throw error;
    if (!isSeated(id)) toast(await whyTurnedAway(id, error));
  }
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {string} id
 * @param {ApiError} error
 */
async function whyTurnedAway(id, error) {
  /** @type {import("../lib/types.js").Update} */
  const { seats } = await get(`tables/${id}`);
  const wentToABot = seats.some(
    ({ controller, former }) => controller !== "human" && former.length,
  );
  return error.code === "bad_token" && wentToABot ? t("seat.link_went_to_bot") : error.message;
}

/**
 * Whoever is at the table already has most likely opened a friend's link only to try it.
 * @param {string} id
 * @param {string} invite
 */
async function acceptInvite(id, invite) {
  const { host, seats } = tokensOf(id);
  if (!host && !isSeated(id)) return takeSeat(id, invite, await invitedName(id, invite));
  // An invite that was spent here, with its answer lost, is unknown and can be taken all the same.
  const table = await get(`tables/${id}`, invite).catch((error) => {
    if (error.code !== "bad_token") throw error;
  });
  if (table && table.seat !== null && !(table.seat in seats)) {
    const name = namerAt(table.seats)(table.seat);
    if (!(await confirmed(t("invite.own_sure", { name }), t("invite.own_take")))) return;
  }
  await takeSeat(id, invite, isSeated(id) ? null : recall("name", null));
}

/** @param {string} id */
function isSeated(id) {
  return Object.keys(tokensOf(id).seats).length > 0;
}

/**
 * Nobody is asked their name for a seat that has one, or that they cannot have.
 * @param {string} id
 * @param {string} invite
 */
async function invitedName(id, invite) {
  const table = recall("name", "") ? null : await get(`tables/${id}`, invite).catch(() => null);
  return table && !table.seats[table.seat]?.name ? ownName() : recall("name", null);
}

async function ownName() {
  const name = recall("name", "") || (await askText(t("invite.join_name"), "", 40)) || null;
  remember("name", name);
  return name;
}
