/** What became of the viewer's offers and pleas for aid, and why. */

import { h, icon } from "/static/js/lib/dom.js";
import { percent, t } from "/static/js/lib/messages.js";
import { sinceLastTurn } from "./event-log.js";

/** @import {Position} from "./position.js" */
/** @import {GameEvent} from "./types.js" */

/**
 * @typedef {object} Reply
 * @property {string} state the one that was asked
 * @property {string} kind
 * @property {"yes" | "no" | "awaited"} answer
 * @property {string} detail what came of a yes, or the reason for a no
 * @property {GameEvent[]} events those that it tells of
 */

const SYMBOLS = { yes: "check", no: "close", awaited: "history" };

/**
 * The answers that the viewer has had since they last ended a turn.
 * @param {Position} now
 * @returns {Reply[]}
 */
export function replies(now) {
  const events = now.own ? sinceLastTurn(now) : [];
  return events.flatMap((event, at) => {
    const { state, other, kind, answer, accepted } = event.args;
    if (event.key !== "answered" || other !== now.flag) return [];
    const next = events[at + 1];
    const detail = accepted ? t(`event.${next.key}`, next.args) : whyRefused(now, event);
    return [{ state, kind, answer, detail, events: accepted ? [event, next] : [event] }];
  });
}

/**
 * The viewer's requests that a player has yet to answer.
 * @param {Position} now
 * @returns {Reply[]}
 */
export function awaited(now) {
  const sent = now.view.requests.filter(({ sender }) => sender === now.own?.state);
  const waiting = { detail: t("ui.seat_answers"), events: [] };
  return sent.map(({ receiver, kind }) => ({
    state: receiver,
    kind,
    answer: "awaited",
    ...waiting,
  }));
}

/**
 * @param {Position} now
 * @param {GameEvent} refusal
 */
function whyRefused(now, refusal) {
  const { state, other, kind } = refusal.args;
  const earlier = now.events.slice(0, now.events.indexOf(refusal));
  const asking = earlier.findLast(
    ({ key, args }) =>
      (key === "requested" && args.state === other && args.other === state) ||
      (key === "answered" && args.state === state && args.other === other),
  );
  const chance = now.own?.relations[state]?.chances[kind];
  const rolled = typeof chance === "number" && asking?.key !== "requested";
  const silent = now.events.some(({ key, seq }) => key === "turn_ended" && seq === refusal.seq);
  const round = now.realm?.aid_from[state] ?? 0;
  return [
    rolled
      ? t("reply.rolled", { chance: percent(chance / 100) })
      : t(silent ? "reply.silent" : "reply.chosen"),
    rolled && kind !== "aid" && t(now.relation(state) === "war" ? "reply.at_war" : "reply.better"),
    kind === "aid" && round > now.view.round && t("reply.ask_again", { round }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Reply} reply */
export function replyCard({ state, kind, answer, detail }) {
  return h(
    "div.reply",
    { role: "status", "data-from": state, "data-answer": answer, "data-key": `${kind} ${state}` },
    icon(SYMBOLS[answer]),
    h("b", t(`reply.${answer}`, { state, kind })),
    h("p", detail),
  );
}
