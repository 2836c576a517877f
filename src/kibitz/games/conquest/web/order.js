/** The sheet on which an order is filled in, priced and given. */

import { whyNot } from "/static/js/lib/choices.js";
import { h, input, onPage, patch } from "/static/js/lib/dom.js";
import { decimal, labelOf, t } from "/static/js/lib/messages.js";
import { button, iconButton } from "/static/js/parts/button.js";
import { whileWorking } from "/static/js/parts/odds.js";
import { toast } from "/static/js/parts/toast.js";
import { optionButton } from "/static/js/table/controls.js";
import { sources } from "./columns.js";
import { asksForLand, draftOf } from "./draft.js";
import { isHopeless, preview, warnings } from "./previews.js";
import { GOODS, glyph } from "./widgets.js";

/** @import {Draft} from "./draft.js" */
/** @import {Marks} from "./map.js" */
/** @import {Position} from "./position.js" */
/** @import {Action, Choice, Table} from "./types.js" */

/** With more territories than this to choose from, the map alone lists them. */
const MOST_LISTED = 8;
/** When to break off an attack. They come after the odds, which matter more. */
const LIMITS = ["rolls", "stop_at"];

/**
 * @typedef {object} Host
 * @property {(marks: Marks) => void} mark
 * @property {(action: Action) => Promise<unknown>} act
 * @property {() => void} close
 * @property {() => void} aim the order waits for a territory that only the map lists
 */

export class OrderSheet {
  element = h("div.order");
  /** @type {Draft | null} */
  #draft = null;
  #revision = 0;
  /** The questions under way. @type {Promise<unknown>} */
  #asking = Promise.resolve();

  /**
   * @param {Table} table
   * @param {Position} now
   * @param {Action} opening its type and subject; and under `wishes`, any answers to start with
   * @param {Host} host
   */
  constructor(table, now, { wishes = {}, ...fixed }, host) {
    this.table = table;
    this.now = now;
    this.fixed = fixed;
    this.wishes = wishes;
    this.host = host;
    this.#redraw();
  }

  /**
   * The match has moved on, as when somebody resigns. The order stays for as long as it is legal.
   * @param {Position} now
   */
  follow(now) {
    this.now = now;
    this.#redraw();
  }

  /** Stop drawing: another sheet, or none, has taken its place. */
  discard() {
    this.#revision++;
  }

  /**
   * A click on the map. Returns whether the order has a use for such clicks.
   * @param {string} land
   */
  click(land) {
    const choice = this.#draft?.asked.find(asksForLand);
    if (!choice || land === this.fixed.from) return false;
    const reason = whyNot(choice, land);
    const hostile = this.fixed.type === "attack" || this.fixed.type === "air_raid";
    if (reason && hostile && this.now.own?.territories[land]) return false;
    if (reason) toast(reason);
    else this.#wish(choice.field, land);
    return true;
  }

