/** Who sits where, whose turn it is, and their clock. */

import { h, icon, onPage, patch, set } from "../lib/dom.js";
import { countdown } from "../lib/durations.js";
import { seatName, t } from "../lib/messages.js";
import { remember } from "../lib/storage.js";
import { iconButton } from "../parts/button.js";
import { askText } from "../parts/dialog.js";

/** @import {Update} from "../lib/types.js" */

const HURRY_SECONDS = 15;

export class SeatStrip {
  element = h("div.seats");
  /** @type {ReturnType<typeof emptyPlate>[]} */
  #plates = [];
  /** @type {{face: HTMLElement, deadline: number}[]} */
  #clocks = [];
  /** The seats whose plates a table has placed for itself. @type {Set<number>} */
  #taken = new Set();

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    setInterval(() => this.#tick(), 250);
  }

  /** @param {number} seat */
  slot(seat) {
    this.#plates[seat] ??= emptyPlate();
    return this.#plates[seat].slot;
  }

  /** @param {number} seat */
  take(seat) {
    this.#taken.add(seat);
    this.#plates[seat] ??= emptyPlate();
    return this.#plates[seat].element;
  }

  /** @param {Update} update */
  show(update) {
    this.#clocks = [];
    const plates = update.seats.map(
      (seat, number) =>
        seat.role !== "computer" && !hasMadeRoom(update, number) && this.#plate(update, number),
    );
    patch(
      this.element,
      plates.filter((_, seat) => !this.#taken.has(seat)),
    );
    this.#tick();
  }

  /**
   * @param {Update} update
   * @param {number} number
   */
  #plate(update, number) {
    const seat = update.seats[number];
    const acting = update.acting.includes(number);
    const human = seat.controller === "human" && !seat.stand_in;
    const ours = number === update.seat;
    const won = update.result?.winners.includes(number);
    const away = !seat.arrived && update.waiting;
    let clock = null;
    if (update.paused && number in update.paused) {
      clock = h("time.clock", { "data-stopped": true }, countdown(update.paused[number]));
    } else if (number in update.deadlines) {
      clock = h("time.clock", { role: "timer" });
      this.#clocks.push({ face: clock, deadline: update.deadlines[number] - this.session.skew });
    }
    this.#plates[number] ??= emptyPlate();
    const { element, text, line } = this.#plates[number];
    set(element, { "data-seat": number, "data-acting": acting, "data-away": away });
    patch(
      line,
      h("b.seat-name", seatName(number)),
      ours && this.session.held.length === 1 && h("span.tag", t("seat.you")),
      ours && iconButton("pencil", t("seat.rename"), () => this.#rename(seat.name ?? "")),
      away && h("span.tag", t("seat.invited")),
      !update.result && seat.stand_in === "away" && h("span.tag", t("seat.stood_in")),
      !update.result && seat.left && h("span.tag", t("seat.left")),
    );
    const busy = { role: "img", "aria-label": t("seat.acting") };
    patch(
      element,
      h("span.avatar", icon(won ? "trophy" : human ? "person" : "bot")),
      text,
      clock ??
        (acting && !away && !update.deserted && h("span.thinking", busy, h("i"), h("i"), h("i"))),
    );
    return element;
  }

  /** @param {string} current */
  async #rename(current) {
    const name = await askText(t("setup.name"), current, 40);
    if (name === null) return;
    if (this.session.held.length === 1) remember("name", name || null);
    await this.session.post("name", { name });
  }

  #tick() {
    for (const { face, deadline } of this.#clocks) {
      const left = deadline - Date.now() / 1000;
      onPage(face).textContent = countdown(left);
      set(onPage(face), { "data-hurry": left <= HURRY_SECONDS });
    }
  }
}

/**
 * Whether somebody has left a game master's table, which others come to and go from.
 * @param {Update} update
 * @param {number} number
 */
function hasMadeRoom({ seat, seats }, number) {
  return seats[number].left && number !== seat && seats[0].role === "referee";
}

function emptyPlate() {
  const [line, slot] = [h("div.seat-line"), h("div.seat-slot")];
  return { element: h("div.seat"), text: h("div.seat-text", line, slot), line, slot };
}
