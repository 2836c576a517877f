/** The Enlightening Mentor table. */

import { h, patch, set } from "/static/js/lib/dom.js";
import { leadFocus } from "/static/js/lib/focus.js";
import { t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { hideTip } from "/static/js/parts/tip.js";
import { cardBack } from "./cards.js";
import { desks } from "./desks.js";
import { Draft } from "./draft.js";
import { playOut } from "./effects.js";
import { hand } from "./hand.js";
import { pack } from "./pack.js";
import { prompt } from "./prompt.js";
import { finalScores, gallery, openKey, openReports, reportCards } from "./records.js";
import { Scoring } from "./scoring.js";
import { sharedCards } from "./shared-cards.js";
import { showTeachers } from "./teachers.js";

/** @import {Frame, Table} from "./types.js" */

/** Where the keyboard is taken when a question comes up, in order of preference. */
const ANSWERS = [
  "[data-do=confirm]:enabled, [data-do=subject], [data-do=assist], [data-do=unveil]",
  "[data-target] .pupil",
  ".hand button:not([data-dim], [aria-pressed=true])",
  ".hand button",
  ".pupil",
];

/**
 * @param {HTMLElement} stage
 * @param {Table} table
 * @returns {import("/static/js/lib/types.js").Stage}
 */
export function mount(stage, table) {
  Object.assign(pack, table.reference);
  const root = h("div.mentor");
  const scoring = new Scoring(root, table);
  const draft = new Draft(table, draw);
  /** @type {Frame | null} */
  let shown = null;
  let face = pack.die_sides;
  /** Everybody at a shared screen watches the scoring, so the hand is face down after it. */
  let veiled = false;
  /** The question that was last drawn. @type {Draft["choice"]} */
  let asked;
  const answer = () => ANSWERS.map((each) => root.querySelector(each)).find(Boolean);
  stage.append(root);
  leadFocus([root], answer);
  addEventListener("keydown", ({ key }) => {
    const busy = draft.action.type === "subject" || document.querySelector("dialog[open]");
    if (key === "Escape" && !busy) draft.cancel();
  });

  function draw() {
    if (!shown || root.querySelector(".ceremony, .spotlight")) return;
    const { view, result } = shown;
    // A fresh turn takes the keyboard only from the class, which is a long way from the hand.
    const keyboard = draft.action.type ? ":focus-visible" : ".desks :focus-visible";
    const leading = draft.choice && draft.choice !== asked && root.querySelector(keyboard);
    asked = draft.choice;
    hideTip();
    if (result && view.desks.length === 0)
      return patch(root, prompt(shown, draft), reportCards(view.reports));
    patch(
      root,
      h("div.chalkboard.classroom", heading(shown), desks(shown, draft), sharedCards(shown, face)),
      veiled ? veil(shown) : [prompt(shown, draft), hand(shown, draft)],
    );
    const next = leading && answer();
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {Frame} frame */
  function veil({ view, seat }) {
    const lift = () => {
      veiled = false;
      draw();
    };
    const cards = view.hands[seat ?? 0].map(() => cardBack());
    return h(
      "div.veil",
      h("div.hand", cards),
      button(t("mentor.unveil", { seat }), lift, { look: "primary", "data-do": "unveil" }),
    );
  }

  return {
    /** @param {Frame} frame */
    show(frame) {
      const { reports } = frame.view;
      set(root, { "data-shared": frame.shared && !frame.result });
      if (!shown || frame.replayed || shown.replayed) scoring.watched = reports.length;
      if (shown && shown.seat !== frame.seat) veiled = false;
      shown = frame;
      scoring.interrupt();
      showTeachers(table, frame, frame.result ? [] : reports.slice(scoring.watched));
      const hearing = scoring.showHearing(frame);
      if (!hearing) root.querySelector(".ceremony, .spotlight")?.remove();
      draft.restart(frame.mayAct && !hearing);
    },

    /** @param {Frame} frame */
    async animate(events, frame) {
      face = events.findLast(({ key }) => key === "rolled")?.args.face ?? face;
      for (const event of events) {
        if (event.key === "semester_began") break; // the rest is about students not yet drawn
        await playOut(root, event, frame);
      }
      if (frame.view.reports.length > scoring.watched || frame.scene.hearing) {
        veiled = frame.shared && !frame.result;
        await scoring.play(frame);
      }
    },

    async suggest(action) {
      const { type, subject, discards } = action;
      if (!shown || shown.seat === null || !draft.root) return;
      if (type === "draw" || (type === "end" && !discards)) draft.cancel();
      else if (!subject) await draft.propose(action, shown.view.hands[shown.seat]);
      const keys = [subject ?? type, `desk-${action.desk}`, `hand-${draft.lifted}`];
      const marks = ["[data-do=confirm]", ...keys.map((key) => `[data-key="${key}"]`)];
      for (const mark of root.querySelectorAll(marks.join())) {
        mark.toggleAttribute("data-suggested", true);
      }
    },

    rules: gallery,
    summary: finalScores,
  };
}

/** @param {Frame} frame */
function heading({ view, scene }) {
  return h(
    "header",
    h("h2", t("mentor.semester_of", { semester: view.semester, semesters: pack.semesters })),
    h("p", t("mentor.to_fill", { count: scene.to_fill, lessons: pack.lessons_per_student })),
    view.reports.length > 0 &&
      button(t("mentor.reports"), () => openReports(view.reports), {
        look: "quiet",
        icon: "book",
        "data-key": "reports",
      }),
    button(t("mentor.key"), openKey, { look: "quiet", "data-key": "key" }),
  );
}
