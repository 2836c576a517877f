/** The scoring calculator: copy a student and their lessons from the cards, and see who scores. */

import { fill, h, icon, input, set } from "/static/js/lib/dom.js";
import { latestOnly } from "/static/js/lib/latest.js";
import { t } from "/static/js/lib/messages.js";
import { signed } from "/static/js/lib/signed.js";
import { button, iconButton } from "/static/js/parts/button.js";
import { asField } from "/static/js/parts/fields.js";
import { problemWords } from "/static/js/parts/problem.js";
import { picture } from "./pack.js";
import { partsOf, reasonText } from "./wording.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Verdict} from "./types.js" */
/** @typedef {Record<string, any>} Values */

/** Only the student's leaning towards the subject counts, so any one will do. */
const SUBJECT = "science";

export const benches = { "mentor.score": score };

/** @param {string} key */
function label(key, args = {}) {
  return t(`calc.mentor.score.${key}`, args);
}

/**
 * @param {HTMLElement} root
 * @param {(input: object) => Promise<any>} calculate
 */
function score(root, calculate) {
  const student = { low: 3, high: 7, styles: "VK", interested: true, numb: true };
  /** @type {Values[]} */
  const lessons = [
    { ...blankLesson(0), styles: "K", power: [3, 1], cures: true },
    { ...blankLesson(1), styles: "VK", power: [4, null] },
  ];
  const stack = h("ol.score-lessons");
  const answer = h("section.score-answer", { "aria-live": "polite" });
  const update = latestOnly(
    ask,
    (scored) => show(result(scored), scored.verdicts),
    (error) => show(h("p.problem", problemWords(error)), []),
  );

  function ask() {
    const { interested, numb, ...printed } = student;
    const leanings = { interests: interested ? [SUBJECT] : [], numb: numb ? [SUBJECT] : [] };
    const given = { subject: SUBJECT, student: { ...printed, ...leanings }, lessons };
    return calculate({ ...given, verdicts: true });
  }

  /**
   * @param {Child} shown
   * @param {Verdict[]} verdicts
   */
  function show(shown, verdicts) {
    fill(answer, shown);
    for (const [at, line] of stack.querySelectorAll("output").entries()) {
      fill(line, verdicts[at] && verdictLine(verdicts[at]));
    }
  }

  function restack() {
    const remove = (/** @type {number} */ at) => () => {
      lessons.splice(at, 1);
      restack();
    };
    fill(
      stack,
      lessons.map((lesson, at) => lessonSheet(lesson, at + 1, remove(at))),
    );
    update();
  }

  const another = () => {
    lessons.push(blankLesson(lessons.length));
    restack();
  };
  fill(
    root,
    h(
      "div.score-calculator",
      { onchange: update },
      studentSheet(student),
      h("div", stack, button(label("add"), another, { icon: "plus" })),
      answer,
    ),
  );
  restack();
}

/**
 * @param {number} place
 * @returns {Values}
 */
function blankLesson(place) {
  const player = t("seat.numbered", { number: (place % 2) + 1 });
  return { player, styles: "", power: [1, 1], bonus: 0, assistant: { price: 1 } };
}

/** @param {Values} student */
function studentSheet(student) {
  return h(
    "section.panel.score-student",
    h("h2", label("student")),
    styles(student, "styles", label("learns_by")),
    h(
      "div.score-row",
      label("needs"),
      asField(number(student, "low", label("low")), "student.low"),
      "/",
      asField(number(student, "high", label("high")), "student.high"),
    ),
    h(
      "div.score-row",
      flag(student, "interested", [picture("interest"), label("interested")]),
      flag(student, "numb", [picture("numb"), label("is_numb")]),
    ),
  );
}

/**
 * @param {Values} lesson
 * @param {number} place
 * @param {() => void} remove
 */
