/** The page of the calculator for any dice. */

import { fraction } from "../lib/choices.js";
import { fill, h, input, stylesheet } from "../lib/dom.js";
import { latestOnly } from "../lib/latest.js";
import { decimal, percent, t } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { button, iconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { problemWords } from "../parts/problem.js";
import { oddsChart } from "./chart.js";

/** @typedef {{roll: string, distribution: Record<string, string>, mean: string, higher?: string, equal?: string}} Answer */

const MOST_ROLLS = 6;
const MEMORY = "dice.compared";
const EXAMPLES = ["2d6 + d4", "d%", "3k10", "2d20kh1", "4d6dl1", "3d6!", "2d6ro<3", "6d10>=8"];

await stylesheet("/static/css/dice.css");

/** @type {import("../lib/types.js").CalculatorPage} */
export function dicePage(root, calculate) {
  const rolls = recall(MEMORY, ["4d6kh3", "3d6"]);
  const [fields, figures] = [h("div.dice-rolls"), h("div.dice-figures", { "aria-live": "polite" })];
  /** @type {import("./chart.js").Measure} */
  let measure = "exactly";
  /** @type {Answer[]} */
  let answers = [];

  const draw = () =>
    fill(figures, answers.length > 0 && [oddsChart(answers, measure), summary(answers)]);
  const update = latestOnly(
    async () => {
      const [roll, ...against] = rolls.filter((each) => each.trim());
      if (!roll) return [];
      const first = await calculate({ roll, against });
      return [{ roll, ...first }, ...(first.against ?? [])];
    },
    (found) => {
      answers = found;
      draw();
    },
    (error) => {
      answers = [];
      fill(figures, h("p.problem", problemWords(error)));
    },
  );
  const changed = () => {
    remember(MEMORY, rolls);
    return update();
  };
  /** @param {() => unknown} change */
  const redrawAfter = (change) => () => {
    change();
    drawFields();
    return changed();
  };
  /** @param {string} roll */
  const add = (roll) => async () => {
    redrawAfter(() => rolls.splice(Math.min(rolls.length, MOST_ROLLS - 1), 1, roll))();
    if (!roll) [...fields.querySelectorAll("input")].at(-1)?.focus();
  };

  /** @param {number} at */
  function field(at) {
    const box = input({
      type: "text",
      value: rolls[at],
      maxlength: 200,
      autocapitalize: "off",
      spellcheck: "false",
      "aria-label": t("dice.roll_number", { number: at + 1 }),
      oninput: () => {
        rolls[at] = box.value;
        changed();
      },
    });
    const remove = redrawAfter(() => rolls.splice(at, 1));
    return h(
      "div.inline-form",
      box,
      rolls.length > 1 && iconButton("close", t("calc.remove"), remove),
    );
  }

  function drawFields() {
    const more = button(t("dice.compare"), add(""), { look: "quiet", icon: "plus" });
    fill(fields, [...rolls.keys()].map(field), rolls.length < MOST_ROLLS && more);
  }

  /** @type {[typeof measure | "at_least" | "at_most", string][]} */
  const measures = [
    ["exactly", t("dice.exactly")],
    ["at_least", t("dice.at_least")],
    ["at_most", t("dice.at_most")],
  ];
  const examples = EXAMPLES.map((roll, at) =>
    h("li", button(roll, add(roll), { look: "quiet" }), h("small", t(`dice.example.${at}`))),
  );
  const picker = chips(t("dice.chance"), measures, measure, (picked) => {
    measure = picked;
    if (answers.length) draw();
  });
  fill(
    root,
    h(
      "div.dice-page",
      h("section.panel", h("h2", t("calc.dice")), fields),
      h("section.panel.dice-answer", picker, figures),
      h("section.panel", h("h3", t("dice.examples")), h("ul.dice-examples", examples)),
    ),
  );
  drawFields();
  update();
}

/** @param {Answer[]} answers */
function summary(answers) {
  const rows = answers.map(({ roll, distribution, mean, higher, equal }, at) => {
    const totals = Object.keys(distribution).map(Number);
    const [low, high] = [Math.min(...totals), Math.max(...totals)];
    const facts = [t("dice.range", { low, high })];
    if (higher && equal) {
      const [above, level] = [higher, equal].map((each) => percent(fraction(each), 1));
      facts.push(t("dice.contest", { roll: answers[0].roll, above, level }));
    }
    return h(
      "li",
      { "data-seat": at },
      h("b", roll),
      h("strong", { title: mean }, t("dice.mean", { mean: decimal(fraction(mean)) })),
      h("small", facts.join(" · ")),
    );
  });
  return h("ul.dice-summary", rows);
}
