/** The leaders and the viewer's own place, always in sight. Pressing it opens the whole table. */

import { h, icon, patch } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { verdictOf } from "./ending.js";
import { standingsTable } from "./standings.js";
import { banner } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Standings} from "./types.js" */

const LEADERS = 3;

export class StandingsBar {
  element = h("button.panel.race", { type: "button", hidden: true, onclick: () => this.#open() });
  #whole = h("div.whole-standings");
  /** @type {Position | undefined} */
  #now;

  /** @param {Position} now */
  show(now) {
    this.#now = now;
    const { standings } = now.scene;
    this.element.hidden = !standings;
    if (!standings) return;
    const title = h("b.title", icon("trophy"), h("span", t("standings.title")));
    patch(this.element, title, runners(now, standings), icon("next"));
    if (this.#whole.isConnected) this.#drawWhole();
  }

  #open() {
    this.#drawWhole();
    openDialog(t("standings.title"), this.#whole);
  }

  #drawWhole() {
    const now = this.#now;
    if (!now?.scene.standings) return;
    const verdict = now.frame.result && verdictOf(now);
    patch(
      this.#whole,
      verdict ? h("p", h("b", verdict.title), h("br"), verdict.reason) : h("p", t("ui.aim")),
      standingsTable(now, now.scene.standings),
      !verdict && h("p.small", t("standings.about")),
    );
  }
}

/**
 * The first few, the last of whom gives way to the viewer. A narrow screen drops the `data-extra`.
 * @param {Position} now
 * @param {Standings} standings
 */
function runners(now, { criteria, rows }) {
  const ours = rows.find(({ state }) => state === now.own?.state);
  const shown = rows.slice(0, LEADERS);
  if (ours && !shown.includes(ours)) shown[LEADERS - 1] = ours;
  const second = ours && ours !== rows[0] ? ours : rows[1];
  return shown.map((row) => {
    const scores = Object.fromEntries(criteria.map((name, at) => [name, row.scores[at]]));
    return h(
      "span.runner",
      { "data-own": row === ours, "data-extra": row !== rows[0] && row !== second },
      h("b.place", row.place),
      banner(now, row.state),
      h("small", t(`standings.brief_${criteria[0]}`, { ...scores, count: scores.territories })),
    );
  });
}
