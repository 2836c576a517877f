/** The page of `nucleus.hit`: the two results and the gear, and the hit step by step. */

import { fill, h } from "/static/js/lib/dom.js";
import { latestOnly } from "/static/js/lib/latest.js";
import { t } from "/static/js/lib/messages.js";
import { signed } from "/static/js/lib/signed.js";
import { chips, toggle } from "/static/js/parts/chips.js";
import { asField } from "/static/js/parts/fields.js";
import { problemWords } from "/static/js/parts/problem.js";
import { labelled } from "/static/js/parts/stepper.js";
import { stepList } from "./workings.js";

/** @import {CalculatorPage} from "/static/js/lib/types.js" */

const FIRST = { attack: 3, defence: 6, defend: "endure", stat: 7, bonus: 10, armour: 25 };

/** @param {string} field */
const label = (field) => t(`calc.nucleus.hit.${field}`);

/** @type {CalculatorPage} */
function hitCalculator(root, calculate) {
  /** @type {Record<string, any>} */
  const asked = { ...FIRST, dodge: "lower", gap: "absolute" };
  const answer = h("section.panel.hit-answer", { "aria-live": "polite" });
  const refresh = latestOnly(
    () => calculate(asked),
    ({ damage, riposte, workings }) =>
      fill(
        answer,
        h("h2", h("span", label("damage")), h("b", t("nucleus.mean_hp", { mean: damage }))),
        stepList(workings),
        riposte !== null && h("p", h("span", label("riposte")), h("b", signed(riposte))),
      ),
    (error) => fill(answer, h("p.problem", problemWords(error))),
  );
  /** @type {(field: string) => (value: unknown) => void} */
  const change = (field) => (value) => {
    asked[field] = value;
    refresh();
  };
  /** @type {(field: string, limits: [number, number], step?: number) => HTMLElement} */
  const number = (field, limits, step) =>
    asField(labelled(label(field), asked[field], limits, change(field), step), field);
  /** @type {(field: string) => HTMLElement} */
  const flag = (field) => toggle(label(field), false, change(field));
  /** @type {(field: string, ...values: string[]) => HTMLElement} */
  const choice = (field, ...values) => {
    /** @type {[string, string][]} */
    const choices = values.map((value) => [value, t(`${field}.${value}`)]);
    return h(
      "div",
      h("small", label(field)),
      chips(label(field), choices, asked[field], change(field)),
    );
  };
  const attack = [
    number("attack", [0, 10]),
    number("bonus", [-999, 999]),
    flag("skill"),
    flag("piercing"),
  ];
  const defence = [
    choice("defend", "endure", "dodge"),
    number("defence", [0, 10]),
    number("stat", [1, 10]),
    number("armour", [0, 100], 5),
    flag("implant"),
  ];
  const options = [choice("dodge", "lower", "half"), choice("gap", "absolute", "signed")];
  fill(
    root,
    h(
      "div.hit-calculator",
      answer,
      h("section.panel", attack, options),
      h("section.panel", defence),
    ),
  );
  refresh();
}

/** @type {Record<string, CalculatorPage>} */
export const benches = { "nucleus.hit": hitCalculator };
