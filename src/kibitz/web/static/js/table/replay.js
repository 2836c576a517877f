/** The match so far, entry by entry, under a slider. */

import { fill, h, icon, input, set } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { button, iconButton } from "../parts/button.js";

/** @import {Entry, Frame, Stage} from "../lib/types.js" */

const PAUSE_MS = 450;

export class Replay {
  /** @type {(Frame & Entry)[]} */
  #frames = [];
  #at = 0;
  /** Counts jumps, so that an animation that was overtaken does not draw its frame. */
  #moves = 0;
  #playing = false;
  #closed = false;
  #slider = input({ type: "range", min: 0, max: 0, value: 0, "aria-label": t("table.replay") });
  #place = h("span.replay-place");
  #toggle = iconButton("play", t("replay.play"), () => void this.#playOrPause());

  /**
   * @param {import("./session.js").Session} session
   * @param {Stage} stage
   * @param {import("./journal.js").Journal} journal
   * @param {() => void} onclose
   */
  constructor(session, stage, journal, onclose) {
    this.session = session;
    this.stage = stage;
    this.journal = journal;
    /** @param {number} to */
    const jump = (to) => {
      this.#setPlaying(false);
      this.#go(to);
    };
    const close = () => {
      this.#closed = true;
      this.#setPlaying(false);
      this.#moves++;
      journal.point(null);
      onclose();
    };
    this.#slider.addEventListener("input", () => jump(this.#slider.valueAsNumber));
    this.element = h(
      "div.panel.replay",
      { onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && close() },
      iconButton("back", t("replay.back"), () => jump(this.#at - 1)),
      this.#toggle,
      iconButton("next", t("replay.next"), () => jump(this.#at + 1)),
      this.#slider,
      this.#place,
      button(t("replay.close"), close),
    );
  }

  /** Fetch the frames a page at a time. The first ones can be looked at meanwhile. */
  async load() {
    const last = this.session.latest?.seq ?? 0;
    while (this.#frames.length <= last && !this.#closed) {
      const first = this.#frames.length;
      /** @type {(Frame & Entry)[]} */
      const page = await this.session.get(`replay?first=${first}&scene=${this.session.scene}`);
      this.#frames.push(
        ...page.map((frame) => ({ ...frame, seat: this.session.seat, mayAct: false })),
      );
      set(this.#slider, { max: this.#frames.length - 1 });
      // A match that is still on is looked at from where it stands, and a finished one from the start.
      await this.#go(this.session.latest?.result ? this.#at : this.#frames.length - 1);
      if (first === 0) this.#slider.focus();
    }
  }

  /** @param {number} to */
  async #go(to) {
    const frame = this.#frames[to];
    if (!frame || this.#closed) return;
    const [move, from] = [++this.#moves, this.#at];
    this.#at = to;
    this.#slider.value = String(to);
    fill(this.#place, `${to} / ${this.#frames.length - 1}`);
    this.journal.point(frame.seq);
    if (this.#playing && to === from + 1) await this.stage.animate?.(frame.events, frame);
    if (move === this.#moves) this.stage.show(frame);
  }

  async #playOrPause() {
    this.#setPlaying(!this.#playing);
    if (this.#playing && this.#at === this.#frames.length - 1) await this.#go(0);
    while (this.#playing && this.#at < this.#frames.length - 1) {
      await this.#go(this.#at + 1);
      const move = this.#moves;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (move !== this.#moves) return;
    }
    this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    const word = playing ? "pause" : "play";
    fill(this.#toggle, icon(word));
    set(this.#toggle, { "aria-label": t(`replay.${word}`), title: t(`replay.${word}`) });
  }
}
