import { ApiError, query } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { countdown } from "../lib/durations.js";
import { refreshKeyring } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { namesOf } from "../lib/players.js";
import { allTokens, forgetTable } from "../lib/table-tokens.js";
import { button, iconButton } from "../parts/button.js";
import { cover } from "../parts/cover.js";
import { confirmed } from "../parts/dialog.js";
import { linkInvitation, openMyLink } from "../parts/my-link.js";
import { openFileButton } from "../table/archive.js";

/** @import {GameInfo, Update} from "../lib/types.js" */
/** @typedef {Pick<Update, "id" | "game" | "seats" | "acting" | "waiting" | "deadlines" | "paused" | "deserted" | "rematch"> & {winners: number[] | null}} Summary */
/** @typedef {{table: Summary, game: GameInfo, status: string, deadline: number}} Row */

const IDS_A_REQUEST = 20;
const FINISHED_AT_FIRST = 6;
const REFRESH_MS = 5000;
const ORDER = ["your_turn", "rematch", "bot_for_you", "waiting", "their_turn", "paused"];

/**
 * All the tables that this person has keys to, those that wait for them first. Keeps itself fresh.
 * @param {GameInfo[]} games
 */
export function myTables(games) {
  const section = h("section.my-tables");
  /** @type {Map<string, Summary | null>} */
  const known = new Map();
  const tools = h(
    "span.row",
    button(t("link.title"), openMyLink, { look: "quiet", icon: "key" }),
    openFileButton(),
  );
  const invitation = h("div", linkInvitation());
  let [showsAll, isAway, isBusy] = [false, false, false];

  function draw() {
    const rows = rowsOf(known, games);
    const open = rows.filter(({ status }) => ORDER.includes(status));
    open.sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status) || sooner(a, b));
    const finished = rows.filter((each) => !open.includes(each));
    const shown = [...open, ...finished.slice(0, showsAll ? Infinity : FINISHED_AT_FIRST)];
    const more = rows.length - shown.length;
    const hasAny = rows.length > 0 || (isAway && Object.keys(allTokens()).length > 0);
    const showAll = () => {
      showsAll = true;
      draw();
    };
    patch(
      section,
      h("header.row", hasAny && h("h2", t("tables.title")), tools),
      hasAny && isAway && h("p.problem", { role: "status" }, t("tables.server_away")),
      rows.length > 0 &&
        h(
          "ul",
          shown.map((each) => row(each, draw)),
        ),
      more > 0 && button(t("tables.more", { count: more }), showAll, { look: "quiet" }),
      open.length > 0 && invitation,
    );
  }

  /** @param {boolean} isLater whether another device may have added a table */
  async function refresh(isLater) {
    if (isBusy) return;
    isBusy = true;
    try {
      if (isLater) await refreshKeyring();
      const ids = latestFirst().filter((id) => !known.has(id) || known.get(id)?.winners === null);
      for (let at = 0; at < ids.length; at += IDS_A_REQUEST) {
        const some = ids.slice(at, at + IDS_A_REQUEST);
        /** @type {Summary[]} */
        const found = await query("tables/summaries", { ids: some });
        for (const id of some) known.set(id, found.find((each) => each.id === id) ?? null);
        draw();
      }
      isAway = false;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      isAway = true;
    } finally {
      isBusy = false;
      draw();
    }
  }

  refresh(false);
  setInterval(() => document.hidden || refresh(true), REFRESH_MS);
  return section;
}

function latestFirst() {
  return Object.entries(allTokens())
    .sort(([, a], [, b]) => b.at - a.at)
    .map(([id]) => id);
}

/**
 * @param {Map<string, Summary | null>} known
 * @param {GameInfo[]} games
 * @returns {Row[]}
 */
function rowsOf(known, games) {
  const tokens = allTokens();
  return latestFirst().flatMap((id) => {
    const table = known.get(id);
    const game = games.find((each) => each.id === table?.game);
    if (!table || !game) return [];
    const ours = Object.keys(tokens[id].seats).map(Number);
    const isInvited = ours.length > 0 && table.rematch && !(table.rematch in tokens);
    const deadline = Math.min(...ours.map((seat) => table.deadlines[seat] ?? Infinity));
    return [{ table, game, status: isInvited ? "rematch" : statusOf(table, ours), deadline }];
  });
}

/**
 * @param {Row} a
 * @param {Row} b
 */
function sooner(a, b) {
  return a.deadline === b.deadline ? 0 : a.deadline - b.deadline;
}

/**
 * @param {Summary} table
 * @param {number[]} ours
 */
function statusOf({ winners, acting, seats, waiting, paused, deserted }, ours) {
  if (winners) {
    if (ours.length !== 1 || winners.length === 0) return "over";
    return winners.includes(ours[0]) ? "won" : "lost";
  }
  if (ours.some((seat) => seats[seat]?.stand_in === "away")) return "bot_for_you";
  if (acting.some((seat) => ours.includes(seat))) return "your_turn";
  if (ours.length > 0 && ours.every((seat) => seats[seat]?.left)) return "left";
  return waiting ? "waiting" : paused || deserted ? "paused" : "their_turn";
}

/**
 * @param {Row} row
 * @param {() => void} redraw
 */
function row({ table, game, status, deadline }, redraw) {
  const names = namesOf(table.seats);
  const players = names.filter((_, seat) => table.seats[seat].role !== "computer");
  const forget = async () => {
    if (table.winners || (await confirmed(t("tables.forget_sure"), t("tables.forget")))) {
      forgetTable(table.id);
      redraw();
    }
  };
  const time = deadline < Infinity && countdown(deadline - Date.now() / 1000);
  const standing = t(`tables.${status}`, { name: names[table.acting[0]] });
  return h(
    "li",
    { "data-status": status, "data-key": table.id },
    h(
      "a",
      { href: `/t/${table.id}` },
      cover(game),
      h(
        "span",
        h("b", game.name),
        h("small", players.join(" · ")),
        h("span.status", time ? `${standing} · ${t("tables.time_left", { time })}` : standing),
      ),
    ),
    iconButton("close", t("tables.forget"), forget),
  );
}
