/** This browser's presence at a table: which of its seats is looking, and what that seat can do. */

import { ApiError, freshId, get, post, query } from "../lib/api.js";
import { isDropped, spendGesture } from "../lib/gestures.js";
import { refreshKeyring } from "../lib/keyring.js";
import { t } from "../lib/messages.js";
import { changeTokens, tokensOf } from "../lib/table-tokens.js";
import { toast } from "../parts/toast.js";
import { Connection } from "./connection.js";
import { Outbox } from "./outbox.js";

/** @import {Action, Choice, Update} from "../lib/types.js" */

/**
 * @typedef {object} Listener
 * @property {(update: Update, fresh: boolean, behind: number) => Promise<void>} present one update
 *   at a time; `fresh` if it starts the log again, and `behind` is how many more are waiting
 * @property {(online: boolean) => void} status
 * @property {(why: string) => void} unseated the seat is no longer this browser's
 */

export class Session {
  /** @type {Update | null} the latest that has come, which may not be shown yet */
  latest = null;
  /** @type {number | null} */
  seat = null;
  /** How many seconds the server's clock is ahead of ours. */
  skew = 0;
  /** The entry of the log that the table on screen stands at. */
  #seen = 0;
  #seenWhenPressed = 0;
  /** @type {Outbox | null} */
  #outbox = null;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Map<string, Promise<Choice | null>>} */
  #choices = new Map();
  /** @type {{seq: number, resolve: () => void}[]} */
  #awaited = [];
  #shown = -1;
  /** Whose table is on screen, which lags behind `seat`. @type {number | null} */
  #shownSeat = null;
  #presenting = Promise.resolve();
  #behind = 0;

  /**
   * @param {string} id
   * @param {string} scene
   * @param {Listener} listener
   */
  constructor(id, scene, listener) {
    this.id = id;
    this.scene = scene;
    this.listener = listener;
    const onPress = () => {
      this.#seenWhenPressed = this.#seen;
    };
    addEventListener("pointerdown", onPress, true);
  }

  /** The seats that are played at this screen. */
  get held() {
    return Object.keys(tokensOf(this.id).seats).map(Number);
  }

  get isShared() {
    return this.held.length > 1;
  }

  get token() {
    return this.seat === null ? undefined : tokensOf(this.id).seats[this.seat];
  }

  /** @param {Update} update which the player now has before them */
  noteSeen({ seq, seat }) {
    [this.#seen, this.#shownSeat] = [seq, seat];
  }

  /** A click is decided when the button goes down, and the table may change before it is up. */
  get #chosenAt() {
    const clicked = window.event instanceof MouseEvent && window.event.detail > 0;
    return clicked ? this.#seenWhenPressed : this.#seen;
  }

  /**
   * Look through a seat's eyes, or a spectator's. The log starts again, as each has heard other things.
   * @param {number | null} seat
   */
  sitAs(seat) {
    this.#connection?.close();
    this.seat = seat;
    let first = true;
    const hello = { token: this.token, scene: this.scene, seq: -1, note: 0 };
    const connection = new Connection(this.id, hello, {
      status: (online) => this.listener.status(online),
      refused: (error) => this.#turnedAway(error, hello.token),
      update: (update) => {
        this.#receive(update, first);
        first = false;
      },
    });
    this.#connection = connection;
    this.#outbox = new Outbox((action, seen) => connection.act(action, seen));
  }

  /** Stop acting and listening as this seat, once what it has sent has been answered. */
  async standUp() {
    const outbox = this.#outbox;
    this.#outbox = null;
    await outbox?.emptied();
    this.#connection?.close();
  }

  /**
   * @param {Update} update
   * @param {boolean} fresh
   */
  #receive(update, fresh) {
    if (update.seq !== this.latest?.seq || update.seat !== this.latest.seat) this.#choices.clear();
    this.latest = update;
    this.skew = update.now - Date.now() / 1000;
    this.#behind++;
    this.#presenting = this.#presenting
      .then(() => this.listener.present(update, fresh, --this.#behind))
      .catch(reportError)
      .then(() => {
        this.#shown = update.seq;
        for (const { seq, resolve } of this.#awaited) if (seq <= update.seq) resolve();
        this.#awaited = this.#awaited.filter(({ seq }) => seq > update.seq);
      });
  }

  /**
   * @param {ApiError} error
   * @param {string | undefined} token
   */
  async #turnedAway(error, token) {
    const { seat } = this;
    if (seat === null || error.code !== "bad_token") return toast(error.message);
    const [wasReplaced, table] = await Promise.all([
      refreshKeyring(),
      get(`tables/${this.id}`),
    ]).catch(() => []);
    // With no answer, the seat is tried again, and not given up.
    if (!table || (this.token && this.token !== token)) return this.sitAs(seat);
    if (wasReplaced || !this.token) return this.listener.unseated(t("refusal.link_replaced"));
    changeTokens(this.id, (keys) => delete keys.seats[seat]);
    const toABot = (table.seats[seat]?.controller ?? "human") !== "human";
    this.listener.unseated(t(toABot ? "seat.went_to_bot" : "seat.went_to_another"));
  }

  /**
   * @param {Action} partial
   * @returns {Promise<Choice | null>}
   */
  choices(partial = {}) {
    const key = JSON.stringify(partial);
    const known = this.#choices.get(key) ?? this.#fetchChoices(partial, key);
    this.#choices.set(key, known);
    return known;
  }

  /**
   * @param {Action} partial
   * @param {string} key
   * @returns {Promise<Choice | null>}
   */
  async #fetchChoices(partial, key) {
    const asked = this.latest;
    const current = () => asked?.seq === this.latest?.seq && asked?.seat === this.seat;
    try {
      const choice = await query(`tables/${this.id}/choices`, { action: partial }, this.token);
      return current() && choice.seq === asked?.seq ? choice : null;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (!current()) return null;
      if (error.code === "unreachable") {
        await new Promise((resolve) => setTimeout(resolve, 1000));
        return this.#fetchChoices(partial, key);
      }
      this.#choices.delete(key);
      if (error.code !== "not_your_turn" && error.code !== "match_over") toast(error.message);
      return null;
    }
  }

  /**
   * @param {Action} action
   * @param {number} seen the entry at which it was chosen
   */
  async act(action, seen = this.#chosenAt) {
    if (!this.#outbox || this.#shownSeat !== this.seat || isDropped()) return false;
    spendGesture();
    try {
      await this.#showing(await this.#outbox.send(action, seen));
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message);
      return false;
    }
  }

  /** @param {number} [seq] for a referee: go back to just before this entry */
  async undo(seq) {
    const made = await this.post("undo", { id: freshId(), seq, seen: this.#chosenAt });
    await this.#showing(made.seq);
  }

  /** @param {{text: string, id: string}} line for the chat, which may be a command */
  say(line) {
    return this.post("chat", { ...line, seen: this.#chosenAt });
  }

  /** @param {number} seq */
  async #showing(seq) {
    if (seq <= this.#shown) return;
    await new Promise((resolve) => this.#awaited.push({ seq, resolve: () => resolve(seq) }));
  }

  /** @param {string} route */
  get(route) {
    return get(`tables/${this.id}/${route}`, this.token);
  }

  /**
   * @param {string} route
   * @param {object} [body]
   */
  post(route, body) {
    return post(`tables/${this.id}/${route}`, body, this.token);
  }
}
