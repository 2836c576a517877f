/** The digest of what the other states did: what concerns the viewer, and the rest on demand. */

import { h } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { assaults } from "./dice-tray.js";
import { requests } from "./diplomacy-panel.js";
import { since, sinceLastTurn } from "./event-log.js";
import { replies, replyCard } from "./replies.js";
import { territoryChart } from "./territory-chart.js";
import { absence } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Commands, GameEvent} from "./types.js" */

/** Said by other events too, or of no interest afterwards. */
const UNSAID = [
  "picked",
  "rolled",
  "turn_began",
  "turn_ended",
  "round_began",
  "occupied",
  "requested",
  "resigned",
];
const HEADLINES = ["conquered", "annihilated", "allied", "alliance_ended", "pact_signed"];

/**
 * What happened between the viewer's last turn and this one. A spectator is told of this round,
 * and so is a player who has resigned, or who has fallen, along with their fall.
 * @param {Position} now
 */
function digest(now) {
  const flag = now.resigned ? null : now.flag;
  const round = since(now.events, ({ key }) => key === "round_began");
  const events = flag ? sinceLastTurn(now) : round;
  const until = events.findIndex(({ key, args }) => key === "turn_began" && args.state === flag);
  const all = events.slice(0, until < 0 ? undefined : until);
  const answers = replies(now);
  const onCards = answers.flatMap((each) => each.events);
  const told = (/** @type {GameEvent} */ event) =>
    !UNSAID.includes(event.key) && !onCards.includes(event);
  const ours = (/** @type {GameEvent} */ { args }) =>
    flag !== null && (args.state === flag || args.other === flag);
  return {
    answers,
    resignations: events.filter(
      ({ key, args }) => key === "resigned" && args.seat !== now.frame.seat,
    ),
    ours: all.filter(told).filter(ours),
    others: (now.fallen ? round : all).filter(told).filter((event) => !ours(event)),
    suffered: assaults(all).filter(({ total }) => total.other === flag),
  };
}

/** Whether anything concerns the viewer. @param {Position} now */
export function hasNews(now) {
  const { answers, resignations, ours } = digest(now);
  return [answers, resignations, ours, now.inbox()].some((each) => each.length > 0);
}

/** The attacks that the viewer suffered. @param {Position} now */
export function suffered(now) {
  return digest(now).suffered;
}

/**
 * @param {Position} now
 * @param {Commands} commands
 */
export function newsPanel(now, commands) {
  const { answers, resignations, ours, others } = digest(now);
  /** @type {(key: string, events: GameEvent[]) => HTMLElement | false} */
  const folded = (key, events) =>
    events.length > 0 &&
    h(
      "details",
      { "data-key": key },
      h("summary", t(key, { count: events.length })),
      list(now, commands, events),
    );
  const out = absence(now);
  return [
    h("header", h("h2", t(now.flag && !now.resigned ? "ui.dispatches" : "ui.this_round"))),
    out && !now.frame.result && h("p.hint", `${out}. ${t("ui.war_goes_on")}`),
    resignations.map(({ args }) => h("p.hint", t("ui.resigned", args))),
    requests(now, commands),
    answers.map(replyCard),
    ours.length > 0 && list(now, commands, ours),
    now.own && !hasNews(now) && h("p.small", t("ui.quiet")),
    folded(
      "ui.headlines",
      others.filter(({ key }) => HEADLINES.includes(key)),
    ),
    folded(
      "ui.everything_else",
      others.filter(({ key }) => !HEADLINES.includes(key)),
    ),
    now.view.chronicle.length > 2 && territoryChart(now),
  ];
}

/**
 * @param {Position} now
 * @param {Commands} commands
 * @param {GameEvent[]} events
 */
function list(now, commands, events) {
  const lines = events.map(({ key, args }) => {
    const words = t(`event.${key}`, args);
    const look = { type: "button", onclick: () => commands.select(args.territory) };
    const colours = args.state ? now.colours(args.state) : {};
    return h("li", colours, args.territory ? h("button", look, words) : words);
  });
  return h("ul.digest", lines);
}
