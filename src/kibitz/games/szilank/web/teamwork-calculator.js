/** The teamwork calculator: a grid of totals, in which the best assignment lights up. */

import { fill, h, input, set } from "/static/js/lib/dom.js";
import { latestOnly } from "/static/js/lib/latest.js";
import { t } from "/static/js/lib/messages.js";
import { recall, remember } from "/static/js/lib/storage.js";
import { button, iconButton } from "/static/js/parts/button.js";
import { asField } from "/static/js/parts/fields.js";
import { problemWords } from "/static/js/parts/problem.js";
import { labelled } from "/static/js/parts/stepper.js";
import { textBox } from "/static/js/parts/text-box.js";
import { dial, share, timeline } from "./widgets.js";

/** @typedef {{name: string, target: number | null, hours: number | null, totals: (number | null)[]}} Row */
/** @typedef {{members: string[], parts: Row[], limit: number}} Sheet */

/**
 * @typedef {object} Output
 * @property {Record<string, string>} assignment
 * @property {Record<string, string>} chances
 * @property {string} success
 * @property {number} hours
 * @property {number} solo_hours
 * @property {boolean} hours_proved
 */

const MEMORY = "szilank.teamwork";
const LONGEST = 40;

/** @returns {Sheet} */
function example() {
  return {
    members: ["Réka", "Botond", "Vince"],
    parts: [
      { name: t("szilank.example.pit"), target: 9, hours: 6, totals: [2, 7, null] },
      { name: t("szilank.example.cage"), target: 9, hours: 5, totals: [2, 8, 8] },
      { name: t("szilank.example.trigger"), target: 12, hours: 3, totals: [10, null, 9] },
    ],
    limit: 0,
  };
}

/** @type {import("/static/js/lib/types.js").CalculatorPage} */
export function teamworkCalculator(root, calculate) {
  const sheet = recall(MEMORY, example());
  const [grid, answer] = [h("div.job"), h("div.verdict", { "aria-live": "polite" })];
  /** @type {HTMLElement[][]} */
  let cells = [];
  const names = () => sheet.members.map((name, place) => name.trim() || `#${place + 1}`);
  const titles = () => sheet.parts.map(({ name }, place) => name.trim() || `#${place + 1}`);

  /** What is typed as a name is part of the paths and labels of other boxes. @type {(() => void)[]} */
  let namings = [];

  function question() {
    remember(MEMORY, sheet);
    for (const naming of namings) naming();
    const parts = sheet.parts.map(({ target, hours, totals }, place) => {
      const able = names().map((name, member) => [name, totals[member]]);
      const given = Object.fromEntries(able.filter(([, total]) => total !== null));
      return { name: titles()[place], target: target ?? 0, hours: hours ?? 0, totals: given };
    });
    return { members: names().map((name) => ({ name })), parts, max_parts: sheet.limit || null };
  }

  /** @param {Output | null} output */
  function light(output) {
    const [members, parts] = [names(), titles()];
    for (const [part, row] of cells.entries()) {
      for (const [member, cell] of row.entries()) {
        const chosen = output?.assignment[parts[part]] === members[member];
        set(cell, { "data-chosen": chosen && output && share(output.chances[parts[part]]) });
      }
    }
  }

  /** @param {Output} output */
  function show(output) {
    light(output);
    /** @type {[string, number[]][]} */
    const loads = names().map((name) => [
      name,
      sheet.parts
        .filter((_, p) => output.assignment[titles()[p]] === name)
        .map((p) => p.hours ?? 0),
    ]);
    const parts = titles().filter((title) => !Object.hasOwn(output.assignment, title));
    const reckoning = h(
      "div.reckoning",
      parts.length > 0 && h("p.alarm", t("szilank.left_over", { parts: parts.join(", ") })),
      timeline(loads, output.hours, output.solo_hours),
      !output.hours_proved && h("small", t("szilank.unproved")),
    );
    fill(answer, dial(output.success), reckoning);
  }
  const refresh = latestOnly(
    () => calculate(question()),
    show,
    (error) => {
      light(null);
      fill(answer, h("p.alarm", problemWords(error)));
    },
  );

  /**
   * A box that writes straight into the sheet.
   * @param {any} holder
   * @param {string | number} key
   * @param {string} label
   */
  function box(holder, key, label) {
    const write = (/** @type {unknown} */ value) => {
      holder[key] = value;
      refresh();
    };
    if (typeof holder[key] === "string") return textBox(label, holder[key], LONGEST, write);
    const field = input({
      type: "number",
      value: holder[key],
      placeholder: "–",
      "aria-label": label,
    });
    field.addEventListener("input", () => write(field.value === "" ? null : field.valueAsNumber));
    return field;
  }

  /**
   * @param {number} place
   * @param {"target" | "hours"} key
   */
  function partBox(place, key) {
    const label = t(`ask.${key}`);
    const made = box(sheet.parts[place], key, label);
    namings.push(() => asField(made, `parts.${place}.${key}`, `${titles()[place]} · ${label}`));
    return h("label", h("small", label), made);
  }

  /**
   * @param {number} place
   * @param {number} member
   */
  function totalBox(place, member) {
    const label = () => t("szilank.total_of", { name: names()[member], part: titles()[place] });
    const made = box(sheet.parts[place].totals, member, label());
    namings.push(() => asField(made, `parts.${place}.totals.${names()[member]}`, label()));
    return h("label.entry", made);
  }

  /** @param {() => unknown} change to the grid's rows or columns */
  const reshape = (change) => () => {
    change();
    draw();
  };

  function draw() {
    namings = [];
    const heads = names().map((name, place) => {
      const remove = reshape(() => {
        for (const list of [sheet.members, ...sheet.parts.map((p) => p.totals)])
          list.splice(place, 1);
      });
      return h(
        "div.worker",
        sheet.members.length > 1 && iconButton("close", t("szilank.remove", { name }), remove),
        box(sheet.members, place, t("ask.name")),
      );
    });
    cells = sheet.parts.map((_, place) => names().map((_, member) => totalBox(place, member)));
    const rows = sheet.parts.map((part, place) => {
      const remove = reshape(() => sheet.parts.splice(place, 1));
      const about = h(
        "div.about",
        box(part, "name", t("szilank.part_name")),
        partBox(place, "target"),
        partBox(place, "hours"),
      );
      const name = titles()[place];
      const close =
        sheet.parts.length > 1 && iconButton("close", t("szilank.remove", { name }), remove);
      return h("div.job-row", about, cells[place], h("div.fate", close));
    });
    set(grid, { "--members": sheet.members.length });
    const hint = h("div.about", h("small", t("szilank.grid_about")));
    fill(grid, h("div.job-row.crew", hint, heads), rows);
    refresh();
  }

  const addPart = reshape(() => {
    const { target, hours } = sheet.parts[sheet.parts.length - 1];
    sheet.parts.push({ name: "", target, hours, totals: sheet.members.map(() => null) });
  });
  const addMember = reshape(() => {
    sheet.members.push("");
    for (const { totals } of sheet.parts) totals.push(null);
  });
  const tools = h(
    "div.row",
    button(t("szilank.add_part"), addPart, { icon: "plus" }),
    button(t("szilank.add_member"), addMember, { icon: "plus" }),
    labelled(t("ask.limit"), sheet.limit, [0, 99], (limit) => {
      sheet.limit = limit;
      refresh();
    }),
  );
  fill(root, h("section.szilank.planner", answer, h("div.job-holder", grid), tools));
  draw();
}
