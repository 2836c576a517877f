/** After the match: who was ahead, where it turned, and how the dice fell. */

import { eventInWords } from "../generic/words.js";
import { fill, h, icon } from "../lib/dom.js";
import { hasText, seatName, t, withSeatNames } from "../lib/messages.js";
import { namerAt, namerThroughout } from "../lib/players.js";
import { button } from "../parts/button.js";
import { openDialog } from "../parts/dialog.js";
import { ICONS } from "./hints.js";
import { leadChart, shareText } from "./lead-chart.js";
import { luckPanel } from "./luck.js";

/** @import {GameEvent, Seat, Update} from "../lib/types.js" */
/** @import {Point, Side} from "./lead-chart.js" */

/**
 * @typedef {object} TurningPoint
 * @property {number} seq
 * @property {number} seat who moved
 * @property {number} side
 * @property {boolean} takes_lead
 * @property {boolean} ends
 * @property {number} before
 * @property {number} after
 * @property {GameEvent[]} highlights
 * @property {GameEvent[]} reply
 */

/**
 * @typedef {object} Review
 * @property {boolean} party
 * @property {{seat: number, faction: string | null}[]} seats
 * @property {Point[]} points
 * @property {TurningPoint[]} turning_points
 */

const FIRST_LINES = 2;
const LAST_LINES = 4;

/** The latest one fetched, as a viewer goes back and forth between it and the replay. */
const kept = { moment: "", review: /** @type {Review | null} */ (null) };

/** @param {() => unknown} open */
export function reviewButton(open) {
  return button([icon("chart", ICONS), t("review.title")], open);
}

/**
 * @param {import("./session.js").Session} session
 * @param {Update} update
 * @param {(seq: number) => unknown} replay opens the replay at an entry
 */
export async function openReview(session, update, replay) {
  const waiting = () => h("p.small", { role: "status" }, t("review.working"));
  const [story, luck] = [h("div.review-story", waiting()), h("div", waiting())];
  const dice = h(
    "section.review-luck",
    h("h3", t("review.luck")),
    luck,
    h(
      "details.small",
      h("summary", t("ending.dice")),
      h("p", t("ending.dice_about")),
      h("p", h("code", update.seed)),
      h("p", t("archive.verify_about"), " ", h("code", "kibitz verify")),
    ),
  );
  const dialog = openDialog(t("review.title"), h("div.review", story, dice), "wide");
  /** @param {number} seq */
  const watch = (seq) => {
    dialog.close();
    return replay(seq);
  };
  const moment = `${update.seat}/${update.seq}`;
  try {
    if (kept.moment !== moment)
      Object.assign(kept, { review: await session.get("review"), moment });
    fill(story, kept.review && tell(kept.review, update.seats, watch));
    fill(luck, luckPanel((await session.get("luck")).seats, update));
  } catch (error) {
    dialog.close();
    throw error;
  }
}

/**
 * @param {Review} review
 * @param {Seat[]} seats
 * @param {(seq: number) => unknown} watch
 */
function tell(review, seats, watch) {
  const { points, turning_points: turns } = review;
  const heading = h("h3", t("review.ahead"));
  if (points.length < 2) return [heading, h("p.small", t("review.no_chart"))];
  const sides = withSeatNames(namerThroughout(seats), () => sidesOf(review));
  // A party pulls against whatever the game master sets it.
  const charted = points.map(({ seq, shares }) => ({
    seq,
    shares: review.party ? [shares[0], 1 - shares[0]] : shares,
  }));
  return [
    heading,
    leadChart(sides, charted, turns, watch),
    h("p.small", t("review.about")),
    h("h3", t("review.turning_points")),
    turns.length === 0 && h("p.small", t("review.no_turning_points")),
    h(
      "ol.turning-points",
      turns.map((turn, at) =>
        withSeatNames(namerAt(seats, { seq: turn.seq }), () =>
          h("li", turningPoint(turn, at + 1, review, watch)),
        ),
      ),
    ),
  ];
}

/**
 * @param {Review} review
 * @returns {Side[]}
 */
function sidesOf({ party, seats }) {
  if (party) {
    return [
      { name: t("review.party"), seat: seats[0].seat },
      { name: t("review.opposition"), seat: null },
    ];
  }
  return seats.map(({ seat, faction }) => ({
    seat,
    name: seatName(seat),
    faction: hasText(`faction.${faction}`) ? t(`faction.${faction}`) : undefined,
  }));
}

/**
 * @param {TurningPoint} turn
 * @param {number} number
 * @param {Review} review
 * @param {(seq: number) => unknown} watch
 */
function turningPoint(turn, number, review, watch) {
  const { seq, side, before, after, highlights, reply } = turn;
  const name = sidesOf(review)[side].name;
  return h(
    "button.turning-point",
    { type: "button", onclick: () => watch(seq) },
    h("b.lead-mark", number),
    h(
      "span",
      h("b", t(`review.${headline(turn, review)}`, { name, seat: turn.seat })),
      inWords(highlights).map((line) => h("span", line)),
      reply.length > 0 && h("span", t("review.reply", { reply: inWords(reply).join(" ") })),
      h(
        "span.small",
        t("review.swing", { seq, name, before: shareText(before), after: shareText(after) }),
      ),
    ),
    icon("play"),
    h("span.unseen", t("table.replay")),
  );
}

/**
 * @param {TurningPoint} turn
 * @param {Review} review
 */
function headline({ seat, side, takes_lead, ends, before, after }, { party, seats }) {
  if (ends) return "decides";
  if (party) return after > before ? "party_gains" : "party_loses";
  if (after < before) return "loses";
  // Among more than two, a gain need not be at the mover's cost.
  const isGift = seats.length === 2 && seat === seats[1 - side].seat;
  if (isGift) return takes_lead ? "gives_lead" : "gives_ground";
  return takes_lead ? "takes_lead" : "gains";
}

/**
 * Of a long story, how it began and how it came out.
 * @param {GameEvent[]} events
 */
function inWords(events) {
  const lines = events.map(eventInWords);
  if (lines.length > FIRST_LINES + LAST_LINES + 1) {
    lines.splice(FIRST_LINES, lines.length - FIRST_LINES - LAST_LINES, "…");
  }
  return lines;
}
