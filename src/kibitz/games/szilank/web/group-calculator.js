/** The quick calculator: type the totals, then pick a mode and a target. */

import { fill, h, patch } from "/static/js/lib/dom.js";
import { latestOnly } from "/static/js/lib/latest.js";
import { t } from "/static/js/lib/messages.js";
import { signed } from "/static/js/lib/signed.js";
import { recall, remember } from "/static/js/lib/storage.js";
import { button } from "/static/js/parts/button.js";
import { chips } from "/static/js/parts/chips.js";
import { asField } from "/static/js/parts/fields.js";
import { problemWords } from "/static/js/parts/problem.js";
import { labelled } from "/static/js/parts/stepper.js";
import { textBox } from "/static/js/parts/text-box.js";
import { dial, faceStrip, roleText, share, sprite, stamp } from "./widgets.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {GroupAdvice} from "./types.js" */

/**
 * @typedef {GroupAdvice & {faces: string[], margins: number[], value: number,
 *   targets: Record<string, number>, by_target: Record<string, string>}} Output
 */

const MEMORY = "szilank.group";
const FIRST = { totals: "4 5 6 7", mode: "weakest_link", target: 9 };
const KEYS = 15;
/** Only what the boxes take. The calculator says what the rules allow. @type {[number, number]} */
const ANY = [0, 99];

/** @type {import("/static/js/lib/types.js").CalculatorPage} */
export function groupCalculator(root, calculate) {
  const asked = { ...recall(MEMORY, FIRST), coordinator: 0, bonus: 0 };
  const answer = h("div.quick-answer", { "aria-live": "polite" });
  const [ladder, exact] = [h("div.ladder"), h("div")];
  /** A sign with no digits yet is somebody still typing. */
  const typed = () => asked.totals.replace(/[-+−]\s*$/, "").trim();
  const refresh = latestOnly(
    async () => typed() && calculate({ ...asked, totals: typed() }),
    (output) => (output ? show(output) : fill(answer, h("p.note", t("szilank.type_totals")))),
    (error) => fill(answer, h("p.alarm", problemWords(error))),
  );
  /** @param {Partial<typeof asked>} changes */
  function change(changes) {
    Object.assign(asked, changes);
    remember(MEMORY, { totals: asked.totals, mode: asked.mode, target: asked.target });
    refresh();
  }

  /** @param {Output} output @param {number} [face] */
  function show(output, face) {
    const { value, faces, margins } = output;
    const members = output.members.map(({ total, role, without }, _, all) =>
      h(
        "li",
        { "data-role": role },
        h("b.total", total),
        h("span.role", roleText(asked.mode, role)),
        all.length > 1 && h("small", t("szilank.without", { chance: share(without ?? "0") })),
      ),
    );
    const headline = t("szilank.group_rolls_on", { sides: faces.length, value: signed(value) });
    const roll = () => show(output, 1 + Math.floor(Math.random() * faces.length));
    fill(
      answer,
      h(
        "div.verdict",
        dial(output.success),
        h(
          "p.sum",
          h("b", headline),
          face ? stamp(faces[face - 1], margins[face - 1]) : h("small", t("szilank.tap_face")),
        ),
        button(t("szilank.roll"), roll, { look: "go" }),
      ),
      faceStrip(faces, face, (tapped) => show(output, tapped)),
      h("ul.standings", members),
    );
    if (!face) drawLadder(output);
  }

  /** @param {Output} output */
  function drawLadder({ targets, by_target }) {
    /** @type {[number, Child][]} */
    const rungs = Object.entries(targets).map(([name, target]) => [
      target,
      [h("b", target), h("span", t(`difficulty.${name}`)), h("small", share(by_target[target]))],
    ]);
    const pick = (/** @type {number} */ target) => {
      change({ target });
      drawExact();
    };
    patch(ladder, chips(t("szilank.difficulty"), rungs, asked.target, pick));
  }
  /** @type {(field: "target" | "coordinator" | "bonus", label: string, limits: [number, number]) => HTMLElement} */
  function number(field, label, limits) {
    const control = labelled(label, asked[field], limits, (value) => change({ [field]: value }));
    return asField(control, field);
  }
  function drawExact() {
    fill(exact, number("target", t("ask.target"), ANY));
  }

  const totals = textBox(t("calc.szilank.group.totals"), asked.totals, 200, (totals) =>
    change({ totals }),
  );
  totals.addEventListener("focus", () => totals.select());
  /** @param {string} text */
  const retype = (text) => {
    totals.value = text.trim();
    change({ totals: totals.value });
  };
  const keys = Array.from({ length: KEYS + 1 }, (_, total) =>
    button(String(total), () => retype(`${totals.value} ${total}`)),
  );
  /** @type {[string, Child][]} */
  const modes = ["weakest_link", "help"].map((mode) => [mode, [sprite(mode), t(`kind.${mode}`)]]);
  const inputs = h(
    "div.quick-inputs",
    h(
      "div.inline-form",
      asField(totals, "totals"),
      button(null, () => retype(totals.value.replace(/\S+\s*$/, "")), {
        icon: "back",
        "aria-label": t("szilank.rub_out"),
      }),
      button(null, () => retype(""), { icon: "close", "aria-label": t("szilank.clear") }),
    ),
    h("div.keypad", keys),
    chips(t("calc.szilank.group.mode"), modes, asked.mode, (mode) => change({ mode })),
    ladder,
  );
  const extras = h(
    "div.quick-extras",
    exact,
    number("coordinator", t("calc.szilank.group.coordinator"), ANY),
    number("bonus", t("ask.modifier"), [-99, 99]),
    h("small", t("szilank.totals_about")),
  );
  fill(root, h("section.szilank.quick", inputs, answer, extras));
  drawExact();
  refresh().then(() => matchMedia("(width < 700px)").matches && root.scrollIntoView());
}
