/** Dice and saved rolls to press, above the chat's line. They write the command that one could type. */

import { fill, h, set } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { button, iconButton } from "../parts/button.js";

const KINDS = ["d4", "d6", "d8", "d10", "d12", "d20", "d%"];
const COMMAND = "$r ";

export class DiceTray {
  element = h("div.dice-tray", { hidden: true });
  button = iconButton("die", t("dice.tray"), () => this.#toggle());
  #saved = h("div.row");

  /**
   * @param {import("./session.js").Session} session
   * @param {HTMLInputElement} field the chat's
   */
  constructor(session, field) {
    this.session = session;
    this.field = field;
    const kinds = KINDS.map((kind) =>
      button(kind, () => this.#add(kind), { "data-repeats": true }),
    );
    fill(this.element, h("div.row", kinds), this.#saved, h("p.small", t("dice.tray_about")));
    set(this.button, { "aria-expanded": false });
  }

  /** Show the rolls that are saved by now. */
  async refresh() {
    if (this.element.hidden) return;
    const rolls = Object.entries(await this.session.get("rolls"));
    fill(
      this.#saved,
      rolls.map(([name, title]) => button(name, () => this.#add(name), { title, icon: "star" })),
    );
  }

  #toggle() {
    this.element.hidden = !this.element.hidden;
    set(this.button, { "aria-expanded": !this.element.hidden });
    return this.refresh();
  }

  /** @param {string} part one more of the last kind of die counts up */
  #add(part) {
    const typed = this.field.value.trim();
    const [, before, count, kind] = /^(\$r (?:.* )?)(\d*)(d[\d%]+)$/.exec(typed) ?? [];
    if (kind === part) this.field.value = `${before}${Number(count || 1) + 1}${kind}`;
    else if (typed.startsWith(COMMAND)) this.field.value = `${typed} + ${part}`;
    else this.field.value = `${COMMAND}${part}${typed && typed !== "$r" ? ` "${typed}"` : ""}`;
  }
}

/**
 * A roll, in the chat.
 * @param {Record<string, any>} roll its note's arguments
 */
export function rollLine(roll, isSecret = false) {
  return h(
    "li.roll-line",
    { "data-seat": roll.seat },
    h(
      "div",
      h("b", t(`roller.${roll.by}`, roll)),
      isSecret && h("span.tag", t("dice.secret")),
      h("span", roll.title),
      h("small", roll.working),
    ),
    h("strong", String(roll.total).replace("-", "−")),
  );
}
