/** Picking an assistant for the lesson that is being judged. */

import { h, icon, patch } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { signed } from "/static/js/lib/signed.js";
import { button } from "/static/js/parts/button.js";
import { pictureOf } from "./cards.js";
import { pack, picture } from "./pack.js";
import { verdictLines } from "./report.js";

/** @import {Option, Table} from "./types.js" */

/**
 * Starts on the suggested option, and shows where any other would lead.
 * @param {Table} table
 * @param {string} lesson
 * @param {Option[]} options
 */
export function assistantPicker(table, lesson, options) {
  const panel = h("div.panel.assisting");
  const alone = options[0];
  const best = options.find((option) => option.best) ?? alone;
  const assistants = new Set(options.flatMap(({ assistant }) => assistant ?? []));

  /** @param {Option} chosen */
  function show(chosen) {
    const { assistant, abilities, outcome, points } = chosen;
    const confirm = () =>
      table.act(assistant ? { type: "assist", assistant, abilities } : { type: "alone" });
    patch(
      panel,
      h("h3", t("mentor.assist", { lesson })),
      h(
        "div.row",
        Array.from(assistants, (each) => helper(each, chosen)),
        button(t("type.alone"), () => show(alone), {
          "aria-pressed": chosen === alone,
          "data-key": "alone",
        }),
      ),
      h(
        "div.verdict",
        verdictLines(chosen.verdict),
        chosen === best &&
          best.verdict.power < alone.verdict.power &&
          !best.verdict.inspires &&
          h("em", t("mentor.hold_back")),
      ),
      h(
        "div.row",
        h("p", t("mentor.leads_to", { outcome }), points.map(gain)),
        chosen === best
          ? h("span.tag", icon("star"), t("mentor.best"))
          : button(t("mentor.best"), () => show(best), { look: "quiet", icon: "star" }),
        button(t("table.confirm"), confirm, { look: "primary", "data-do": "assist" }),
      ),
    );
  }

  /**
   * @param {string} assistant
   * @param {Option} chosen
   */
  function helper(assistant, chosen) {
    const own = options.filter((option) => option.assistant === assistant);
    const used = chosen.assistant === assistant ? chosen.abilities : [];
    /** @param {string} ability */
    const flip = (ability) => {
      const wanted = used.includes(ability)
        ? used.filter((each) => each !== ability)
        : [...used, ability];
      show(
        own.find(({ abilities }) => abilities.toSorted().join() === wanted.toSorted().join()) ??
          alone,
      );
    };
    const { price } = pack.cards[assistant];
    const switches = Array.from(new Set(own.flatMap((option) => option.abilities)), (ability) =>
      button(
        [t(`abilities.${ability}`), price > 0 && h("small", signed(-price))],
        () => flip(ability),
        {
          "aria-pressed": used.includes(ability),
          "data-key": `${assistant}-${ability}`,
        },
      ),
    );
    return h(
      "div.helper",
      picture(pictureOf(pack.cards[assistant])),
      h("b", t(`card.${assistant}`)),
      switches,
    );
  }

  show(best);
  return panel;
}

/**
 * @param {number} points
 * @param {number} seat
 */
function gain(points, seat) {
  return (
    points !== 0 && h("span.gain", { "data-seat": seat }, `${seatName(seat)} ${signed(points)}`)
  );
}
