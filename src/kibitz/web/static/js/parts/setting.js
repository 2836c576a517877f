import { h, input } from "../lib/dom.js";
import { hasText, labelOf, t } from "../lib/messages.js";
import { chips, toggle } from "./chips.js";
import { asField } from "./fields.js";

/** @import {GameInfo} from "../lib/types.js" */

/**
 * The picker for one of a game's options. The game's words must be loaded.
 * @param {GameInfo} game
 * @param {string} key
 * @param {Record<string, unknown>} options what is picked at first; changed as the player picks
 */
export function setting(game, key, options) {
  const { values, pictured } = game.options[key];
  const usual = options[key] ?? game.options[key].default;
  const label = t(`option.${key}`);
  const about = hasText(`option.${key}.about`) && h("small", t(`option.${key}.about`));
  /** @param {unknown} value */
  const pick = (value) => Object.assign(options, { [key]: value });
  if (typeof usual === "boolean") return toggle([h("b", label), about], usual, pick);

  /** @type {[unknown, import("../lib/dom.js").Child][]} */
  const choices = values.map((value) => [
    value,
    [
      pictured && h("img", { src: `/games/${game.id}/art/${key}/${value}.svg`, alt: "" }),
      labelOf(key, value),
    ],
  ]);
  const group = chips(label, choices, usual, (value) => {
    other.value = "";
    pick(value);
  });
  const numeric = typeof usual === "number" || values.length === 0;
  const other = input({
    type: typeof usual === "string" ? "text" : "number",
    value: values.length ? null : usual,
    placeholder: t("setup.other"),
    "aria-label": values.length ? `${label}: ${t("setup.other")}` : label,
    oninput: () => {
      const typed = other.type === "number" ? other.valueAsNumber : other.value;
      const value = other.value === "" ? usual : typed;
      for (const [at, radio] of [...group.querySelectorAll("[type=radio]")].entries()) {
        /** @type {HTMLInputElement} */ (radio).checked = values[at] === value;
      }
      pick(value);
    },
  });
  if (numeric) group.append(asField(other, key, label));
  return h("div.setting", { "data-pictured": pictured }, h("b", label), about, group);
}