  /**
   * @param {string} field
   * @param {unknown} value
   */
  #wish(field, value) {
    this.wishes[field] = value;
    return this.#redraw();
  }

  /**
   * One round of questions at a time, so that a slider's steps do not queue a battle each.
   * @param {number} revision
   */
  #ask(revision) {
    const latest = () =>
      revision === this.#revision ? draftOf(this.table, this.now, this.fixed, this.wishes) : null;
    const asking = this.#asking.then(latest, latest);
    this.#asking = asking;
    const outdated = this.#draft ? this.element.querySelectorAll(".verdict") : [this.element];
    return whileWorking(outdated, asking);
  }

  async #redraw() {
    const revision = ++this.#revision;
    // A slider stays live, or the arrow keys would lose all but their first step.
    const sliding = this.element.querySelector("input:focus");
    const stale = (sliding && this.element.querySelector("footer")) || this.element;
    stale.inert = true;
    const draft = await this.#ask(revision);
    if (revision !== this.#revision) return;
    if (!draft) return this.host.close();
    this.#draft = draft;
    const { action, asked, awaiting } = draft;
    const controls = (/** @type {boolean} */ limits) =>
      asked
        .filter(({ field }) => LIMITS.includes(field) === limits)
        .map((choice) => this.#control(choice, action));
    patch(
      this.element,
      this.#heading(action),
      controls(false),
      !awaiting && [preview(this.now, draft), h("div.limits", controls(true)), this.#footer(draft)],
    );
    this.element.inert = false;
    this.#mark(draft);
    if (awaiting && awaiting.options.length > MOST_LISTED) this.host.aim();
  }

  /** @param {Draft} draft */
  #mark({ action, asked }) {
    const { breach } = this.now.view;
    const [from, to] = breach ? [breach.origin, breach.taken] : [action.from, action.to];
    const gathers = action.type === "gather" || action.type === "rally";
    const called = gathers ? sources(this.now, action).map(([land]) => land) : [];
    /** @type {[string, string][]} */
    const marches = from && to ? [[from, to]] : called.map((land) => [land, action.territory]);
    this.host.mark({
      selected: [from ?? action.territory ?? to, ...called].filter(Boolean),
      targets: asked.find(asksForLand)?.options,
      arrows: marches.length > MOST_LISTED ? [] : marches,
    });
  }

  /** @param {Action} action */
  #heading(action) {
    const land = action.from ?? action.territory ?? this.now.view.breach?.taken;
    const subject = land ? t(`territory.${land}`) : action.state && t(`state.${action.state}`);
    return h(
      "header",
      action.type !== "occupy" && iconButton("back", t("table.back"), this.host.close),
      h("div", h("h2", t(`type.${action.type}`)), subject && h("p.small", subject)),
    );
  }

  /**
   * @param {Choice} choice
   * @param {Action} action
   */
  #control(choice, action) {
    if (choice.kind === "number") return this.#slider(choice, action[choice.field]);
    const legend = h("legend", t(`ask.${choice.field}`));
    if (choice.kind === "some") return h("fieldset", legend, this.#extent(choice, action));
    const chosen = action[choice.field];
    let values = [...choice.options, ...choice.excluded.map((each) => each.value)];
    // Once a territory is chosen, the others make room for the rest of the order.
    const folded = asksForLand(choice) && choice.options.length > (chosen ? 1 : MOST_LISTED);
    if (asksForLand(choice)) values = folded ? [chosen].filter(Boolean) : choice.options;
    const buttons = values.map((value) =>
      optionButton(choice, value, () => this.#wish(choice.field, value), {
        label: this.#label(choice, value),
        "aria-pressed": value === chosen,
        "data-key": `${choice.field}:${value}`,
      }),
    );
    const unfold = () => this.#wish(choice.field, null);
    const change = folded && chosen && button(t("ui.change"), unfold, { look: "quiet" });
    return h(
      "fieldset",
      { "data-field": choice.field },
      legend,
      h("div.options", { "data-folded": folded }, buttons, change),
    );
  }

  /**
   * @param {Choice} choice
   * @param {any} value
   */
  #label(choice, value) {
    if (asksForLand(choice)) return t(`territory.${value}`);
    if (value === "troops" && this.fixed.type === "gather") return t("ui.any_troops");
    const troop = this.now.reference.troops.find(({ id }) => id === value);
    const pictured = (troop || GOODS.includes(value)) && choice.field !== "payment";
    const die = troop && choice.field === "troop" && h("small", t("ui.die", { sides: troop.die }));
    return [pictured && glyph(value), labelOf(choice.field, value), die];
  }

  /**
   * A subset of territories is either the one that the order was opened from, or all.
   * @param {Choice} choice
   * @param {Action} action
   */
  #extent(choice, action) {
    const { here } = this.wishes;
    const all = action[choice.field].length > 1;
    /** @type {(label: string, lands: string[], pressed: boolean) => HTMLElement} */
    const option = (label, lands, pressed) =>
      button(label, () => this.#wish(choice.field, lands), { "aria-pressed": pressed });
    return h(
      "div.options",
      here && option(t(`territory.${here}`), [here], !all),
      (choice.options.length > 1 || !here) &&
        option(t("ui.all_territories"), choice.options, all || !here),
    );
  }

  /**
   * @param {Choice} choice
   * @param {number} value
   */
  #slider({ field, low, high, step }, value) {
    const shown = h("b", decimal(value));
    const range = { type: "range", min: low, max: high, step, value, disabled: low === high };
    const slider = input({
      ...range,
      "data-key": field,
      "aria-label": t(`ask.${field}`),
      oninput: () => onPage(shown).replaceChildren(decimal(onPage(slider).valueAsNumber)),
      onchange: () => this.#wish(field, onPage(slider).valueAsNumber),
    });
    return h("label.amount", { "data-key": field }, h("span", t(`ask.${field}`)), shown, slider);
  }

  /** @param {Draft} draft */
  #footer(draft) {
    const { action } = draft;
    const { type, from, to, rolls } = action;
    const once = () => this.host.act({ type, from, to, rolls: 1 });
    const label = t(`confirm.${type === "attack" && rolls === 1 ? "roll" : type}`);
    return h(
      "footer",
      warnings(this.now, draft),
      rolls > 1 && button(t("confirm.roll"), once, { icon: "die" }),
      button(label, () => this.host.act(action), {
        look: isHopeless(draft) ? undefined : "primary",
      }),
    );
  }
}
