/** Requests, allies, pacts and wars, and what can be offered to each state. */

import { h } from "/static/js/lib/dom.js";
import { decimal, percent, seatName, t } from "/static/js/lib/messages.js";
import { awaited, replies, replyCard } from "./replies.js";
import { banner, goods, guarded, why } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Action, Commands, Request} from "./types.js" */

const GROUPS = ["ally", "pact", "war", "neighbour", "peace"];

/**
 * @param {Position} now
 * @param {Commands} commands
 */
export function diplomacyPanel(now, commands) {
  const { states } = now.scene;
  const near = now.neighbours();
  const groupOf = (/** @type {string} */ flag) =>
    now.relation(flag) === "peace" && near.has(flag) ? "neighbour" : now.relation(flag);
  const largestFirst = Object.keys(states).sort(
    (a, b) => states[b].territories - states[a].territories || states[b].troops - states[a].troops,
  );
  const asked = [...replies(now), ...awaited(now)].map(({ state }) => state);
  const groups = GROUPS.map((group) => {
    const members = largestFirst.filter((flag) => groupOf(flag) === group);
    const rows = members.map((flag) =>
      h("li", { "data-key": flag }, banner(now, flag), diplomacyButtons(now, commands, flag)),
    );
    const title = t(`group.${group}`, { count: rows.length });
    if (rows.length === 0) return null;
    const open = group !== "peace" || !now.own || members.some((flag) => asked.includes(flag));
    return h("details", { open, "data-key": group }, h("summary", title), h("ul.states", rows));
  });
  return [requests(now, commands), groups];
}

/**
 * A state's strength and ties, and the viewer's ways of dealing with it.
 * @param {Position} now
 * @param {Commands} commands
 * @param {string} flag
 */
export function diplomacyButtons(now, commands, flag) {
  const { territories: count, troops } = now.scene.states[flag];
  const { level, allies, pacts } = now.realms[flag];
  const seat = now.seatOf(flag);
  const relation = now.relation(flag);
  const turns = now.realm && Math.max(now.realm.pacts[flag], pacts[now.realm.flag]);
  const names = allies.map((ally) => t(`state.${ally}`)).join(" · ");
  return h(
    "div.dealings",
    h(
      "p.small",
      seat !== null && `${seatName(seat)} · `,
      t("ui.strength", { level, count, troops: decimal(troops) }),
      names && ` · ${t("ui.allied_to", { names })}`,
    ),
    relation !== "peace" &&
      h(
        "span.tag",
        { "data-tone": relation },
        relation === "pact" ? t("ui.pact_left", { count: turns }) : t(`tone.${relation}`),
      ),
    [...replies(now), ...awaited(now)].filter(({ state }) => state === flag).map(replyCard),
    now.own && h("div.options", proposalsTo(now, commands, flag)),
  );
}

/**
 * @param {Position} now
 * @param {Commands} commands
 * @param {string} state
 */
function proposalsTo(now, commands, state) {
  const { chances = {}, obstacles = {} } = now.own?.relations[state] ?? {};
  /** @type {(name: string, action: Action, chance?: number | null) => HTMLElement} */
  const overture = (name, action, chance) =>
    guarded(
      [t(`overture.${name}`), typeof chance === "number" && h("small", percent(chance / 100))],
      why(now, obstacles[name]),
      () => commands.compose({ ...action, state }),
      { "data-key": `${name} ${state}` },
    );
  const relation = now.relation(state);
  if (relation === "ally") {
    return [
      overture("ask_aid", { type: "ask_aid" }, chances.aid),
      overture("leave_alliance", { type: "leave_alliance" }),
    ];
  }
  /** @param {string} treaty */
  const offer = (treaty) =>
    overture(treaty, { type: "offer", wishes: { treaty } }, chances[treaty]);
  return [
    offer("alliance"),
    relation !== "pact" && offer("pact"),
    relation === "peace" && overture("declare_war", { type: "declare_war" }),
  ];
}

/**
 * The requests that wait for the viewer, each with its two answers.
 * @param {Position} now
 * @param {Commands} commands
 */
export function requests(now, commands) {
  /** @param {Request} request */
  const card = ({ sender: state, kind, turns }) => {
    if (!now.own) return null;
    const { goods: asked, troops, obstacle } = now.own.requests[state];
    const reply = (/** @type {boolean} */ accept) => () =>
      commands.act({ type: "answer", state, accept });
    return h(
      "div.request",
      { "data-key": `request ${state}` },
      h("p", t(`request.${kind}`, { state, turns })),
      kind === "aid" &&
        h(
          "p.measures",
          asked.some(Boolean) && goods(asked),
          troops > 0 && t("ui.troops", { troops: decimal(troops) }),
        ),
      h(
        "div.options",
        guarded(t("accept.true"), why(now, obstacle), reply(true), { look: "primary" }),
        guarded(t("accept.false"), why(now, null), reply(false)),
      ),
    );
  };
  return now.inbox().map(card);
}
