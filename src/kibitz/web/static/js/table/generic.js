/** The table of any game that has none of its own: grids, cards and facts, played by clicking. */

import { whyNot } from "../lib/choices.js";
import { fill, h, set } from "../lib/dom.js";
import { labelOf, seatName, t } from "../lib/messages.js";
import { beat } from "../lib/motion.js";
import { button } from "../parts/button.js";
import { card } from "../parts/card.js";
import { meter } from "../parts/meter.js";
import { forecast } from "../parts/odds.js";
import { hideTip, showTip } from "../parts/tip.js";
import { entryForm, optionButton } from "./controls.js";
import { Picker } from "./picker.js";
import { idleText } from "./prompt.js";

/** @import {Choice, Frame, Stage, Table} from "../lib/types.js" */
/**
 * @typedef {object} Tile
 * @property {number | string | null} value
 * @property {string | null} label
 * @property {number | null} seat
 * @property {[number, number] | null} meter
 * @property {boolean} face_down
 * @property {boolean} marked
 */
/**
 * @typedef {object} Panel
 * @property {"grid" | "cards" | "facts"} kind
 * @property {Tile[][]} rows
 * @property {Tile[]} tiles
 * @property {string} title
 * @property {string[]} fields
 * @property {number | null} seat
 * @property {Record<string, unknown>} values
 */

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @returns {Stage}
 */
