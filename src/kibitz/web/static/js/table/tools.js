/** What a player can do about the match, apart from playing it. */

import { h, icon, set } from "../lib/dom.js";
import { hasText, t } from "../lib/messages.js";
import { openRematch } from "../lib/table-tokens.js";
import { button } from "../parts/button.js";
import { confirmed } from "../parts/dialog.js";
import { toast } from "../parts/toast.js";
import { notifyButton } from "./attention.js";
import { reviewButton } from "./review.js";

/** @import {Update} from "../lib/types.js" */
/** @import {Session} from "./session.js" */

/** The buttons stay from one update to the next, so that focus does. */
export class Tools {
  /** @type {HTMLElement | null} */
  #rematch = null;
  /** In some games nothing can ever be taken back, so Undo shows once something can. */
  #undoable = false;
  #watching = h("span.tag.watching", icon("eye"), t("table.watching"));
  #notify = notifyButton();
  #undo = button(t("table.undo"), () => this.#takeBack(), { icon: "undo" });
  #resign = this.#grave("resign", "table.resign", "flag");
  #leave = this.#grave("resign", "table.leave", "flag");
  #reseed = this.#grave("reseed", "table.new_dice", "again");

  /**
   * @param {Session} session
   * @param {HTMLElement[]} first buttons that show and hide themselves
   * @param {{replay: () => unknown, review: () => unknown}} open
   */
  constructor(session, first, open) {
    this.session = session;
    this.#notify?.classList.add("square");
    this.#notify?.querySelector("span")?.classList.add("unseen");
    this.review = reviewButton(open.review);
    this.replay = button(t("table.replay"), open.replay, { icon: "history" });
    this.element = h(
      "div.tools",
      { hidden: true },
      [this.#watching, this.review, first, this.#notify],
      [this.#undo, this.replay, this.#resign, this.#leave, this.#reseed],
    );
  }

  /** @param {Update} update */
  show(update) {
    const role = update.result ? undefined : update.seats[update.seat ?? -1]?.role;
    this.#undoable ||= update.may_undo;
    this.element.hidden = false;
    this.#watching.hidden = update.seat !== null;
    this.review.hidden = !update.result;
    set(this.#undo, {
      hidden: !update.may_undo && !(role === "player" && this.#undoable),
      "aria-disabled": !update.may_undo,
      title: update.may_undo ? null : whyNoUndo(),
    });
    const plays = role === "player" && !update.seats[update.seat ?? -1].left;
    const isHosted = update.seats[0].role === "referee" && update.seats[0].controller === "human";
    this.#resign.hidden = !plays || isHosted;
    this.#leave.hidden = !plays || !isHosted;
    this.#reseed.hidden = role !== "referee";
    if (this.#notify) this.#notify.hidden = !role;
    const rematch = rematchButton(update) || null;
    if (rematch?.textContent === this.#rematch?.textContent) return;
    this.#rematch?.remove();
    this.#rematch = rematch;
    if (rematch) this.#watching.after(rematch);
  }

  #takeBack() {
    return this.#undo.ariaDisabled === "true" ? toast(whyNoUndo()) : this.session.undo();
  }

  /**
   * A button that asks first.
   * @param {string} route
   * @param {string} key
   * @param {string} symbol
   */
  #grave(route, key, symbol) {
    const ask = async () => {
      if (await confirmed(t(`${key}_sure`), t(key))) await this.session.post(route);
    };
    return button(t(key), ask, { icon: symbol });
  }
}

/** In the game's own words, if it has any. */
function whyNoUndo() {
  return t(hasText("undo.why_not") ? "undo.why_not" : "table.why_no_undo");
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
