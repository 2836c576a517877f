/** The Projet Nucleus table. */

import { h, patch, set } from "/static/js/lib/dom.js";
import { leadFocus } from "/static/js/lib/focus.js";
import { t } from "/static/js/lib/messages.js";
import { pointOut } from "/static/js/lib/suggested.js";
import { hideTip } from "/static/js/parts/tip.js";
import { actionBar } from "./action-bar.js";
import { fit, ranks } from "./arena.js";
import { portrait } from "./art.js";
import { playOut, sliding } from "./effects.js";
import { pending } from "./pending.js";
import { recruiting } from "./recruiting.js";
import { botSwitch, roundBar } from "./round-bar.js";
import { Viewer } from "./viewer.js";
import { describe, gearName } from "./wording.js";
import { Workings } from "./workings.js";

/** @import {Stage, Table} from "/static/js/lib/types.js" */
/** @import {Frame, Reference} from "./types.js" */

/** Where the keyboard goes when its control has gone: to what is due, or else to a target. */
const ONWARD = [".waiting[data-own] .way", ".aim:not([aria-disabled])", ".key", ".primary"];

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Stage}
 */
export function mount(root, table) {
  const workings = new Workings();
  const top = h("header.bar");
  const arena = h("div.arena");
  const sky = h("div.sky", { "aria-hidden": true });
  const deck = h("section.dock");
  const waiting = h("div.pending");
  const aside = h("div.aside");
  const layout = h(
    "div.nucleus",
    { tabindex: -1 },
    top,
    h("div.field", arena, sky),
    deck,
    h("div.column", waiting, aside),
  );
  root.append(layout);
  leadFocus(
    [layout],
    () => ONWARD.map((each) => layout.querySelector(each)).find(Boolean) ?? layout,
  );
  // "Begin the fight" turns into "Next round" under the pointer: a double click would skip a round.
  top.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  new ResizeObserver(() => requestAnimationFrame(() => fit(arena))).observe(root);
  /** @type {Viewer | undefined} */
  let viewer;

  const redraw = betweenPresses(layout, () => {
    const now = viewer;
    if (!now) return;
    const { view, frame } = now;
    hideTip();
    set(layout, { "data-fighting": view.fighting });
    patch(top, roundBar(now));
    patch(deck, actionBar(now));
    patch(waiting, pending(now));
    const gathering = now.live && !view.fighting;
    const hits = workings.draw(frame.seq);
    const blank = view.fighting && hits.length === 0 && !waiting.hasChildNodes();
    patch(
      aside,
      now.isGm && botSwitch(now),
      gathering ? recruiting(now, () => {}) : hits,
      blank && h("p.small.foretold", t("nucleus.no_hits")),
    );
    for (const seat of view.roster.keys()) patch(table.seatSlot(seat), fightersOf(frame, seat));
    sliding(arena, () => {
      patch(arena, ranks(now));
      fit(arena);
    });
  });

  return {
    /** @param {Frame} frame */
    show(frame) {
      viewer ??= new Viewer(table, frame, redraw);
      const begins = frame.view.fighting && !viewer.view.fighting;
      // Not `mayAct`: with everybody acting at once, a frame is often a moment behind.
      viewer.follow(
        frame,
        frame.seat !== null && !frame.result && !root.closest("[data-replaying]"),
      );
      redraw();
      // On a phone, picking fighters has left the ranks above the screen.
      if (begins && viewer.live && layout.getBoundingClientRect().top < 0) layout.scrollIntoView();
    },
    animate: (events) => playOut(arena, sky, events),
    suggest(action) {
      if (viewer) pointOut(layout, [viewer.prepare(action)]);
    },
    hear: (entries, fresh, head) => workings.hear(entries, fresh, head),
    rules: () => gearList(table.reference),
    summary: survivors,
  };
}

/**
 * Others act at any moment, so drawing waits for a press to end: the control stays under the finger.
 * @param {HTMLElement} layout
 * @param {() => void} draw
 */
function betweenPresses(layout, draw) {
  let held = false;
  let owed = false;
  const redraw = () => {
    owed = held;
    if (!held) draw();
  };
  const release = () =>
    setTimeout(() => {
      held = false;
      if (owed) redraw();
    });
  layout.addEventListener("pointerdown", (event) => {
    held = event.button === 0 && !(event.target instanceof HTMLSelectElement);
  });
  addEventListener("pointercancel", release);
  addEventListener("pointerup", release);
  return redraw;
}

/**
 * Whom a seat plays.
 * @param {Frame} frame
 * @param {number} seat
 */
function fightersOf({ view }, seat) {
  const own = view.fighters.filter((each) => each.seat === seat);
  const names = own.filter((each) => each.side === "party").map((each) => each.name);
  if (own.length > names.length) names.push(t("side.enemy"));
  return h("p.small.cast", names.join(", "));
}

/** @param {Frame} frame */
function survivors({ view }) {
  const party = view.fighters.filter((each) => each.side === "party");
  return h(
    "ul.survivors",
    party.map(({ name, portrait: likeness, side, hp }) =>
      h(
        "li",
        { "data-fallen": hp === 0 },
        portrait(likeness, side),
        h("b", name),
        h("small", hp ? t("nucleus.mean_hp", { mean: hp }) : t("nucleus.fell")),
      ),
    ),
  );
}

/** @param {Reference} reference */
function gearList(reference) {
  const { weapons, armours, skills } = reference;
  const ids = [weapons, armours, skills].flatMap(Object.keys);
  return h(
    "ul.armoury",
    ids.map((id) => h("li", h("b", gearName(id)), ` ${describe(reference, id)}`)),
  );
}
