/** The latest hits, each with its arithmetic. */

import { h } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { nameOf } from "./wording.js";

/** @import {Entry} from "/static/js/lib/types.js" */

const MOST_SHOWN = 4;
const MOST_KEPT = 40;

export class Workings {
  /** @type {{seq: number, args: Record<string, any>}[]} */
  #hits = [];

  /**
   * After an undo they are all dropped: the log still has them, and says which stand.
   * @param {Entry[]} entries
   * @param {boolean} fresh
   */
  hear(entries, fresh) {
    if (fresh) this.#hits = [];
    for (const { seq, kind, events } of entries) {
      if (kind === "undo") this.#hits = [];
      for (const { key, args } of events) {
        if (key === "fight_began") this.#hits = [];
        if (key === "hit" || key === "hit_unseen") this.#hits.push({ seq, args });
      }
    }
    this.#hits = this.#hits.slice(-MOST_KEPT);
  }

  /** @param {number} seq of the frame that is shown */
  draw(seq) {
    const past = this.#hits.filter((hit) => hit.seq <= seq);
    return past
      .slice(-MOST_SHOWN)
      .reverse()
      .map(({ args }) => working(args));
  }
}

/** @param {Record<string, any>} hit */
function working({ name, damage, steps }) {
  return h(
    "article.working",
    { "data-harmless": damage === 0 },
    h("h3", h("span", nameOf({ name })), h("b", damage ? `−${damage}` : "0")),
    steps ? stepList(steps) : h("p", t("nucleus.stats_hidden")),
  );
}

/** @param {[string, number, string][]} steps each rule with its number, and the damage so far */
export function stepList(steps) {
  return h(
    "ol",
    steps.map(([rule, number, total]) =>
      h("li", h("span", t(`nucleus.step.${rule}`, { number })), h("b", decimal(Number(total)))),
    ),
  );
}
