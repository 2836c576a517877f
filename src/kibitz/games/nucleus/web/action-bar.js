/** The fighter in hand, and a key for each thing that they can do. */

import { h, icon } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { gearGlyph, glyph, lamps, portrait } from "./art.js";
import { control, menu } from "./controls.js";
import { openFighter } from "./fighter-dialog.js";
import { openRecruiting } from "./recruiting.js";
import { describe, gearName, nameOf, reason } from "./wording.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Fighter, Viewer} from "./types.js" */

/** @param {Viewer} viewer */
export function actionBar(viewer) {
  const { actor } = viewer;
  if (!viewer.live) return null;
  if (actor) return [heading(viewer, actor), h("div.keys", keys(viewer, actor))];
  if (viewer.isGm) return h("p.next-step", gmAdvice(viewer));
  const recruit = button(t("type.pick"), () => openRecruiting(viewer), { look: "primary" });
  return h("div.row", h("p.next-step", t("refusal.no_character")), recruit);
}

/**
 * @param {Viewer} viewer
 * @param {Fighter} actor
 */
function heading(viewer, actor) {
  const stance = menu(
    t("ask.stance"),
    viewer.reference.stances.map((each) => [each, t(`stance.${each}`)]),
    actor.stance,
    (chosen) => viewer.act({ type: "stance", fighter: actor.id, stance: chosen }),
  );
  const ownDice = button(t("nucleus.own_dice"), () => flipDice(viewer), {
    icon: "die",
    "aria-pressed": viewer.ownDice,
    "aria-label": t("nucleus.own_dice"),
    title: t("nucleus.own_dice"),
    "data-key": "own-dice",
  });
  const more = t(viewer.isGm ? "nucleus.adjust" : "nucleus.sheet");
  return h(
    "header",
    portrait(actor.portrait, actor.side),
    h("div.who", h("h2", nameOf(actor)), lamps(actor.ap, actor.ap + actor.spent)),
    h("p.next-step", advice(viewer, actor)),
    viewer.view.real_dice && ownDice,
    h("label.stance", { "data-key": `stance-${actor.id}` }, h("small", t("ask.stance")), stance),
    button(more, () => openFighter(viewer, actor.id), {
      "aria-label": more,
      icon: viewer.isGm ? "pencil" : "person",
      "data-key": "dossier",
    }),
  );
}

/** @param {Viewer} viewer */
function gmAdvice({ view }) {
  const sides = new Set(view.fighters.map((each) => each.side));
  return t(sides.size > 1 ? "nucleus.gm_advice" : "nucleus.muster_advice");
}

/** @param {Viewer} viewer */
function flipDice(viewer) {
  viewer.ownDice = !viewer.ownDice;
  viewer.redraw();
}

/**
 * @param {Viewer} viewer
 * @param {Fighter} actor
 */
function advice(viewer, actor) {
  const { no, finished } = viewer.scene.fighters[actor.id];
  if (no) return reason(no);
  if (!viewer.view.fighting) return viewer.isGm ? gmAdvice(viewer) : t("nucleus.wait_for_gm");
  if (finished) return t("nucleus.finished");
  if (viewer.ready) return t("nucleus.pick_target", { using: viewer.ready });
  const unarmed = viewer.actions[actor.arms[0].weapon].no;
  return unarmed?.code === "no_target" ? t("nucleus.pick_deed") : reason(unarmed);
}

/**
 * @param {Viewer} viewer
 * @param {Fighter} actor
 */
function keys(viewer, actor) {
  const { reference, actions } = viewer;
  const { ap } = reference;
  const { able, finished, reloads } = viewer.scene.fighters[actor.id];
  if (!able) return [];
  /** @type {(id: string, cost: number, note: string | false) => HTMLElement} */
  const gear = (id, cost, note) =>
    control(
      keyFace(gearGlyph(reference, id), gearName(id), cost, note),
      actions[id].no,
      () => viewer.arm(id),
      { ...keyProps(id, cost), "aria-pressed": viewer.ready === id, tip: about(id) },
    );
  /** @type {(id: string) => () => string} */
  const about = (id) => () => describe(reference, id);
  /** @type {(name: string, picture: Node, cost: number, weapon?: string) => HTMLElement} */
  const plain = (name, picture, cost, weapon) =>
    control(
      keyFace(picture, t(`do.${name}`), cost, weapon && gearName(weapon)),
      actions[name]?.no,
      () => viewer.perform(actor, { do: name, weapon }),
      keyProps(name, cost),
    );
  const loading = reloads.map((weapon) => plain("reload", glyph("reload"), ap.reload, weapon));
  if (!viewer.view.fighting) return loading;
  return [
    ...actor.arms.map((arm) => {
      const ammunition = reference.weapons[arm.weapon].shots > 0 && t("nucleus.loaded", arm);
      return gear(arm.weapon, ap.attack, ammunition);
    }),
    ...actor.skills.map((id) => {
      const count = actor.cooldowns[id];
      return gear(id, ap.skill, count > 0 && t("nucleus.ready_in", { count }));
    }),
    ...loading,
    actor.sheltered
      ? plain("emerge", glyph("emerge"), 0)
      : plain("shelter", glyph("sheltered"), ap.shelter),
    !finished && plain("pass", icon("check"), 0),
  ];
}

/**
 * @param {Node} picture
 * @param {string} name
 * @param {number} cost
 * @param {string | false | undefined} note
 * @returns {Child}
 */
function keyFace(picture, name, cost, note) {
  return [picture, h("b", name), h("small", lamps(cost), note)];
}

/**
 * @param {string} id
 * @param {number} count its cost
 */
function keyProps(id, count) {
  return { look: "key", "aria-description": t("nucleus.ap", { count }), "data-key": `key-${id}` };
}
