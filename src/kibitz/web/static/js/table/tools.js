/** What a player can do about the match, apart from playing it. */

import { freshId } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { openRematch } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { button } from "../parts/button.js";
import { confirmed } from "../parts/dialog.js";

/** @import {Update} from "../lib/types.js" */
/** @import {Session} from "./session.js" */

/**
 * @param {Session} session
 * @param {Update} update
 * @param {() => unknown} replay
 */
export function tools(session, update, replay) {
  const playing = update.seat !== null && !update.result;
  const undo = () => session.post("undo", { id: freshId() });
  const resign = async () => {
    if (await confirmed(t("table.resign_sure"), t("table.resign"))) await session.post("resign");
  };
  const reseed = async () => {
    if (await confirmed(t("table.new_dice_sure"), t("table.new_dice")))
      await session.post("reseed");
  };
  const role = playing && update.seats[update.seat ?? 0].role;
  return [
    update.seat === null && h("span.tag.watching", icon("eye"), t("table.watching")),
    rematchButton(update),
    (playing || update.may_undo) &&
      button(t("table.undo"), undo, { icon: "undo", disabled: !update.may_undo }),
    button(t("table.replay"), replay, { icon: "history" }),
    role === "player" && button(t("table.resign"), resign, { icon: "flag" }),
    role === "referee" && button(t("table.new_dice"), reseed, { icon: "again" }),
  ];
}

/** @param {Update} update */
export function rematchButton(update) {
  if (!update.result) return null;
  if (update.seat === null) {
    return (
      update.rematch && h("a.button", { href: `/t/${update.rematch}` }, t("table.watch_rematch"))
    );
  }
  const label = t(update.rematch ? "table.join_rematch" : "table.rematch");
  return button(label, () => openRematch(update.id), { look: "primary", icon: "again" });
}
