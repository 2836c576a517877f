/** "Suggest a move": a bot's move for this seat, with what speaks for it. */

import { fraction } from "../lib/choices.js";
import { fill, h, icon, set } from "../lib/dom.js";
import { decimal, hasText, labelOf, partly, percent, t } from "../lib/messages.js";
import { bringIntoSight } from "../lib/suggested.js";
import { button, iconButton } from "../parts/button.js";
import { hideTip } from "../parts/tip.js";
import { toast } from "../parts/toast.js";
import { ICONS } from "./hints.js";
import { shareText } from "./lead-chart.js";

/** @import {Action, GameEvent, Odds, Update} from "../lib/types.js" */

/**
 * @typedef {object} Suggestion
 * @property {number} seq
 * @property {Action} action
 * @property {GameEvent[]} events
 * @property {GameEvent | null} unsettled
 * @property {Odds[]} odds
 * @property {{before: number | null, after: number, chips?: number} | null} prospects
 */

const MOST_LINES = 3;
/** With the word or two that lead up to it, if they follow a comma. */
const FROM_AN_UNKNOWN = /(, (\p{L}+ ){1,2}|[\s,:(，：（]*)\{\w+(:[\w.]+)?\}.*/su;

export class Advice {
  /** The seat and the entry that can be advised on, or nothing. */
  #moment = "";
  #text = h("div.coach-text", { role: "status" });
  #footer = h("footer");
  element = h(
    "section.coach.advice",
    {
      hidden: true,
      "aria-label": t("advice.title"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && this.close(),
    },
    icon("bulb", ICONS),
    this.#text,
    iconButton("close", t("advice.close"), () => this.close()),
    this.#footer,
  );
  button = button([icon("bulb", ICONS), t("advice.button")], () => this.#ask(), {
    look: "advice-button",
  });

  /**
   * @param {import("./session.js").Session} session
   * @param {(action: Action) => unknown} point shows the move on the game's own table
   */
  constructor(session, point) {
    this.session = session;
    this.point = point;
  }

  /**
   * @param {Update} update
   * @param {boolean} replaying
   */
  show({ advice, seat, acting, result }, replaying) {
    const due = seat !== null && acting.includes(seat) && !replaying;
    const moment = due ? `${seat}/${this.session.movedAt}` : "";
    if (moment !== this.#moment) this.close();
    this.#moment = moment;
    set(this.button, {
      hidden: !advice || seat === null || Boolean(result),
      "aria-disabled": !due,
    });
  }

  close() {
    if (this.element.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    if (!this.element.hidden) hideTip(); // on a phone, the table moves up from under it
    this.element.hidden = true;
  }

  async #ask() {
    const moment = this.#moment;
    if (!moment) return toast(t("advice.wait"));
    this.element.hidden = false;
    fill(this.#footer);
    fill(this.#text, h("p", t("advice.thinking")), h("span.thinking", h("i"), h("i"), h("i")));
    /** @type {Suggestion} */
    const suggestion = await this.session.get("suggestion").catch((error) => {
      this.close();
      throw error;
    });
    if (moment !== this.#moment || suggestion.seq < this.session.movedAt) this.close();
    if (!this.element.hidden) await this.#offer(suggestion);
  }

  /** @param {Suggestion} suggestion */
  async #offer({ action, events, unsettled, odds, prospects }) {
    const shown = events.slice(0, MOST_LINES);
    if (unsettled) shown.push({ ...unsettled, args: partly(unsettled.args) });
    const lines = shown.flatMap(told);
    const fromLog = !shown.some(({ key }) => hasText(`advice.event.${key}`));
    const title = (unsettled || lines.length === 0) && named(action, lines.length === 0);
    fill(
      this.#text,
      h("b", title || t("advice.title")),
      lines.length > 0 && [
        fromLog && h("span.small", t("advice.would_read")),
        h(
          "blockquote",
          lines.map((line) => h("p", line)),
        ),
      ],
      h("div.advice-odds", withoutEchoes(odds).flatMap(oddsRows)),
      prospects && h("p.small", outlook(prospects)),
    );
    const play = button(t("advice.play"), () => this.session.act(action), {
      look: "primary",
      icon: "play",
    });
    fill(this.#footer, play);
    const asking = document.activeElement === this.button;
    await this.point(action);
    if (asking) play.focus({ preventScroll: true });
    bringIntoSight(this.element);
  }
}

/**
 * The answers that the game has a word for, or all of them.
 * @param {Action} action
 * @param {boolean} all
 */
function named(action, all) {
  return Object.entries(action)
    .flatMap(([field, answer]) => [answer].flat().map((value) => ({ field, value })))
    .filter(({ field, value }) => all || hasText(`${field}.${value}`))
    .map(({ field, value }) => labelOf(field, value))
    .join(" · ");
}

/**
 * The game's `advice.event.KEY`, or else the log's line, broken off at the first unknown.
 * @param {GameEvent} event
 */
function told({ key, args }) {
  const message = [`advice.event.${key}`, `event.${key}`].find(hasText);
  return message ? [t(message, args).replace(FROM_AN_UNKNOWN, "…")] : [];
}

/**
 * Two outcomes that only repeat a yes or no of the same event are left out.
 * @param {Odds[]} odds
 */
function withoutEchoes(odds) {
  /** @param {Odds} each */
  const isYesOrNo = ({ chances }) => chances.every(([outcome]) => typeof outcome === "boolean");
  /** @param {Odds} each */
  const shape = ({ event, chances }) => [event, ...chances.map(([, share]) => share).sort()].join();
  const asked = odds.filter(isYesOrNo).map(shape);
  /** @param {Odds} each */
  const isNamed = ({ chances }) => chances.every(([outcome]) => typeof outcome === "string");
  return odds.filter((each) => !(isNamed(each) && asked.includes(shape(each))));
}

/** @param {Odds} odds */
function oddsRows({ argument, exact, chances }) {
  const title = t(`odds.${argument}`);
  const outcomes = chances
    .filter(([outcome]) => outcome !== null)
    .map(([outcome, share]) => ({ outcome, share: fraction(share) }));
  /**
   * @param {string} label
   * @param {string} figure
   * @param {number} [share]
   */
  const row = (label, figure, share) =>
    h(
      "div",
      { "--share": share ?? 0 },
      h("span", label),
      h("b", figure),
      !exact && h("em", t("site.estimate")),
    );
  if (outcomes.length === 0) return [];
  if (outcomes.every(({ outcome }) => typeof outcome === "boolean")) {
    const share = outcomes.find(({ outcome }) => outcome)?.share;
    return share ? [row(title, percent(share), share)] : [];
  }
  if (outcomes.every(({ outcome }) => typeof outcome === "number")) {
    const values = outcomes.map(({ outcome }) => outcome);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const mean = outcomes.reduce((sum, { outcome, share }) => sum + outcome * share, 0);
    const range = t("advice.range", { low, high, mean: decimal(mean, 1) });
    return [row(title, low === high ? decimal(low) : range)];
  }
  const readable = outcomes.every(
    ({ outcome }) => hasText(`${argument}.${outcome}`) || /^[\p{L}_ ]+$/u.test(outcome),
  );
  if (!readable) return [];
  const rows = outcomes
    .sort((one, other) => other.share - one.share)
    .map(({ outcome, share }) => row(labelOf(argument, outcome), percent(share), share));
  return hasText(`odds.${argument}`) ? [h("span.small", title), ...rows] : rows;
}

/** @param {{before: number | null, after: number, chips?: number}} prospects */
function outlook({ before, after, chips }) {
  if (chips !== undefined) return t("advice.played_for_chips", { chips });
  if (before === null) return t("advice.played_out", { after: percent(after) });
  const args = { before: shareText(before), after: shareText(after) };
  return t(args.before === args.after ? "advice.steady" : "advice.change", args);
}
