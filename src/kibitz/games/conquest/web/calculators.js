/** The battle calculator: two armies to set up, and what the dice make of them. */

import { fraction } from "/static/js/lib/choices.js";
import { fill, h, input } from "/static/js/lib/dom.js";
import { latestOnly } from "/static/js/lib/latest.js";
import { t } from "/static/js/lib/messages.js";
import { iconButton } from "/static/js/parts/button.js";
import { chips, toggle } from "/static/js/parts/chips.js";
import { asField } from "/static/js/parts/fields.js";
import { problemWords } from "/static/js/parts/problem.js";
import { lossTable, verdict } from "./odds.js";
import { glyph, pool } from "./widgets.js";

/** @import {Child} from "/static/js/lib/dom.js" */

const TROOPS = ["infantry", "artillery", "tanks", "aircraft"];
const TROOP_STEP = 1000;

export const benches = { "conquest.battle": battle };

/** @param {string} key */
function label(key) {
  return t(`calc.conquest.battle.${key}`);
}

/**
 * @param {HTMLElement} root
 * @param {(input: object) => Promise<any>} calculate
 */
function battle(root, calculate) {
  /** @type {Record<string, any>} */
  const given = {
    attacker: { tanks: 15000 },
    defender: { infantry: 6000 },
    attacks: 8,
    mixed_dice: "weakest",
    fort_wear: true,
  };
  const dice = { attacker: h("div"), defender: h("div") };
  const answer = h("section.panel.battle-odds", { "aria-live": "polite" });
  const update = latestOnly(
    () => calculate(given),
    (found) => {
      fill(dice.attacker, pool(found.attacker_dice));
      fill(dice.defender, pool(found.defender_dice));
      fill(answer, forecast(found, given.attacks));
    },
    (error) => {
      for (const each of Object.values(dice)) fill(each);
      const unarmed = [given.attacker, given.defender].some(
        (army) => !Object.values(army).some(Boolean),
      );
      fill(answer, h("p.problem", unarmed ? t("ui.no_army") : problemWords(error)));
    },
  );

  /** @type {(key: string) => (value: unknown) => void} */
  const setter = (key) => (value) => {
    given[key] = value;
    update();
  };
  /** @type {(name: "attacker" | "defender", more: Child) => HTMLElement} */
  const side = (name, more) =>
    h(
      "section.panel",
      { "aria-label": label(name) },
      h("header", h("h2", label(name)), dice[name]),
      TROOPS.map((troop) =>
        asField(
          counter(given[name], troop, troop, TROOP_STEP, update),
          `${name}.${troop}`,
          `${label(name)} · ${label(troop)}`,
        ),
      ),
      more,
    );
  /** @type {[string, string][]} */
  const mixtures = ["weakest", "proportional"].map((each) => [each, t(`mixed_dice.${each}`)]);
  fill(
    root,
    h(
      "div.battle-calculator",
      side("attacker", asField(counter(given, "attacks", "attack", 1, update), "attacks")),
      side(
        "defender",
        asField(counter(given, "fortification", "fortify", 1, update), "fortification"),
      ),
      answer,
      h(
        "footer",
        label("mixed_dice"),
        chips(label("mixed_dice"), mixtures, given.mixed_dice, setter("mixed_dice")),
        toggle(label("fort_wear"), given.fort_wear, setter("fort_wear")),
      ),
    ),
  );
  update();
}

/**
 * A number that can be typed, or stepped up and down.
 * @param {Record<string, any>} values
 * @param {string} key
 * @param {string} picture
 * @param {number} step
 * @param {() => void} changed
 */
function counter(values, key, picture, step, changed) {
  const name = label(key);
  const field = input({
    type: "number",
    min: 0,
    step,
    value: values[key] ?? 0,
    "aria-label": name,
  });
  const read = () => {
    values[key] = Number(field.value);
    changed();
  };
  const nudge = (/** @type {number} */ steps) => () => {
    field.stepUp(steps);
    read();
  };
  field.addEventListener("change", read);
  return h(
    "div.battle-count",
    h("span", glyph(picture), name),
    iconButton("minus", t("ui.fewer", { name }), nudge(-1)),
    field,
    iconButton("plus", t("ui.more", { name }), nudge(1)),
  );
}

/**
 * @param {{capture: string, exact: boolean, losses: Record<string, string>}} found
 * @param {number} count of attacks
 */
function forecast({ capture, exact, losses }, count) {
  const worstFirst = Object.entries(losses).sort(
    ([one], [other]) => Number.parseInt(other, 10) - Number.parseInt(one, 10),
  );
  return [
    verdict(fraction(capture), exact, t("ui.chance_of_capture", { count })),
    lossTable(worstFirst, [label("attacker_loses"), label("defender_loses")]),
  ];
}
