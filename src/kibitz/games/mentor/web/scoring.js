/** The end of a semester: the students turn over one by one, at the viewer's own pace. */

import { h, onPage, patch, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { animate, beat } from "/static/js/lib/motion.js";
import { button } from "/static/js/parts/button.js";
import { assistantPicker } from "./assisting.js";
import { reportSheet } from "./report.js";
import { showTeachers } from "./teachers.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Frame, Report, Table} from "./types.js" */

const VERDICT_MS = 950;

export class Scoring {
  /** How many of the match's reports the viewer has been shown. */
  watched = 0;
  /** The student on show, and how far their report has got. */
  #place = { student: "", step: 0 };
  #run = 0;
  #release = () => {};

  /**
   * @param {HTMLElement} root
   * @param {Table} table
   */
  constructor(root, table) {
    this.root = root;
    this.table = table;
  }

  /** Stop whatever is being played. */
  interrupt() {
    this.#run++;
    this.#release();
  }

  /**
   * Play each report that is new, and then lead up to the lesson that the match waits on.
   * @param {Frame} frame
   */
  async play(frame) {
    const { reports } = frame.view;
    const run = ++this.#run;
    const skip = () => {
      this.watched = reports.length;
      this.interrupt();
    };
    const hurry = () => button(t("mentor.skip"), skip, { look: "quiet" });
    while (this.watched < reports.length && run === this.#run) {
      const report = reports[this.watched];
      showTeachers(this.table, frame, reports.slice(this.watched));
      await this.#unfold(report, run, hurry);
      if (run !== this.#run) return;
      this.watched++;
      showTeachers(this.table, frame, reports.slice(this.watched));
      const more = reports[this.watched]?.semester === report.semester || frame.scene.hearing;
      const label = more
        ? "mentor.next_student"
        : frame.result
          ? "mentor.results"
          : "mentor.next_semester";
      await new Promise((resolve) => {
        this.#release = () => resolve(null);
        const next = button(t(label), this.#release, { look: "primary.big", "data-do": "next" });
        this.#draw(report, report.desk.lessons.length + 1, [more && hurry(), next]);
        onPage(next).focus({ preventScroll: true });
      });
    }
    const open = openReport(frame);
    if (open && run === this.#run) await this.#unfold(open, run, () => null);
  }

  /**
   * Show the student whom the match waits on, if there is one. Returns whether there is.
   * @param {Frame} frame
   */
  showHearing(frame) {
    const open = openReport(frame);
    if (!open || !frame.scene.hearing) return false;
    const step = open.desk.verdicts.length;
    const { lesson, seat } = open.desk.lessons[step];
    const footer = frame.mayAct
      ? assistantPicker(this.table, lesson, frame.scene.hearing.options)
      : h("p", t("mentor.choosing", { seat }));
    this.#draw(open, step, footer);
    return true;
  }

  /**
   * @param {Report} report
   * @param {number} run
   * @param {() => Child} footer
   */
  async #unfold(report, run, footer) {
    if (this.#place.student !== keyOf(report)) {
      this.#draw(report, 0, footer());
      const card = this.root.querySelector(".report-student .card");
      if (card) await turnOver(card);
    }
    for (let step = this.#place.step + 1; step <= report.desk.verdicts.length; step++) {
      if (run !== this.#run) return;
      this.#draw(report, step, footer());
      await beat(VERDICT_MS);
    }
  }

  /**
   * @param {Report} report
   * @param {number} step
   * @param {Child} footer
   */
  #draw(report, step, footer) {
    const arriving = this.#place.student !== keyOf(report);
    this.#place = { student: keyOf(report), step };
    const title = t("mentor.report", { semester: report.semester, desk: report.desk.number });
    patch(
      this.root,
      h(
        "div.chalkboard.ceremony",
        { "data-key": keyOf(report) },
        h("h2", title),
        reportSheet(report, step),
        h("footer", footer),
      ),
    );
    if (arriving || this.root.querySelector(".assisting")) scrollTo(0, 0);
    else {
      const news = this.root.querySelector(".awards") ?? this.root.querySelector("[data-latest]");
      news?.scrollIntoView({ block: "nearest" });
    }
  }
}

/** @param {Report} report */
function keyOf({ semester, desk }) {
  return `${semester}.${desk.number}`;
}

/**
 * The unfinished report of the student who is being scored.
 * @param {Frame} frame
 * @returns {Report | null}
 */
function openReport({ view, scene }) {
  if (!scene.hearing) return null;
  const desk = view.desks[view.focus - 1];
  return {
    semester: view.semester,
    desk,
    threshold: scene.hearing.threshold,
    outcome: null,
    awards: [],
  };
}

/** @param {Element} card */
async function turnOver(card) {
  const face = /** @type {HTMLElement} */ (card);
  set(face, { "data-turning": true });
  await beat(450);
  await animate(face, [{}, { transform: "rotateY(90deg)" }], 200, "ease-in");
  set(face, { "data-turning": false });
  await animate(face, [{ transform: "rotateY(-90deg)" }, {}], 260);
  await beat(700);
}