export function mount(root, table) {
  /** @type {Frame<any, Panel[]>} */
  let frame;
  /** For a subset: the tiles or buttons that are picked. @type {Map<unknown, unknown>} */
  const picked = new Map();
  /** The answers that some tile gives. @type {Set<unknown>} */
  const onTiles = new Set();
  /** @type {HTMLElement[]} */
  let refreshers = [];
  const felt = h("div.felt");
  const bar = h("div.panel.prompt");
  const picker = new Picker(table, () => {
    picked.clear();
    refresh();
  });
  root.append(h("div.generic", felt, bar));

  /**
   * The answers that a click on a tile gives: its value, perhaps after the one kind of action
   * that could take it.
   * @param {Panel} panel
   * @param {Tile} tile
   */
  function answersOf(panel, { value }) {
    const choice = picker.step?.choice;
    /** @param {Choice} each */
    const takes = (each) => concerns(panel, each) && each.options.includes(value);
    if (!choice?.options) return null;
    if (takes(choice)) return [value];
    const kinds = choice.options.filter(
      (_, at) => choice.next?.[at].kind === "one" && takes(choice.next[at]),
    );
    return kinds.length === 1 && !picker.canGoBack ? [kinds[0], value] : null;
  }

  /**
   * @param {HTMLElement} element
   * @param {Panel} panel
   * @param {Tile} tile
   */
  function wire(element, panel, tile) {
    const explain = () => {
      const choice = picker.step?.choice;
      const reason = choice && panel.fields.includes(choice.field) && whyNot(choice, tile.value);
      if (reason) showTip(element, reason);
    };
    const onrefresh = () => {
      const answers = answersOf(panel, tile);
      if (answers?.length === 1) onTiles.add(tile.value);
      const chosen = Object.entries(picker.step?.action ?? {}).some(
        ([field, value]) => panel.fields.includes(field) && value === tile.value,
      );
      set(element, {
        "data-offered": Boolean(answers),
        "aria-pressed": chosen || picked.has(tile),
      });
    };
    const onclick = () => {
      const answers = answersOf(panel, tile);
      if (!answers) explain();
      else if (picker.step?.choice.kind === "some") flip(tile, tile.value);
      else picker.answer(...answers);
    };
    set(element, {
      "data-value": tile.value,
      onrefresh,
      onclick,
      onpointerenter: explain,
      onpointerleave: hideTip,
    });
    refreshers.push(element);
    return element;
  }

  /**
   * @param {unknown} key
   * @param {unknown} value
   */
  function flip(key, value) {
    if (!picked.delete(key)) picked.set(key, value);
    refresh();
  }

  /** @param {Panel} panel */
  function draw(panel) {
    if (panel.kind === "grid") {
      const cells = panel.rows.flat().map((tile) => wire(cell(tile), panel, tile));
      const shape = { "--columns": panel.rows[0].length, "--rows": panel.rows.length };
      return h(
        "div.grid",
        shape,
        {
          "data-plain": panel.rows
            .flat()
            .every((tile) => typeof tile.value === "number" && !tile.label),
        },
        cells,
      );
    }
    if (panel.kind === "cards") {
      const cards = panel.tiles.map((tile) =>
        tile.face_down
          ? card(null)
          : wire(card(t(tile.label ?? ""), { onclick() {} }), panel, tile),
      );
      const title = [panel.seat !== null && seatName(panel.seat), t(panel.title)]
        .filter(Boolean)
        .join(" · ");
      const hidden = panel.tiles.every((tile) => tile.face_down);
      const heading = h("h3", title, h("span.badge", cards.length));
      return (
        cards.length > 0 &&
        h(
          "section.pile",
          { "data-hidden": hidden },
          heading,
          h("div", hidden ? cards.slice(0, 8) : cards),
        )
      );
    }
    const facts = Object.entries(panel.values).map(
      ([key, value]) =>
        value !== "" &&
        h("li.tag", `${t(key)} `, h("b", labelOf(key.replace("field.", ""), value))),
    );
    if (panel.seat === null) return h("ul.tags", facts);
    fill(table.seatSlot(panel.seat), h("ul.tags", facts));
    return null;
  }

  function refresh() {
    hideTip();
    onTiles.clear();
    for (const element of refreshers) element.dispatchEvent(new Event("refresh"));
    const { step } = picker;
    set(bar, { "data-asking": Boolean(step) });
    if (!step) return fill(bar, h("p", idleText(frame)));
    const back =
      picker.canGoBack &&
      button(t("table.back"), () => picker.back(), { look: "quiet", icon: "back" });
    const { action, choice } = step;
    if (choice.odds) {
      const go = button(t("table.confirm"), () => picker.commit(action), { look: "primary" });
      return fill(bar, choice.odds.map(forecast), h("div.row", go, back));
    }
    fill(bar, h("p", t(`ask.${choice.field}`)), h("div.row", controls(choice), back));
  }

  /** @param {Choice} choice */
  function controls(choice) {
    if (!choice.options) return entryForm(choice, (value) => picker.answer(value));
    if (choice.kind === "one") {
      const excluded = onTiles.size ? [] : choice.excluded.map((each) => each.value);
      return [...choice.options.filter((value) => !onTiles.has(value)), ...excluded].map((value) =>
        optionButton(choice, value, () => picker.answer(value)),
      );
    }
    const loose = choice.options.map(
      (value, at) =>
        !onTiles.has(value) &&
        optionButton(choice, value, () => flip(at, value), { "aria-pressed": picked.has(at) }),
    );
    const disabled = picked.size < choice.least || picked.size > choice.most;
    const done = () => picker.answer([...picked.values()]);
    return [
      ...loose,
      h("span.small", t("table.pick_some", choice)),
      button(t("table.confirm"), done, { look: "primary", disabled }),
    ];
  }

  return {
    show(next) {
      frame = next;
      refreshers = [];
      fill(felt, frame.scene.map(draw));
      picker.restart(frame.mayAct);
    },
    animate: (events) => beat(events[0].args.seat === frame.seat ? 0 : 250),
  };
}

/**
 * Whether a panel's tiles can answer a question.
 * @param {Panel} panel
 * @param {Choice} choice
 */
function concerns(panel, choice) {
  return (
    Boolean(choice.options) && (panel.fields.length === 0 || panel.fields.includes(choice.field))
  );
}

/** @param {Tile} tile */
function cell(tile) {
  const name = tile.label && t(tile.label);
  const owner = tile.seat !== null && seatName(tile.seat);
  const label = [tile.value, owner, name, tile.meter?.join("/")].filter(Boolean).join(", ");
  const words = name && h("span", name);
  return h(
    "button.cell",
    { type: "button", "aria-label": label, "data-marked": tile.marked },
    owner
      ? h("span.counter", { "data-seat": tile.seat }, words, tile.meter && meter(...tile.meter))
      : words,
  );
}
