/** The bar over the map, and the guide that walks a newcomer through the first turn. */

import { h } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { recall, remember } from "/static/js/lib/storage.js";
import { button, iconButton } from "/static/js/parts/button.js";
import { idleText } from "/static/js/table/prompt.js";
import { verdictOf } from "./ending.js";
import { absence, change, GOODS, glyph, guarded, measure, why } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Commands, Own} from "./types.js" */

const GUIDED = "conquest.guided";
/** The steps of the guide, each with the actions that complete it. */
const STEPS = Object.entries({
  recruit: ["recruit", "muster", "conscription"],
  offer: ["offer"],
  attack: ["attack"],
  end: [],
});
/** The first step that the player has not passed over with Next. */
let unread = 0;

/**
 * @param {Position} now
 * @param {Commands} commands
 */
export function statusBar(now, commands) {
  const { own, view, frame } = now;
  const limit = now.reference.round_limit;
  const round = h("b.round", t(limit ? "ui.round_of" : "ui.round", { round: view.round, limit }));
  const status = h(
    "p.status",
    frame.result ? verdictOf(now).title : absence(now) || idleText(frame),
  );
  if (!own || frame.result) return [view.round > 0 && round, status];
  const { treasury } = now.scene.states[own.state];
  const stocks = GOODS.map((name, at) =>
    measure(name, [decimal(treasury[at]), h("small", change(own.outlook.net[at]))]),
  );
  const end = () => commands.act({ type: "end_turn" });
  const attacks = h(
    "span.measure",
    glyph("attack"),
    t("ui.attacks_left", { count: view.attacks_left }),
  );
  return [
    round,
    h("span.measures", stocks),
    frame.mayAct ? h("p.status", attacks) : status,
    guarded(t("type.end_turn"), why(now, view.breach && "occupy_first"), end, { look: "primary" }),
    view.round === limit && h("p.alert", t("standings.last_round")),
    frame.mayAct && alerts(own, commands),
  ];
}

/**
 * What ending the turn as it stands would do to the viewer's own armies.
 * @param {Own} own
 * @param {Commands} commands
 */
function alerts({ outlook: { weakened, deserters } }, commands) {
  const count = new Set(weakened.map(({ land }) => land)).size;
  const said = [
    count > 0 && t("ui.alert_dice", { count }),
    deserters > 0 && t("ui.alert_deserters", { troops: deserters }),
  ].filter(Boolean);
  const props = { type: "button", "data-key": "alert", onclick: () => commands.browse("state") };
  return said.length > 0 && h("button.alert", props, said.join(" "), " ", h("u", t("ui.see_why")));
}

/**
 * The next thing to try, during the first turn of a first game.
 * @param {Position} now
 * @param {() => void} redraw
 */
export function guide(now, redraw) {
  const { round, done } = now.view;
  if (now.own && round > 1) remember(GUIDED, true);
  if (round !== 1 || !now.frame.mayAct || recall(GUIDED, false)) return null;
  const taken = STEPS.findLastIndex(([, kinds]) => kinds.some((kind) => done.includes(kind))) + 1;
  const reached = Math.max(taken, unread);
  const next = () => {
    unread = reached + 1;
    redraw();
  };
  const dismiss = () => {
    remember(GUIDED, true);
    redraw();
  };
  return h(
    "div.hint.guide",
    h("b", t("guide.step", { step: reached + 1, steps: STEPS.length })),
    h("p", t(`guide.${STEPS[reached][0]}`)),
    reached < STEPS.length - 1 && button(t("guide.next"), next, { look: "quiet" }),
    iconButton("close", t("guide.dismiss"), dismiss),
  );
}
