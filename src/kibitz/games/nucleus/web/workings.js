/** The latest hits, each with its arithmetic. */

import { h } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { nameOf } from "./wording.js";

/** @import {Entry} from "/static/js/lib/types.js" */

const MOST_SHOWN = 4;
const TOLD = ["fight_began", "hit", "hit_unseen"];

export class Workings {
  /** The entries of the log, with only the events that matter here. @type {Map<number, Entry>} */
  #entries = new Map();
  #head = 0;

  /**
   * @param {Entry[]} entries
   * @param {boolean} fresh
   * @param {number} head
   */
  hear(entries, fresh, head) {
    if (fresh) this.#entries.clear();
    for (const entry of entries) {
      const events = entry.events.filter(({ key }) => TOLD.includes(key));
      this.#entries.set(entry.seq, { ...entry, events });
    }
    this.#head = head;
  }

  /**
   * Those of this fight that had not been undone by then, the latest first.
   * @param {number} seq of the frame that is shown
   */
  draw(seq) {
    const hits = [];
    for (const { key, args } of this.#eventsBackFrom(seq)) {
      if (key === "fight_began" || hits.length === MOST_SHOWN) break;
      hits.push(working(args));
    }
    return hits;
  }

  /** @param {number} seq */
  *#eventsBackFrom(seq) {
    // An undo's own entry does not say what it went back to, but the next one's parent does.
    const next = this.#entries.get(seq + 1);
    let entry = this.#entries.get(next?.parent ?? (this.#entries.has(seq) ? this.#head : -1));
    while (entry && entry.seq > 0) {
      yield* entry.events.toReversed();
      entry = this.#entries.get(entry.parent);
    }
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
