/** Links for friends, spectators and other devices; and for the host, who holds each seat. */

import { get, post } from "../lib/api.js";
import { fill, h, patch } from "../lib/dom.js";
import { refreshKeyring } from "../lib/keyring.js";
import { seatName, t, withSeatNames } from "../lib/messages.js";
import { namerAt } from "../lib/players.js";
import { changeTokens, tokensOf } from "../lib/table-tokens.js";
import { button } from "../parts/button.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { openMyLink } from "../parts/my-link.js";
import { linkField, qrCode } from "../parts/share.js";
import { toast } from "../parts/toast.js";
import { fairDice } from "./luck.js";

/** @import {Update} from "../lib/types.js" */

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export class Invites {
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  /** @type {Update | null} */
  #update = null;
  #body = h("div.invites");
  #address = "";
  /** The parts that fill themselves when asked, and so outlast a redraw. */
  #device = h("section");
  #dice = h("div.parts");

  /**
   * @param {import("./session.js").Session} session
   * @param {boolean} lateJoin
   */
  constructor(session, lateJoin) {
    this.session = session;
    this.lateJoin = lateJoin;
  }

  async open() {
    const site = await get("site");
    this.#address = `${site.public_url ?? location.origin}/t/${this.session.id}`;
    fill(
      this.#device,
      h(
        "div.row",
        button(t("link.title"), openMyLink, { icon: "key" }),
        button(t("invite.device"), () => this.#linkDevice()),
        site.discord && button(t("invite.discord"), () => this.#linkDiscord(), { icon: "bell" }),
      ),
    );
    fill(this.#dice, this.#update && fairDice(this.session, this.#update));
    this.#draw();
    this.#dialog = openDialog(t("invite.title"), this.#body);
  }

  /** @param {Update} update */
  show(update) {
    const before = this.#update;
    this.#update = update;
    if (!before || JSON.stringify(before.seats) === JSON.stringify(update.seats)) return;
    for (const [seat, { claimed }] of update.seats.entries()) {
      if (claimed && before.seats[seat]?.claimed === false) toast(t("note.sat_down", { seat }));
    }
    if (before.waiting && !update.waiting) this.#dialog?.close();
    else if (this.#dialog?.open) this.#draw();
  }

  /** With today's names, whatever a replay is showing. */
  #draw() {
    const update = this.#update;
    if (update) withSeatNames(namerAt(update.seats), () => this.#fill(update));
  }

  /** @param {Update} update */
  #fill(update) {
    const { invites, host, join } = tokensOf(update.id);
    const open = Object.entries(invites).filter(([seat]) => {
      const holder = update.seats[Number(seat)];
      return holder?.controller === "human" && !holder.claimed;
    });
    patch(
      this.#body,
      join && shared(t("invite.join"), t("invite.join_about"), `${this.#address}#join=${join}`),
      host && this.lateJoin && !join && !update.result && this.#lostJoinLink(),
      open.map(([seat, token]) =>
        shared(
          t("invite.seat", { seat: Number(seat) }),
          t("invite.once"),
          `${this.#address}#invite=${token}`,
        ),
      ),
      LOOPBACK.test(new URL(this.#address).hostname) && h("p.hint", t("invite.loopback")),
      open.length || join
        ? h("section", h("h3", t("invite.watch")), linkField(t("invite.watch"), this.#address))
        : shared(t("invite.watch"), t("invite.watch_about"), this.#address),
      update.seat !== null && this.#device,
      host && !update.result && this.#management(update),
      this.#dice,
    );
  }

  /** The server has only its hash, so a host whose link was reissued cannot be shown it. */
  #lostJoinLink() {
    const renew = button(t("invite.join_renew"), () => this.#renewJoinLink(), { icon: "link" });
    return h("section", h("h3", t("invite.join")), h("p.small", t("invite.join_lost")), renew);
  }

  async #renewJoinLink() {
    const { id } = this.session;
    const { token } = await post(`tables/${id}/door`, {}, tokensOf(id).host);
    await refreshKeyring();
    changeTokens(id, (keys) => Object.assign(keys, { join: token }));
    this.#draw();
  }

  async #linkDiscord() {
    const { token } = await this.session.post("tokens");
    const about = h("p.small", t("invite.discord_about"));
    const link = linkField(t("invite.discord"), `${this.#address}#device=${token}`);
    fill(this.#device, h("h3", t("invite.discord")), about, link);
  }

  async #linkDevice() {
    const { token } = await this.session.post("tokens");
    const { host } = tokensOf(this.session.id);
    const link = `${this.#address}#device=${token}${host ? `&host=${host}` : ""}`;
    const about = t(host ? "invite.device_about_host" : "invite.device_about");
    fill(this.#device, shared(t("invite.device"), about, link));
  }

  /** @param {Update} update */
  #management(update) {
    const rows = update.seats.map((seat, number) => {
      const onlyOwn = number === update.seat && !this.session.isShared;
      if (seat.role === "computer" || onlyOwn || seat.left) return null;
      const question = t("invite.take_sure", { seat: number });
      /** @param {string} controller */
      const give = (controller) => async () => {
        const sure = !seat.claimed || (await confirmed(question, t("invite.take")));
        if (sure) await this.#assign(`seats/${number}`, controller);
      };
      return h(
        "div.row",
        h("b.seat-name", seatName(number)),
        button(t("invite.reissue"), give("human"), { icon: "link" }),
        seat.controller === "human" && button(t("invite.to_bot"), give("greedy"), { icon: "bot" }),
      );
    });
    const add =
      this.lateJoin &&
      h(
        "div.row",
        button(t("setup.add_seat"), () => this.#assign("seats", "human"), { icon: "plus" }),
        button(t("invite.join_renew"), () => this.#renewJoinLink(), { icon: "link" }),
      );
    return (add || rows.some(Boolean)) && h("details", h("summary", t("invite.manage")), rows, add);
  }

  /**
   * @param {string} route
   * @param {string} controller
   */
  async #assign(route, controller) {
    const { id } = this.session;
    const { seat, token } = await post(`tables/${id}/${route}`, { controller }, tokensOf(id).host);
    await refreshKeyring(); // another device may have taken a seat
    changeTokens(id, (keys) => {
      delete keys.seats[seat];
      if (token) keys.invites[seat] = token;
      else delete keys.invites[seat];
    });
    this.#draw();
  }
}

/**
 * @param {string} title
 * @param {string} about
 * @param {string} url
 */
function shared(title, about, url) {
  return h(
    "section.shared",
    qrCode(url),
    h("div", h("h3", title), h("p.small", about), linkField(title, url)),
  );
}