function lessonSheet(lesson, place, remove) {
  const { assistant } = lesson;
  const player = input({ type: "text", value: lesson.player, "aria-label": label("player") });
  player.addEventListener("change", () => Object.assign(lesson, { player: player.value }));
  /** @type {(box: HTMLElement, path: string) => HTMLElement} */
  const field = (box, path) =>
    asField(
      box,
      `lessons.${place - 1}.${path}`,
      `${label("lesson", { place })} · ${box.ariaLabel}`,
    );
  /** @param {Values} owner */
  const abilities = (owner) =>
    ["cures", "inspires"].map((key) => flag(owner, key, [picture(key), label(key)]));
  return h(
    "li.panel",
    h(
      "header.score-row",
      h("h3", label("lesson", { place })),
      field(player, "player"),
      iconButton("close", label("remove", { place }), remove),
    ),
    h(
      "div.score-row",
      styles(lesson, "styles", label("lesson_styles")),
      h(
        "div.score-row",
        label("printed"),
        field(number(lesson.power, 0, label("if_interested"), "x"), "power.0"),
        "/",
        field(number(lesson.power, 1, label("if_not"), "x"), "power.1"),
      ),
    ),
    h(
      "div.score-row",
      abilities(lesson),
      ["style_free", "halfway"].map((key) => flag(lesson, key, label(key))),
    ),
    h(
      "details",
      h("summary", label("help")),
      h(
        "div.score-row",
        styles(lesson, "skill_styles", label("skill_styles")),
        h("div.score-row", label("bonus"), field(number(lesson, "bonus", label("bonus")), "bonus")),
      ),
      h(
        "div.score-row",
        styles(assistant, "styles", label("assistant")),
        abilities(assistant),
        h(
          "div.score-row",
          label("price"),
          field(number(assistant, "price", label("price")), "assistant.price"),
        ),
      ),
    ),
    h("output"),
  );
}

/**
 * @param {Values} values
 * @param {string} key
 * @param {string} name
 */
function styles(values, key, name) {
  const letters = Array.from("VARK", (style) => {
    const title = t(`style.${style}`);
    const checked = (values[key] ?? "").includes(style);
    const box = input({ type: "checkbox", checked, value: style, "aria-label": title });
    return h("label.chip", { "data-style": style, title }, box, style);
  });
  const row = h("div.score-row", { role: "group", "aria-label": name }, name, letters);
  const onchange = () => {
    values[key] = Array.from(row.querySelectorAll(":checked"), (box) =>
      box.getAttribute("value"),
    ).join("");
  };
  set(row, { onchange });
  return row;
}

/**
 * @param {Values} values
 * @param {string} key
 * @param {Child} look
 */
function flag(values, key, look) {
  const box = input({ type: "checkbox", checked: Boolean(values[key]) });
  box.addEventListener("change", () => Object.assign(values, { [key]: box.checked }));
  return h("label.chip", box, look);
}

/**
 * @param {Values} values
 * @param {string | number} key
 * @param {string} name
 * @param {string} [placeholder] what a blank stands for, unless it is 0
 */
function number(values, key, name, placeholder) {
  const named = { "aria-label": name, title: name };
  const field = input({ type: "number", min: 0, value: values[key], placeholder, ...named });
  field.addEventListener("change", () => {
    values[key] = placeholder && field.value === "" ? null : Number(field.value);
  });
  return field;
}

/** @param {Verdict} verdict */
function verdictLine(verdict) {
  const { power } = verdict;
  return [
    h("b", { "data-works": power > 0 }, power ? signed(power) : icon("close")),
    h("span", reasonText(verdict), h("small", partsOf(verdict))),
  ];
}

/** @param {{outcome: string, total: number, threshold: number, points: Record<string, number>}} found */
function result({ outcome, total, threshold, points }) {
  return [
    h("h2", { "data-outcome": outcome }, t(`outcome.${outcome}`)),
    h("p", t("mentor.total", { total, threshold })),
    h(
      "ul",
      Object.entries(points).map(([player, gain]) => h("li", h("b", signed(gain)), player)),
    ),
  ];
}
