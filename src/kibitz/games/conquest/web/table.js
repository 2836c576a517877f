/** The Conquest table. */

import { h, patch } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { toast } from "/static/js/parts/toast.js";
import { Controller } from "./controller.js";
import { assaults } from "./dice-tray.js";
import { endingSummary } from "./ending.js";
import { EventLog } from "./event-log.js";
import { Position } from "./position.js";
import { facts, goods, measure, pool } from "./widgets.js";

/** @import {Frame, Reference, Table} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {import("/static/js/lib/types.js").Stage}
 */
export function mount(root, table) {
  const room = new Controller(table);
  const log = new EventLog();
  const read = (/** @type {Frame} */ frame) =>
    new Position(frame, table.reference, table.options, log.upTo(frame.seq));
  root.append(h("div.conquest", room.statusBar, room.standings.element, room.map.element));
  table.sideSlot.append(room.panel);

  return {
    /** @param {Frame} frame */
    show(frame) {
      const now = read(frame);
      room.show(now);
      for (const [seat, flag] of frame.view.picks.entries()) {
        patch(table.seatSlot(seat), h("span.small", standing(now, seat, flag)));
      }
    },

    hear: (entries, fresh) => log.hear(entries, fresh),

    /**
     * The viewer waits only for their own dice, and for another player's against them.
     * @param {Frame} frame
     */
    async animate(events, frame) {
      const now = read(frame);
      for (const assault of assaults(events)) {
        const { state, other } = assault.total;
        const watched = state === now.flag || (other === now.flag && now.seatOf(state) !== null);
        if (watched) await room.tray.play(now, assault);
      }
      for (const { key, args } of events) {
        if (key === "resigned" && !frame.result) toast(t("ui.resigned", args));
        if (key === "conquered") room.map.flash(args.territory);
        if (key === "supplied" && args.state === now.own?.state) room.map.trace(args.path);
      }
    },

    suggest: (action) => room.suggest(action),

    rules: () => troopTable(table.reference),

    summary: (frame) => endingSummary(read(frame)),
  };
}

/**
 * @param {Position} now
 * @param {number} seat
 * @param {string | null} state
 */
function standing(now, seat, state) {
  if (now.view.quitters.includes(seat)) return t(state ? "ui.gave_up" : "ui.quit", { state });
  if (!state) return null;
  const count = now.scene.states[state]?.territories;
  return t(count ? "ui.standing" : "ui.fallen", { state, count });
}

/** @param {Reference} reference */
function troopTable({ troops }) {
  return h(
    "section.troop-table",
    h("h3", t("ui.troop_prices")),
    facts(
      troops.map(({ id, die, price, upkeep }) => [
        [pool([die]), measure(id, t(`troop.${id}`))],
        [goods(price), t("ui.and_upkeep", { upkeep })],
      ]),
    ),
  );
}
