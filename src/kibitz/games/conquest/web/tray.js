/** The dice tray over the map, where each roll is thrown and paired. */

import { fill, h, set } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { beat } from "/static/js/lib/motion.js";
import { die, roll } from "/static/js/parts/dice.js";
import { banner } from "./bits.js";

/** @import {Situation} from "./situation.js" */
/** @import {GameEvent} from "./types.js" */

/** Of a long assault, only the first rolls tumble; the rest go by briskly. */
const TUMBLED = 2;

export class Tray {
  element = h("div.tray", { hidden: true, onclick: () => this.clear() });

  clear() {
    this.element.hidden = true;
  }

  /**
   * Play out one assault. Its last roll stays on show, and a click skips to the end.
   * @param {Situation} now
   * @param {GameEvent[]} events
   */
  async play(now, events) {
    const rolls = events.filter(({ key }) => key === "rolled");
    this.element.hidden = false;
    for (const [number, { args }] of rolls.entries()) {
      if (this.element.hidden) return;
      const caption = t("ui.roll_of", { number: number + 1, territory: args.territory });
      await this.#throw(now, args, caption, number < TUMBLED);
    }
    const total = events.find(({ key }) => key === "attacked")?.args;
    if (total) this.element.append(h("p", t(total.captured ? "ui.taken" : "ui.held", total)));
  }

  /**
   * @param {Situation} now
   * @param {Record<string, any>} rolled
   * @param {string} caption
   * @param {boolean} tumble
   */
  async #throw(now, rolled, caption, tumble) {
    /** @type {[number, number][][]} */
    const pools = [rolled.attack, rolled.defence];
    const rows = pools.map((pool) => pool.map(([face, sides]) => die(face, sides)));
    const left = [rolled.attackers, rolled.defenders].map((troops) => h("b", decimal(troops)));
    const bonus = rolled.bonus > 0 && h("b.bonus", `+${rolled.bonus}`);
    const sides = [rolled.state, rolled.other].map((flag, at) =>
      h("div.throw", h("div", banner(now, flag), left[at]), rows[at], at === 1 && bonus),
    );
    fill(this.element, h("p.small", caption), sides);
    if (tumble) {
      for (const each of left) set(each, { "data-waiting": true });
      for (const [at, pool] of pools.entries()) {
        await Promise.all(pool.map(([face, sides], rank) => roll(rows[at][rank], face, sides)));
      }
    }
    for (const [at, row] of rows.entries()) {
      set(left[at], { "data-waiting": false });
      for (const [rank, thrown] of row.entries()) {
        const won = rolled.won[rank] === (at === 0) ? "won" : "lost";
        set(thrown, { "data-pair": rank < rolled.won.length ? won : "spare" });
      }
    }
    await beat(tumble ? 600 : 260);
  }
}
