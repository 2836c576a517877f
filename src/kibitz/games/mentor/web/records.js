/** Looking back: every report so far, the final scores, and the key to the cards. */

import { h } from "/static/js/lib/dom.js";
import { seatName, t } from "/static/js/lib/messages.js";
import { openDialog } from "/static/js/parts/dialog.js";
import { educationCard, studentCard } from "./cards.js";
import { pack } from "./pack.js";
import { reportSheet } from "./report.js";
import { pointsOf } from "./teachers.js";

/** @import {Frame, Report} from "./types.js" */

/** @param {Report[]} reports */
export function reportCards(reports) {
  return reports.map((report) =>
    h(
      "div.chalkboard.archived",
      { tabindex: 0 }, // for the keyboard to scroll by
      h("h2", t("mentor.report", { semester: report.semester, desk: report.desk.number })),
      reportSheet(report, report.desk.lessons.length + 1),
    ),
  );
}

/** @param {Report[]} reports */
export function openReports(reports) {
  openDialog(t("mentor.reports"), reportCards(reports), "wide");
}

/** @param {Frame} frame */
export function finalScores({ view }) {
  const semesters = Array.from({ length: view.semester }, (_, at) => at + 1);
  const ranked = [...view.scores.keys()].sort(
    (one, other) => view.scores[other] - view.scores[one],
  );
  /** @param {number} seat */
  const row = (seat) =>
    h(
      "tr",
      { "data-seat": seat },
      h("th", { scope: "row" }, seatName(seat)),
      semesters.map((semester) =>
        h(
          "td",
          pointsOf(
            view.reports.filter((each) => each.semester === semester),
            seat,
          ),
        ),
      ),
      h("td", h("b", view.scores[seat])),
    );
  const heads = [
    t("mentor.teacher"),
    ...semesters.map((semester) => t("mentor.semester", { semester })),
    t("mentor.score"),
  ];
  return h(
    "table.semester-scores",
    h(
      "thead",
      h(
        "tr",
        heads.map((head) => h("th", head)),
      ),
    ),
    h("tbody", ranked.map(row)),
  );
}

export function openKey() {
  openDialog(t("mentor.key"), gallery(), "wide");
}

/** How to read the cards, and the whole deck. */
export function gallery() {
  const [student] = Object.keys(pack.students);
  const ids = Object.keys(pack.cards).filter((id) => pack.cards[id].copies > 0);
  const lesson =
    ids.find((id) => pack.cards[id].kind === "teach" && pack.cards[id].cures) ?? ids[0];
  /**
   * @param {string} key
   * @param {Node[]} cards
   */
  const fold = (key, cards) => h("details", h("summary", t(key)), h("div.spread", cards));
  return h(
    "div.gallery",
    h(
      "div.legend",
      studentCard(student),
      h("p", t("mentor.legend.student")),
      educationCard(lesson),
      h("p", t("mentor.legend.lesson")),
    ),
    fold("mentor.all_students", Object.keys(pack.students).map(studentCard)),
    fold(
      "mentor.all_cards",
      ids.map((id) => educationCard(id)),
    ),
  );
}
