/** Saying what a tuning is to aim at, and which numbers it may change. */

import { h, input } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/** @import {GameInfo} from "../lib/types.js" */
/** @import {Sheet} from "../packs/uploads.js" */

const NUMBER = /^-?\d+(\.\d+)?$/;
const FRIENDLY_ODDS = "wins=60..80";

/**
 * @param {GameInfo} game
 * @param {Sheet[]} sheets
 * @returns {import("./questions.js").Extra}
 */
export function tuningPanel(game, sheets) {
  const rivals = !game.cooperative && game.max_seats - Number(game.refereed) > 1;
  const aims = rivals ? ["seats", ...(game.factions ? ["factions"] : [])] : [FRIENDLY_ODDS];
  const [goals, vary] = [new Set(aims), new Set()];
  const groups = sheets.map((sheet) => {
    const knobs = knobsOf(sheet).map(([label, knob]) => tick(label, knob, vary));
    const heading = h("h3", sheet.name || t("packs.settings"));
    return knobs.length > 0 && [heading, h("div.chips", knobs)];
  });
  const panel = h(
    "section.panel.lab-tuning",
    h("h2", t("lab.goals")),
    h(
      "div.chips",
      aims.map((aim) => tick(t(`lab.goal.${aim.split("=")[0]}`), aim, goals)),
    ),
    h("h2", t("lab.knobs")),
    h("p.small", t("lab.knobs.about")),
    groups.reverse(),
  );
  const whole = () => ({ goals: [...goals], vary: [...vary] });
  return { panel, asked: () => (goals.size && vary.size ? whole() : t("lab.needs_knobs")) };
}

/**
 * Each setting that is a number, or each column of numbers, with its range for `--vary`.
 * @param {Sheet} sheet
 * @returns {[string, string][]}
 */
function knobsOf({ name, columns, rows }) {
  if (!name) {
    const numbers = rows.filter(([key, value]) => key !== "format" && NUMBER.test(value));
    return numbers.map(([key, value]) => {
      const knob = `${key.replace(/\[(\d+)\]/g, ".$1")}=${range([value], 0.5, 4)}`;
      return [`${key.replaceAll("_", " ")} (${value})`, knob];
    });
  }
  return Object.keys(columns).flatMap((column, at) => {
    const cells = rows.map((row) => row[at]).filter(Boolean);
    if (column === "id" || !cells.length || !cells.every((cell) => NUMBER.test(cell))) return [];
    return [[column.replaceAll("_", " "), `${name}.*.${column}=${range(cells, 0.25, 1)}`]];
  });
}

/**
 * So much of their mean either way, and for whole numbers no less than `least`.
 * @param {string[]} cells
 * @param {number} share
 * @param {number} least
 */
function range(cells, share, least) {
  if (cells.some((cell) => cell.includes("."))) return `+-${100 * share}%`;
  const mean = cells.reduce((sum, cell) => sum + Math.abs(Number(cell)), 0) / cells.length;
  return `+-${Math.max(least, Math.round(share * mean))}`;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {Set<string>} chosen changed as the designer ticks
 */
function tick(label, value, chosen) {
  const onchange = () => chosen.delete(value) || chosen.add(value);
  return h("label.chip", input({ type: "checkbox", checked: chosen.has(value), onchange }), label);
}
