/** One student's report: each lesson with its verdict, the total, and every point with its cause. */

import { h } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { signed } from "/static/js/lib/signed.js";
import { educationCard, studentCard } from "./cards.js";
import { mark } from "./desks.js";
import { pack, picture, subjectRibbon } from "./pack.js";
import { aidText, partsOf, reasonText } from "./wording.js";

/** @import {Award, Report, Taught, Verdict} from "./types.js" */

/**
 * @param {Report} report
 * @param {number} step how many verdicts to show; one more than there are lessons shows the outcome
 */
export function reportSheet({ desk, threshold, outcome, awards }, step) {
  const verdicts = desk.verdicts.slice(0, step);
  const total = verdicts.reduce((sum, verdict) => sum + verdict.power, 0);
  const told = outcome && step > desk.lessons.length;
  return h(
    "article.report",
    { "data-outcome": told ? outcome : null },
    h("div.report-student", studentCard(desk.student), desk.subject && subjectRibbon(desk.subject)),
    h(
      "ol.report-lessons",
      desk.lessons.map((taught, at) =>
        lessonLine(taught, verdicts[at], at === step - 1, at === step),
      ),
    ),
    h(
      "div.report-result",
      desk.student && gauge(total, threshold, pack.students[desk.student], desk.subject),
      told && h("h3.stamp", outcome !== "failed" && picture("inspires"), t(`outcome.${outcome}`)),
      told &&
        h("ul.awards", awards.length ? awards.map(awardLine) : h("li", t("mentor.no_points"))),
    ),
  );
}

/**
 * @param {Taught} taught
 * @param {Verdict | undefined} verdict
 * @param {boolean} latest
 * @param {boolean} next
 */
function lessonLine(taught, verdict, latest, next) {
  return h(
    "li",
    {
      "data-seat": taught.seat,
      "data-latest": latest,
      "data-next": next,
      "data-missed": verdict?.power === 0,
    },
    educationCard(taught.lesson),
    h(
      "div",
      h("b.owner", seatName(taught.seat)),
      verdict && h("div.verdict", verdictLines(verdict), h("small", aidText(taught))),
    ),
  );
}

/** @param {Verdict} verdict */
export function verdictLines(verdict) {
  return [mark(verdict), h("p", reasonText(verdict)), h("small", partsOf(verdict))];
}

/**
 * The power so far, against the student's two thresholds.
 * @param {number} total
 * @param {number} threshold the one that counts
 * @param {Record<string, any>} student
 * @param {string | null} subject
 */
function gauge(total, threshold, { low, high, interests }, subject) {
  const eager = interests.includes(subject) ? "mentor.keen" : "mentor.inspired";
  const lowered = threshold > low ? "mentor.halfway" : eager;
  const why = subject && low < high && (threshold === high ? "mentor.indifferent" : lowered);
  const notches = [...new Set([low, threshold, high])];
  const most = high * 1.15;
  const notch = (/** @type {number} */ at) =>
    h("span", { "--at": at / most, "data-void": at < threshold }, at);
  return h(
    "div.gauge",
    h("p", t("mentor.total", { total, threshold }), why && h("small", t(why, { subject }))),
    h("div.gauge-bar", h("i", { "--at": Math.min(1, total / most) }), notches.map(notch)),
  );
}

/**
 * @param {Award} award
 * @param {number} order
 */
function awardLine({ seat, reason, points }, order) {
  return h(
    "li",
    { "data-seat": seat, "--order": order },
    h("b", signed(points)),
    t("mentor.award", { seat, reason }),
  );
}
