/** The action that the player is putting together. No DOM, and no rules. */

import { after } from "/static/js/lib/choices.js";

/** @import {Action, Choice} from "/static/js/lib/types.js" */
/** @import {Table} from "./types.js" */

export class Draft {
  /** The first question, while the viewer may act. @type {Choice | null} */
  root = null;
  /** The next question; with `odds`, the action only waits to be confirmed. @type {Choice | null} */
  choice = null;
  /** @type {Action} */
  action = {};
  /** The place in the hand of the card that is lifted, to play or only to preview. */
  lifted = -1;
  /** Places in the hand, ticked for a question that takes several cards. @type {number[]} */
  ticked = [];
  /** The place of a card that an earlier answer has taken. */
  spent = -1;
  #round = 0;

  /**
   * @param {Table} table
   * @param {() => void} onchange
   */
  constructor(table, onchange) {
    this.table = table;
    this.onchange = onchange;
  }

  get whole() {
    return Boolean(this.choice?.odds);
  }

  /** @param {boolean} mayAct */
  async restart(mayAct) {
    this.root = null;
    this.cancel();
    if (!mayAct) return;
    const root = await this.table.choices();
    if (!root) return;
    this.root = root;
    const [only, ...others] = root.options;
    if (only === "subject" && others.length === 0) await this.begin(-1, only);
    else this.cancel();
  }

  cancel() {
    this.#round++;
    Object.assign(this, { choice: this.root, action: {}, lifted: -1, ticked: [], spent: -1 });
    this.onchange();
  }

  /**
   * Start afresh with these answers, as far as they are on offer.
   * @param {number} lifted
   * @param {...unknown} answers
   */
  async begin(lifted, ...answers) {
    Object.assign(this, { choice: this.root, action: {}, lifted, ticked: [], spent: -1 });
    for (const answer of answers) {
      if (!this.choice?.options.includes(answer)) {
        Object.assign(this, { choice: this.root, action: {} });
        break;
      }
      if (!(await this.#advance(answer))) return;
    }
    this.onchange();
  }

  /**
   * Answer the question, and send the action if that makes it whole.
   * @param {unknown} answer
   */
  async answer(answer) {
    if (!(await this.#advance(answer))) return;
    this.ticked = [];
    if (this.whole) await this.send();
    else this.onchange();
  }

  /**
   * Put a whole action together, short of the click that would send it.
   * @param {Action} action
   * @param {string[]} hand
   */
  async propose(action, hand) {
    /** @type {number[]} */
    const taken = [];
    /** @param {string} card */
    const place = (card) => {
      taken.push(hand.findIndex((each, at) => each === card && !taken.includes(at)));
      return taken[taken.length - 1];
    };
    await this.begin(place(action.card));
    while (this.choice?.kind === "one") {
      if (this.choice.field === "imprint") this.spent = place(action.imprint);
      if (!(await this.#advance(action[this.choice.field]))) return;
    }
    if (this.choice?.kind === "some") this.ticked = action[this.choice.field].map(place);
    this.onchange();
  }

  /** @param {number} place */
  tick(place) {
    const others = this.ticked.filter((each) => each !== place);
    const most = this.choice?.most ?? 0;
    this.ticked = others.length < this.ticked.length ? others : [...others, place].slice(-most);
    this.onchange();
  }

  async send(action = this.action) {
    this.root = null;
    this.cancel();
    if (!(await this.table.act(action))) await this.restart(true);
  }

  /**
   * False if the player, or the match, has moved on in the meantime.
   * @param {unknown} answer
   */
  async #advance(answer) {
    if (!this.choice) return false;
    const round = ++this.#round;
    const action = { ...this.action, [this.choice.field]: answer };
    const next = after(this.choice, answer) ?? (await this.table.choices(action));
    if (!next || round !== this.#round) return false;
    Object.assign(this, { action, choice: next });
    return true;
  }
}
