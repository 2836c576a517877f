/** A game's first-time hints: a card at a time, beside the table and never over it. */

import { fill, h, icon } from "../lib/dom.js";
import { hasText, t } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { button, iconButton } from "../parts/button.js";

/** @import {Update} from "../lib/types.js" */

export const ICONS = "/static/learning.svg";

export class Hints {
  /** The keys of this viewer's hints. @type {string[]} */
  #keys = [];
  #memory = "";
  #at = 0;
  #text = h("div.coach-text", { "aria-live": "polite" });
  #place = h("span.small");
  #next = button(null, () => this.#turnTo(this.#at + 1), { look: "quiet" });
  element = h(
    "section.coach.first-hints",
    { hidden: true, "aria-label": t("hints.button") },
    icon("help", ICONS),
    this.#text,
    iconButton("close", t("hints.close"), () => this.#close()),
    h("footer", this.#place, this.#next),
  );
  button = button(icon("help", ICONS), () => this.#showAgain(), {
    look: "square",
    title: t("hints.button"),
    "aria-label": t("hints.button"),
  });

  /** For the top of a phone's screen, where the hints are under the table and may be out of sight. */
  shortcut = button(icon("help", ICONS), () => this.#goToHints(), {
    look: "square.hints-shortcut",
    "aria-label": t("hints.go_to"),
  });

  /** @param {Update} update */
  show(update) {
    const role = update.seats[update.seat ?? -1]?.role;
    const prefix = role === "referee" && hasText("hint.gm.1") ? "hint.gm" : "hint";
    this.#keys = numbered(prefix);
    if (role === "player" && update.advice) this.#keys.push("hints.suggest");
    this.button.hidden = !role || Boolean(update.result) || this.#keys.length === 0;
    if (this.button.hidden) {
      if (update.result && !this.element.hidden) this.#close();
      this.element.hidden = true;
      return;
    }
    const memory = `${prefix}.${update.game}`;
    if (memory === this.#memory) return;
    this.#memory = memory;
    this.element.hidden = true;
    if (!recall(memory, false)) this.#turnTo(0);
  }

  /** @param {number} at */
  #turnTo(at) {
    const key = this.#keys[at];
    if (!key) return this.#close();
    this.#at = at;
    this.element.hidden = false;
    fill(this.#text, hasText(`${key}.title`) && h("b", t(`${key}.title`)), h("p", t(key)));
    fill(this.#place, t("hints.place", { number: at + 1, total: this.#keys.length }));
    fill(this.#next, t(at + 1 < this.#keys.length ? "hints.next" : "hints.done"));
  }

  #showAgain() {
    this.#turnTo(0);
    this.#goToHints();
  }

  #goToHints() {
    this.#next.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  #close() {
    remember(this.#memory, true);
    if (this.element.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    this.element.hidden = true;
  }
}

/** @param {string} prefix */
function numbered(prefix) {
  const keys = [];
  while (hasText(`${prefix}.${keys.length + 1}`)) keys.push(`${prefix}.${keys.length + 1}`);
  return keys;
}
