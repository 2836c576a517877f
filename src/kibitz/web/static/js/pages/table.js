import { ApiError, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { claimSeat, keepToken, keysOf } from "../lib/keyring.js";
import { useMessages } from "../lib/messages.js";
import { recall } from "../lib/storage.js";
import { toast } from "../parts/toast.js";
import { TablePage } from "../table/page.js";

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

/** @param {string} href */
function stylesheet(href) {
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/**
 * Tokens arrive in the fragment, which no server sees, and leave the address bar at once.
 * @param {string} id
 */
async function takeToken(id) {
  const given = new URLSearchParams(location.hash.slice(1));
  const [invite, device] = [given.get("invite"), given.get("device")];
  try {
    if (invite) await claimSeat(id, invite, recall("name", null));
    else if (device) await keepToken(id, device);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "bad_token") throw error;
    if (Object.keys(keysOf(id).seats).length === 0) toast(error.message);
  }
  history.replaceState(null, "", location.pathname + location.search);
}
