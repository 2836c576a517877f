import { get } from "../lib/api.js";
import { fill, h, icon, input } from "../lib/dom.js";
import { loadMessages, packMessages, t, useMessages } from "../lib/messages.js";
import { BOTS } from "../lib/players.js";
import { recall, remember } from "../lib/storage.js";
import { openTable } from "../lib/table-tokens.js";
import { packChoice } from "../packs/choice.js";
import { button, iconButton } from "../parts/button.js";
import { chips, toggle } from "../parts/chips.js";
import { cover } from "../parts/cover.js";
import { masthead } from "../parts/masthead.js";
import { pacePicker } from "../parts/pace-picker.js";
import { openRules } from "../parts/rules.js";
import { setting } from "../parts/setting.js";

/** @import {GameInfo} from "../lib/types.js" */

/** The table's pace takes the place of this option. */
const GAMES_OWN_CLOCK = "turn_seconds";

/** @param {string} id */
export async function open(id) {
  /** @type {[GameInfo[], void]} */
  const [games] = await Promise.all([get("games"), loadMessages(id)]);
  const [game] = games.filter((each) => each.id === id);
  const usual = game.late_join ? 1 : Math.min(2, game.max_seats);
  const seats = Array(Math.max(game.min_seats, usual)).fill("invited");
  seats[0] = "here";
  /** @type {Record<string, unknown>} */
  const options = { ...game.hosting_options };
  const name = input({
    type: "text",
    maxlength: 40,
    value: recall("name", ""),
    placeholder: t("setup.name"),
    "aria-label": t("setup.name"),
    oninput: () => remember("name", name.value.trim() || null),
  });
  const settings = h("div.settings");
  const pack = await packChoice(game, (values) => {
    for (const key of Object.keys(options)) delete options[key];
    Object.assign(options, game.hosting_options);
    const offered = { ...game, options: values };
    fill(
      settings,
      Object.keys(values).map((key) => key !== GAMES_OWN_CLOCK && setting(offered, key, options)),
    );
  });
  let advice = true;
  const adviceSwitch = toggle(t("advice.allow"), advice, (on) => {
    advice = on;
  });
  /** @type {import("../parts/pace-picker.js").Pace | undefined} */
  let turn_seconds;
  const pace = pacePicker(game.turn_seconds, (picked) => {
    turn_seconds = picked;
  });
  const start = () =>
    openTable(game.id, seats, options, { pack: pack.chosen()?.id, advice, turn_seconds });
  const rules = async () => {
    const hasNone = turn_seconds === "off" && game.options[GAMES_OWN_CLOCK]?.values.includes("off");
    const inForce = hasNone ? { ...options, [GAMES_OWN_CLOCK]: "off" } : options;
    useMessages(await packMessages(game.id, pack.chosen()?.id, inForce));
    openRules();
  };
  document.body.append(
    masthead(game.name),
    h(
      "main.page.setup",
      h(
        "aside.game",
        cover(game),
        h(
          "div.game-text",
          h("h1", { lang: game.lang }, game.name),
          h("p", { lang: game.lang }, game.summary),
          h("div.row", button(t("rules.heading"), rules, { icon: "book" })),
          h("p.small", { lang: game.lang }, game.credit),
        ),
      ),
      h(
        "div.setup-steps",
        h(
          "section.panel",
          h("h2", t("setup.who")),
          seatList(game, seats),
          game.late_join && h("p.small", t("setup.join_later")),
        ),
        h("section.panel", h("h2", t("pace.title")), pace),
        h("section.panel", h("h2", t("setup.how")), settings, adviceSwitch),
        pack.panel,
        h("div.inline-form", name, button(t("setup.start"), start, { look: "primary.big" })),
      ),
    ),
  );
}

/** @returns {[string, import("../lib/dom.js").Child][]} */
function holders() {
  return [
    ["here", [icon("person"), t("setup.here")]],
    ["invited", [icon("link"), t("setup.invited")]],
    ...BOTS.map((bot) => /** @type {[string, string]} */ ([bot, t(`bot.${bot}`)])),
  ];
}

/**
 * @param {GameInfo} game
 * @param {string[]} seats changed as the player picks
 */
function seatList(game, seats) {
  const list = h("div.seat-list");
  /** @param {() => void} change */
  const redrawAfter = (change) => () => {
    change();
    draw();
  };
  function draw() {
    const rows = seats.map((holder, seat) => {
      const referee = game.refereed && seat === 0;
      const number = game.refereed ? seat : seat + 1;
      const label = referee ? t("seat.referee") : t("seat.numbered", { number });
      const remove = redrawAfter(() => seats.splice(seat, 1));
      return h(
        "div.seat-choice",
        { "data-seat": seat },
        h("span.avatar", { title: label }, referee ? icon("book") : seat + 1),
        chips(label, holders(), holder, (picked) => seats.splice(seat, 1, picked)),
        seat >= game.min_seats && iconButton("close", t("setup.remove_seat"), remove),
      );
    });
    const add = redrawAfter(() => seats.push("greedy"));
    const room = seats.length < game.max_seats;
    fill(list, rows, room && button(t("setup.add_seat"), add, { look: "quiet", icon: "plus" }));
  }
  draw();
  return list;
}
