/** How the match ended: who won, what decided it, and what became of the viewer. */

import { h } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { standingsTable } from "./standings.js";
import { territoryChart } from "./territory-chart.js";
import { listed } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Standings} from "./types.js" */

const LEADERS = 4;

/** What the ending's dialog shows. @param {Position} now */
export function endingSummary(now) {
  const { standings } = now.scene;
  const { title, reason } = verdictOf(now);
  const fate = now.view.victors.length > 0 && fateOf(now);
  return h(
    "div.outcome",
    { "data-title": title, "data-reason": reason },
    fate && h("p.fate", fate),
    standings && [
      standingsTable(now, standings, LEADERS),
      h("details", h("summary", t("ui.rise_and_fall")), territoryChart(now)),
    ],
  );
}

/** Who won a finished match, and why. @param {Position} now */
export function verdictOf(now) {
  const { standings } = now.scene;
  const { victors } = now.view;
  if (!standings || victors.length === 0) {
    const title = t(now.resigned ? "ui.you_resigned" : "ending.defeat.title");
    return { title, reason: [fateOf(now), t("outcome.no_player")].filter(Boolean).join(" ") };
  }
  const ours = victors.some((flag) => flag === now.own?.state) && !now.frame.shared;
  const names = listed(victors.map((flag) => nameOf(now, flag)));
  const shared = victors.length > 1;
  const title = ours
    ? t(shared ? "outcome.you_share" : "ending.you_win")
    : t("outcome.victory", { names });
  return { title, reason: reasonOf(now, standings) };
}

/**
 * @param {Position} now
 * @param {string} flag
 */
function nameOf(now, flag) {
  const seat = now.seatOf(flag);
  return seat === null ? t(`state.${flag}`) : seatName(seat);
}

/**
 * The kind of ending, and then each criterion up to the one that decided.
 * @param {Position} now
 * @param {Standings} standings
 */
function reasonOf(now, { criteria, decisive, rows }) {
  const ending = now.frame.result?.ending;
  const [first, second] = rows;
  const opening = t(`outcome.${ending}`, { state: first.state, round: now.view.round });
  if (!second) return opening;
  const at = decisive ? criteria.indexOf(decisive) : criteria.length;
  const tied = rows.filter(({ scores }) =>
    scores.slice(0, at).every((score, each) => score === first.scores[each]),
  );
  const pair = [first, second].map(({ state }) => t(`state.${state}`));
  const how = t(`outcome.${ending}.${decisive ?? "tie"}`, {
    names: tied.length > 2 ? t("outcome.states", { count: tied.length }) : listed(pair),
    state: first.state,
    other: second.state,
    tie: first.scores[0],
    best: first.scores[at],
    next: second.scores[at],
  });
  return `${opening} ${how}`;
}

/** What became of the viewer, unless they won. @param {Position} now */
function fateOf(now) {
  const { flag: state, scene } = now;
  if (!state || !scene.standings || (now.frame.shared && now.view.victors.length > 0)) return null;
  if (now.resigned && !now.fallen) return t("outcome.resigned", { state });
  const { rows, fallen } = scene.standings;
  if (now.fallen) {
    const blow = now.events.find(({ key, args }) => key === "annihilated" && args.other === state);
    const terms = { round: fallen[state], other: blow?.args.state };
    return t(blow ? "outcome.fell_to" : "outcome.fell", terms);
  }
  const place = rows.find((row) => row.state === state)?.place;
  return now.view.victors.includes(state)
    ? null
    : t("outcome.place", { place, count: rows.length });
}
