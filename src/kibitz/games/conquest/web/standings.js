/** The table of states, in the order in which the match would rank them. */

import { h, icon } from "/static/js/lib/dom.js";
import { decimal, seatName, t } from "/static/js/lib/messages.js";
import { banner } from "./widgets.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Position} from "./position.js" */
/** @import {Standings} from "./types.js" */

/**
 * @param {Position} now
 * @param {Standings} standings
 * @param {number} [most] how many of the leaders to show. The players' states are always shown
 */
export function standingsTable(now, { criteria, decisive, rows, fallen }, most = rows.length) {
  const { victors } = now.view;
  const decided = victors.length > 0 && decisive;
  const standing = rows.map(({ state, place, scores }, rank) => {
    if (rank >= most && !victors.includes(state) && now.founderOf(state) === null) return null;
    const contends = rank < 2 || (decided !== criteria[0] && scores[0] === rows[0].scores[0]);
    const cells = criteria.map((criterion, at) =>
      h("td", h(contends && criterion === decided ? "mark" : "span", decimal(scores[at]))),
    );
    const trophy = h("span", { role: "img", "aria-label": place }, icon("trophy"));
    return row(now, state, victors.includes(state) ? trophy : place, cells);
  });
  const gone = Object.entries(fallen)
    .toSorted(([, one], [, other]) => other - one)
    .map(([state, round]) =>
      row(now, state, "–", h("td.small", { colspan: 2 }, t("standings.fell", { round }))),
    );
  const heads = criteria.map((name) => h("th", { scope: "col" }, t(`criterion.${name}`)));
  return h(
    "table.standings",
    h("caption", t(`standings.by_${criteria[0]}`)),
    h("thead", h("tr", h("td", { colspan: 2 }), heads)),
    h("tbody", standing, gone),
  );
}

/**
 * @param {Position} now
 * @param {string} state
 * @param {Child} place
 * @param {Child} cells
 */
function row(now, state, place, cells) {
  const seat = now.founderOf(state);
  const quit = seat !== null && now.view.quitters.includes(seat);
  const player = seat !== null && (quit ? t("standings.resigned", { seat }) : seatName(seat));
  return h(
    "tr",
    { "data-key": state, "data-won": now.view.victors.includes(state) },
    { "aria-current": state === now.flag },
    h("td", place),
    h("th", { scope: "row" }, banner(now, state), player && h("small", player)),
    cells,
  );
}
