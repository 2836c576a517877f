/** Building an action one answer at a time. No DOM, and no rules. */

import { after } from "../lib/choices.js";

/** @import {Action, Choice, Table} from "../lib/types.js" */
/** @typedef {{action: Action, choice: Choice}} Step */

export class Picker {
  /** @type {Step[]} each point at which the player had something to decide */
  #steps = [];
  #round = 0;

  /**
   * @param {Table} table
   * @param {() => void} onchange
   */
  constructor(table, onchange) {
    this.table = table;
    this.onchange = onchange;
  }

  /** The action so far and its next question; none while there is nothing to answer. */
  get step() {
    return this.#steps.at(-1);
  }

  get canGoBack() {
    return this.#steps.length > 1;
  }

  /** @param {boolean} mayAct */
  async restart(mayAct) {
    const round = ++this.#round;
    this.#steps = [];
    this.onchange();
    const choice = mayAct && (await this.table.choices());
    if (choice && round === this.#round) await this.#arrive({}, choice, false);
  }

  /** @param {...unknown} answers to the present question, and to those after it */
  async answer(...answers) {
    if (!this.step) return;
    const round = ++this.#round;
    let { action, choice } = this.step;
    for (const answer of answers) {
      action = { ...action, [choice.field]: answer };
      const next = after(choice, answer) ?? (await this.table.choices(action));
      if (!next || round !== this.#round) return;
      choice = next;
    }
    await this.#arrive(action, choice, true);
  }

  back() {
    this.#steps.pop();
    this.onchange();
  }

  /** @param {Action} action */
  async commit(action) {
    this.#steps = [];
    this.onchange();
    if (!(await this.table.act(action))) await this.restart(true);
  }

  /**
   * Forced answers are given for the player, but an action never goes without a click, nor
   * before its odds have been seen.
   * @param {Action} action
   * @param {Choice} choice
   * @param {boolean} clicked
   * @returns {Promise<void>}
   */
  async #arrive(action, choice, clicked) {
    if (choice.odds?.length === 0 && clicked) return this.commit(action);
    const forced = choice.kind === "one" && choice.options.length === 1 && choice.next?.[0];
    if (forced && (clicked || !forced.odds)) {
      return this.#arrive({ ...action, [choice.field]: choice.options[0] }, forced, clicked);
    }
    this.#steps.push({ action, choice });
    this.onchange();
  }
}
