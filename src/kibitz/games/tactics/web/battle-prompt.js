/** The bar under the board in a battle: what to do next, and the buttons for it. */

import { after } from "/static/js/lib/choices.js";
import { h, patch, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { optionButton } from "/static/js/table/controls.js";
import { idleText } from "/static/js/table/prompt.js";
import { abilityGlyph, glyph } from "./art.js";
import { reachLegend } from "./board.js";
import { describe } from "./piece-card.js";
import { pieceAt } from "./squares.js";

/** @import {Choice} from "/static/js/lib/types.js" */
/** @import {Plan} from "./plan.js" */
/** @import {Frame, Parts, Reference} from "./types.js" */

/**
 * Where the viewer's turn has got to, and what the buttons can do about it.
 * @typedef {object} Turn
 * @property {Frame} frame
 * @property {Choice | undefined} types the kinds of action, if the viewer may act
 * @property {Plan | undefined} plan
 * @property {boolean} showsReach
 * @property {(action: object) => unknown} commit
 * @property {() => void} back
 * @property {() => void} redraw
 * @property {() => void} flipReach
 */

/**
 * @param {Parts} parts
 * @param {Turn} turn
 */
export function showPrompt({ prompt, table }, turn) {
  const { frame, types, plan, showsReach } = turn;
  const reach =
    !frame.result &&
    button([glyph("crosshair"), t("tactics.reach")], turn.flipReach, {
      "aria-pressed": showsReach,
      "data-key": "reach",
    });
  const legend = reach && showsReach && reachLegend();
  set(prompt, { "data-asking": Boolean(types) });
  if (plan)
    patch(prompt, h("p", t(hintFor(plan))), h("div.row", planButtons(table.reference, turn, plan)));
  else if (types) {
    const hint = t(after(types, "act") ? "tactics.pick_piece" : "refusal.nobody_can_act");
    patch(prompt, h("p", hint, legend), h("div.row", reach, turnButtons(turn, types)));
  } else patch(prompt, h("p", idleText(frame), legend), h("div.row", reach));
}

/**
 * @param {Turn} turn
 * @param {Choice} types
 */
function turnButtons({ commit }, types) {
  const pointless = types.excluded.some(
    ({ code }) => code === "no_blackout" || code === "blackout_used",
  );
  /** @type {(type: string, props?: object) => HTMLElement} */
  const offer = (type, props) =>
    optionButton(types, type, () => commit({ type }), { "data-key": type, ...props });
  const label = [glyph("blackout"), t("then.blackout")];
  return [!pointless && offer("blackout", { label, title: t("mechanic.blackout") }), offer("pass")];
}

/**
 * @param {Reference} reference
 * @param {Turn} turn
 * @param {Plan} plan
 */
function planButtons(reference, turn, plan) {
  const back = button(t("table.back"), turn.back, {
    look: "quiet",
    icon: "back",
    "data-key": "back",
  });
  const { armed } = plan;
  if (plan.helping) {
    const help = () => turn.commit(plan.action("ability", armed ?? undefined));
    const props = { look: "primary", "data-key": "ability" };
    return [back, armed && button(t("table.confirm"), help, props)];
  }
  return [
    back,
    abilityButton(reference, turn, plan),
    plan.moves &&
      button(t("tactics.just_move"), () => turn.commit(plan.action("stop")), {
        look: armed ? undefined : "primary",
        "data-key": "stop",
      }),
    armed &&
      button([glyph("attack"), t("then.attack")], () => turn.commit(plan.action("attack", armed)), {
        look: "danger",
        "data-key": "attack",
      }),
  ];
}

/**
 * @param {Reference} reference
 * @param {Turn} turn
 * @param {Plan} plan
 */
function abilityButton({ kinds, abilities }, turn, plan) {
  // Where the piece has nothing to do in place, any other square tells whether it has an ability.
  const followUps = plan.followUps ?? plan.destinations.next?.[0];
  const id = kinds[pieceAt(turn.frame.view, plan.piece)?.kind ?? ""].ability;
  if (!followUps || followUps.excluded.some(({ code }) => code === "no_active_ability"))
    return null;
  const use = () => {
    if (!plan.allies) return turn.commit(plan.action("ability"));
    Object.assign(plan, { helping: true, armed: null });
    return turn.redraw();
  };
  const props = {
    label: [abilityGlyph(abilities[id]), t(`ability.${id}`)],
    title: describe(abilities[id]),
    "data-key": "ability",
  };
  if (plan.followUps) return optionButton(plan.followUps, "ability", use, props);
  return optionButton({ ...plan.destinations, options: [] }, plan.piece, use, props);
}

/** @param {Plan} plan */
function hintFor(plan) {
  if (plan.helping) return plan.armed ? "tactics.confirm_ally" : "tactics.pick_ally";
  if (plan.armed) return "tactics.confirm_attack";
  if (plan.moves)
    return after(plan.followUps, "attack") ? "tactics.pick_deed" : "tactics.confirm_move";
  const marks = [...plan.marks(plan.to).values()];
  return marks.includes("target") || marks.includes("later")
    ? "tactics.pick_move"
    : "tactics.only_move";
}
