import { ApiError, get } from "../lib/api.js";
import { stylesheet } from "../lib/dom.js";
import { keepHost, keepToken, keysOf, takeSeat } from "../lib/keyring.js";
import { t, useMessages } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { askText } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { TablePage } from "../table/page.js";

const LINKS = ["invite", "device", "join", "host"];
/** After these, the visitor stays on as a spectator. */
const TURNED_AWAY = ["bad_token", "table_full", "match_over"];

/** @param {string} id */
export async function open(id) {
  const about = await get(`tables/${id}/reference`);
  useMessages(about);
  const own = about.own_table && new URLSearchParams(location.search).get("table") !== "generic";
  const [{ mount }] = await Promise.all([
    own ? import(`/games/${about.game}/table.js`) : import("../table/generic.js"),
    own && stylesheet(`/games/${about.game}/table.css`),
    takeToken(id),
  ]);
  addEventListener("hashchange", () => location.reload());
  new TablePage(id, about, mount, own ? "details" : "panels");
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
    if (invite) await takeSeat(id, invite, recall("name", null));
    else if (device) await keepToken(id, device);
    else if (join && !isSeated(id)) await takeSeat(id, join, await ownName());
  } catch (error) {
    if (!(error instanceof ApiError) || !TURNED_AWAY.includes(error.code)) throw error;
    if (!isSeated(id)) toast(error.message);
  }
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} id */
function isSeated(id) {
  return Object.keys(keysOf(id).seats).length > 0;
}

async function ownName() {
  const name = recall("name", "") || (await askText(t("invite.join_name"), "", 40)) || null;
  remember("name", name);
  return name;
}
