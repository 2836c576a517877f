/** The page around any game's table: seats, log, chat, tools, replay and the ending. */

import { get } from "../lib/api.js";
import { fill, h, set, stylesheet } from "../lib/dom.js";
import { hasText, nameSeatsWith, t, useMessages, withSeatNames } from "../lib/messages.js";
import { namerAt } from "../lib/players.js";
import { tokensOf } from "../lib/table-tokens.js";
import { packNotice } from "../packs/notice.js";
import { button } from "../parts/button.js";
import { closeDialogs } from "../parts/dialog.js";
import { masthead } from "../parts/masthead.js";
import { linkInvitation } from "../parts/my-link.js";
import { openRules } from "../parts/rules.js";
import { hideTip } from "../parts/tip.js";
import { toast } from "../parts/toast.js";
import { Advice } from "./advice.js";
import { callAttention } from "./attention.js";
import { drawCurtain } from "./curtain.js";
import { openEnding } from "./ending.js";
import { handOver } from "./handover.js";
import { Hints } from "./hints.js";
import { Invites } from "./invites.js";
import { LogAndChat } from "./log-and-chat.js";
import { Pace } from "./pace.js";
import { Replay } from "./replay.js";
import { openReview } from "./review.js";
import { SeatStrip } from "./seats.js";
import { hasAMove, Session } from "./session.js";
import { Tools } from "./tools.js";

/** @import {Frame, Stage, Table, Update} from "../lib/types.js" */
/** @import {Handover} from "./handover.js" */

/** With more updates than this waiting, catching up matters more than animation. */
const MOST_BEHIND = 12;

await stylesheet("/static/css/learning.css");

export class TablePage {
  /** @type {Stage | null} */
  #stage = null;
  /** @type {Update | null} */
  #shown = null;
  /** @type {Replay | null} */
  #replay = null;
  /** @type {HTMLDialogElement | null} */
  #ending = null;
  /** Whether the seat's holder has lifted the curtain. */
  #vouched = false;
  /** Whether this page has been given anything that only its seat may see. */
  #exposed = false;
  /** Whether the seat is being left, so that nothing more is drawn for it. */
  #leaving = false;
  /** @type {Handover | undefined} */
  #handover;
  #root = h("section.stage");
  #side = h("div.side-slot");
  #hints = new Hints();
  #linkInvitation = h("div.side-slot");
  /** Whether the time a turn has changed since the rules' texts came. */
  #hasNewPace = false;
  #replayBar = h("div.replay-holder");
  #offline = h("div.offline", { role: "status", hidden: true }, t("table.offline"));

