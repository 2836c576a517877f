/** The table's pace: a dialog with the clocks and who is here, and a banner when play is not as usual. */

import { freshId, post } from "../lib/api.js";
import { h, icon, patch } from "../lib/dom.js";
import { duration } from "../lib/durations.js";
import { seatName, t } from "../lib/messages.js";
import { tokensOf } from "../lib/table-tokens.js";
import { button } from "../parts/button.js";
import { confirmed, openDialog } from "../parts/dialog.js";
import { pacePicker } from "../parts/pace-picker.js";

/** @import {Update} from "../lib/types.js" */

export class Pace {
  banner = h("div.pace-banner", { role: "status" });
  button = button(t("pace.title"), () => this.#open(), { icon: "clock", hidden: true });
  /** @type {Update | null} */
  #update = null;
  /** @type {HTMLDialogElement | null} */
  #dialog = null;
  #people = h("div.pace-people");

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Update} update */
  show(update) {
    this.#update = update;
    this.button.hidden = !this.#hasASay(update);
    patch(this.banner, update.result ? null : this.#news(update));
    if (update.result) this.#dialog?.close();
    else if (this.#dialog?.open) this.#drawPeople(update);
  }

  get #hostToken() {
    return tokensOf(this.session.id).host;
  }

  /** @param {Update} update */
  #hasASay({ result, seat, seats }) {
    return !result && (Boolean(this.#hostToken) || (seat !== null && !seats[seat].left));
  }

  /** @param {Update} update */
  #isInCharge({ seat, seats }) {
    return Boolean(this.#hostToken) || seats[seat ?? -1]?.role === "referee";
  }

  /**
   * @param {string} route
   * @param {{body?: object, asHost?: boolean}} how
   */
  #ask(route, { body = {}, asHost = false } = {}) {
    const seat = this.#update?.seats[this.session.seat ?? -1];
    const [host, own] = [this.#hostToken, seat?.left ? undefined : this.session.token];
    return post(`tables/${this.session.id}/${route}`, body, asHost ? (host ?? own) : (own ?? host));
  }

  /** @param {Update} update */
  #news(update) {
    const { seat, seats, paused, deserted, acting } = update;
    /**
     * @param {string} symbol
     * @param {string} text
     * @param {HTMLElement} answer
     */
    const line = (symbol, text, answer) => [
      icon(symbol),
      h("p", text),
      this.#hasASay(update) && answer,
    ];
    if (seat !== null && seats[seat].stand_in === "away") {
      return line("bot", t("pace.you_are_away"), this.#backButton(seat));
    }
    if (seat !== null && seats[seat].left && seats[0].role === "referee") {
      return [icon("flag"), h("p", t("pace.you_have_left"))];
    }
    if (paused) return line("pause", t("pace.paused"), this.#resumeButton());
    if (deserted) return line("pause", t("pace.deserted"), this.#resumeButton());
    const missing = acting.find(
      (each) => each !== seat && seats[each].quiet && !seats[each].stand_in,
    );
    if (missing === undefined || seats[missing].role !== "player" || !this.#hasASay(update)) {
      return null;
    }
    return line("clock", t("pace.quiet", { seat: missing }), this.#awayButton(missing));
  }

  #resumeButton() {
    return button(t("pace.resume"), () => this.#ask("resume"), { look: "primary", icon: "play" });
  }

  /** @param {number} seat */
  #backButton(seat) {
    const ours = seat === this.session.seat;
    const back = () => this.#ask(`seats/${seat}/back`, { asHost: !ours });
    return button(t(ours ? "pace.back" : "pace.wait_again"), back, { look: "primary" });
  }

  /** @param {number} seat */
  #awayButton(seat) {
    const ours = seat === this.session.seat;
    const label = t(ours ? "pace.step_away" : "pace.go_on");
    const away = async () => {
      if (
        !(await confirmed(t(ours ? "pace.step_away_sure" : "pace.go_on_sure", { seat }), label))
      ) {
        return;
      }
      await this.#ask(`seats/${seat}/away`, { asHost: !ours });
      // The host's token does not say which seat is evidently here.
      const { seats, paused } = this.#update ?? {};
      if (!ours && !paused && seats?.[this.session.seat ?? -1]?.quiet) await this.#ask("resume");
    };
    return button(label, away, { icon: "bot", "data-key": `away ${seat}` });
  }

  #open() {
    const update = this.#update;
    if (!update) return;
    this.#drawPeople(update);
    const picker = this.#isInCharge(update) && this.#picker(update);
    this.#dialog = openDialog(t("pace.title"), h("div.pace", this.#people, picker));
  }

  /** @param {Update} update */
  #picker({ turn_seconds }) {
    /** @type {import("../parts/pace-picker.js").Pace} */
    let chosen = turn_seconds ?? "off";
    const change = async () => {
      await this.#ask("pace", { body: { turn_seconds: chosen }, asHost: true });
      this.#dialog?.close();
    };
    const footer = h(
      "footer",
      { hidden: true },
      button(t("pace.change"), change, { look: "primary" }),
    );
    const picker = pacePicker(turn_seconds, (pace) => {
      chosen = pace;
      footer.hidden = false;
    });
    return h("section", picker, footer);
  }

  /** @param {Update} update */
  #drawPeople(update) {
    const { turn_seconds: seconds, paused, deserted } = update;
    const pause = button(t("pace.pause"), () => this.#ask("pause"), { icon: "pause" });
    patch(
      this.#people,
      h(
        "div.row.pace-now",
        h("b", seconds ? t("pace.a_turn", { time: duration(seconds) }) : t("pace.off")),
        paused || deserted ? this.#resumeButton() : seconds !== null && pause,
      ),
      update.seats.map((_, seat) => this.#person(update, seat)),
    );
  }

  /**
   * @param {Update} update
   * @param {number} number
   */
  #person(update, number) {
    const { role, controller, left, stand_in } = update.seats[number];
    if (role !== "player" || controller !== "human" || left) return null;
    const ours = number === update.seat;
    const isTimed = number in (update.paused ?? update.deadlines);
    const give = () => this.#ask(`seats/${number}/time`, { body: { id: freshId() } });
    const gift = t("pace.give", { time: duration(update.turn_seconds ?? 0) });
    const mayEndIt = ours || this.#isInCharge(update);
    return h(
      "div.row",
      { "data-seat": number, "data-key": number },
      h("b.seat-name", seatName(number)),
      stand_in === "away" && h("span.tag", t("seat.stood_in")),
      isTimed && !ours && button(gift, give, { icon: "plus" }),
      stand_in === "away" ? mayEndIt && this.#backButton(number) : this.#awayButton(number),
    );
  }
}