  /**
   * @param {string} id
   * @param {{game: string, reference: any, late_join: boolean, commands: boolean, options: Record<string, unknown>, pack: import("../packs/notice.js").PackChanges}} about
   * @param {(root: HTMLElement, table: Table) => Stage} mount
   * @param {string} scene
   * @param {Handover} [handover] if the screen has just been passed on
   */
  constructor(id, about, mount, scene, handover) {
    this.#handover = handover;
    this.about = about;
    this.mount = mount;
    this.name = hasText("game.name") ? t("game.name") : about.game;
    this.session = new Session(id, scene, {
      present: (update, fresh, behind) => this.#present(update, fresh, behind),
      status: (online) => set(this.#offline, { hidden: online }),
      unseated: (why) => this.#turnTo(this.session.held[0] ?? null, why),
    });
    this.seats = new SeatStrip(this.session);
    this.logAndChat = new LogAndChat(this.session, about.commands);
    this.invites = new Invites(this.session, about.late_join);
    this.advice = new Advice(this.session, (action) => this.#stage?.suggest?.(action));
    this.open = { replay: () => this.#openReplay(), review: () => this.#openReview() };
    this.pace = new Pace(this.session);
    const first = [this.advice.button, this.#hints.button, this.pace.button];
    this.tools = new Tools(this.session, first, this.open);
    const rules = () => this.#openRules();
    this.main = h(
      "main.table",
      h(
        "div.table-main",
        this.seats.element,
        this.pace.banner,
        this.#replayBar,
        h("div.stage-holder", this.#root),
      ),
      h(
        "aside.table-side",
        this.#side,
        this.tools.element,
        packNotice(id, about.pack),
        this.advice.element,
        this.#hints.element,
        this.logAndChat.element,
        this.#linkInvitation,
      ),
    );
    document.body.append(
      masthead(this.name, [
        this.#hints.shortcut,
        button(t("table.invite"), () => this.invites.open(), { look: "quiet", icon: "link" }),
        button(t("table.rules"), rules, { look: "quiet", icon: "book" }),
      ]),
      this.#offline,
      this.main,
    );
    this.session.sitAs(this.session.held[0] ?? null);
    if (handover?.notice) toast(handover.notice);
  }

  /**
   * @param {Update} update
   * @param {boolean} fresh
   * @param {number} behind
   */
  async #present(update, fresh, behind) {
    if (update.seat !== this.session.seat || this.#leaving) return;
    const before = this.#shown;
    const names = namerAt(update.seats);
    if (!this.#replay) nameSeatsWith(names);
    if (!before && this.#passOn(update)) return;
    await this.#guardSecrets(update);
    this.#stage ??= this.#mount(update);
    this.#stage.hear?.(update.entries, fresh, update.head);

    this.#hasNewPace ||= before !== null && before.turn_seconds !== update.turn_seconds;
    this.#shown = update;
    withSeatNames(names, () => this.logAndChat.add(update, fresh));
    const moved = fresh || hasAMove(update);
    if (moved && !this.#replay) {
      const events = update.entries.flatMap((entry) => entry.events);
      const lively = !fresh && behind < MOST_BEHIND && events.length > 0;
      set(this.main, { "aria-busy": true });
      hideTip();
      if (lively) await this.#stage.animate?.(events, this.#frame(update));
      if (!this.#replay) this.#stage.show(this.#frame(update));
    }
    this.session.noteSeen(update);
    withSeatNames(names, () => this.#showAround(update));
    if (!before) this.#greet(update);
    if (update.result && !before?.result) withSeatNames(names, () => this.#showEnding(update));
    if (!update.result) this.#ending?.close();
    const leaving = behind === 0 && this.#passOn(update);
    set(this.main, { "aria-busy": leaving, "data-seq": update.seq });
  }

  /**
   * At a shared screen, no secret is drawn until the seat's holder has said that they are there.
   * @param {Update} update
   */
  async #guardSecrets({ seat, seats, has_secrets, entries, result }) {
    if (seat === null || !(has_secrets || entries.some(({ secret }) => secret))) return;
    this.#exposed = true;
    const atStake = !result || seats[seat].role === "referee";
    const inDoubt = this.session.isShared || this.#handover !== undefined;
    if (atStake && inDoubt && !this.#vouched) {
      await drawCurtain(this.main, seat);
      this.#vouched = true;
    }
  }

  /** @param {Update} update the first */
  #greet(update) {
    const justPassed = this.#handover && !this.#handover.notice;
    if (!justPassed && this.#isAwaitingFriends(update)) this.invites.open();
    const hasCompany = update.seats.some(
      ({ controller, role }, seat) =>
        controller === "human" && (role === "referee" || !this.session.held.includes(seat)),
    );
    if (update.seat !== null && hasCompany && !update.result)
      fill(this.#linkInvitation, linkInvitation());
  }

  async #openRules() {
    if (this.#hasNewPace) {
      const about = await get(`tables/${this.session.id}/reference`);
      useMessages(about);
      [this.about, this.#hasNewPace] = [about, false];
    }
    openRules(this.about.options, this.#stage?.rules?.(), this.about.pack);
  }

  /** @param {Update} update */
  #mount(update) {
    return this.mount(this.#root, {
      reference: this.about.reference,
      options: update.options,
      choices: (partial) => this.session.choices(partial),
      act: (action, seen) => this.session.act(action, seen),
      rehearse: () => this.session.post("rehearsal"),
      seatSlot: (seat) => this.seats.slot(seat),
      takeSeatPlate: (seat) => this.seats.take(seat),
      sideSlot: this.#side,
    });
  }

  /**
   * @param {Update} update
   * @returns {Frame}
   */
  #frame(update) {
    const { seq, view, scene, acting, result, seat } = update;
    const due = seat !== null && (acting.includes(seat) || update.may_intervene);
    return {
      seq,
      view,
      scene,
      acting,
      result,
      seat,
      mayAct: due && seq >= this.session.movedAt,
      replayed: false,
      shared: this.session.isShared,
    };
  }

  /** @param {Update} update */
  #showAround(update) {
    this.seats.show(update);
    this.invites.show(update);
    this.tools.show(update);
    this.pace.show(update);
    this.#hints.show(update);
    this.advice.show(update, this.#replay !== null);
    this.#ending?.dispatchEvent(new CustomEvent("update", { detail: update }));
    this.#replay?.callBack(this.#isDue(update));
    callAttention(this.#isDue(update), this.name);
  }

  /** @param {Update} update */
  #isDue({ acting, seats }) {
    return acting.some((seat) => this.session.held.includes(seat) && !seats[seat].stand_in);
  }

  /**
   * With several people at this screen, turn it to one who is to act. Returns whether it did.
   * @param {Update} update
   */
  #passOn(update) {
    const next = update.acting.find((seat) => this.session.held.includes(seat));
    if (next === undefined || update.seat === null || update.acting.includes(update.seat))
      return false;
    this.#turnTo(next);
    return true;
  }

  /**
   * The only way to another seat.
   * @param {number | null} seat
   * @param {string} [notice] why, if it is not just that seat's turn
   */
  async #turnTo(seat, notice) {
    this.#leaving = true;
    await this.session.standUp();
    if (this.#exposed || (notice && seat !== null)) return handOver({ notice });
    closeDialogs();
    this.logAndChat.clearDraft();
    if (notice) toast(notice);
    this.session.sitAs(seat);
    this.#leaving = false;
  }

  /** @param {Update} update */
  #isAwaitingFriends(update) {
    const { invites, join } = tokensOf(update.id);
    if (join && !update.seats.some((seat) => seat.role === "player")) return true;
    return (
      !update.result && Object.keys(invites).some((seat) => !update.seats[Number(seat)]?.claimed)
    );
  }

  /** @param {Update} update */
  #showEnding(update) {
    const summary = this.#stage?.summary?.(this.#frame(update));
    this.#ending = openEnding(this.session, update, summary, this.open);
  }

  #openReview() {
    return this.#shown && openReview(this.session, this.#shown, (seq) => this.#openReplay(seq));
  }

  /** @param {number} [seq] by default, the start of a finished match, or where a live one stands */
  async #openReplay(seq) {
    const [stage, shown] = [this.#stage, this.#shown];
    if (!stage || !shown || (this.#replay && seq === undefined)) return;
    this.#exposed = true; // the past may have had secrets, even if the present has none
    // The table stops following the match now, however long the replay's own frames take to come.
    if (!this.#replay) stage.show({ ...this.#frame(shown), mayAct: false, replayed: true });
    this.#replay ??= this.#newReplay(stage);
    this.#replay.callBack(this.#isDue(shown));
    fill(this.#replayBar, this.#replay.element);
    set(this.main, { "data-replaying": true });
    this.advice.show(shown, true);
    scrollTo(0, 0);
    await this.#replay.open(seq ?? (shown.result ? 0 : shown.seq));
  }

  /** @param {Stage} stage */
  #newReplay(stage) {
    return new Replay(this.session, stage, this.logAndChat, () => {
      this.#replay = null;
      fill(this.#replayBar);
      set(this.main, { "data-replaying": false });
      if (!this.#shown) return;
      nameSeatsWith(namerAt(this.#shown.seats));
      stage.show(this.#frame(this.#shown));
      this.advice.show(this.#shown, false);
      this.tools.replay.focus({ preventScroll: true });
    });
  }
}
