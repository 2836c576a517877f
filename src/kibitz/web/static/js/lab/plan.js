/** Planning a playtest: the game, its bots, its options, and how thorough to be. */

import { get } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { decimal, labelOf, t, useMessages } from "../lib/messages.js";
import { BOTS } from "../lib/players.js";
import { recall, remember } from "../lib/storage.js";
import { packChoice } from "../packs/choice.js";
import { button, iconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { cover } from "../parts/cover.js";
import { setting } from "../parts/setting.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {GameInfo} from "../lib/types.js" */
/** @import {Order} from "./runs.js" */

const DEPTHS = [
  { name: "quick", games: 200, ladder: 0 },
  { name: "fair", games: 2000, ladder: 30 },
  { name: "deep", games: 10000, ladder: 100 },
];
/** Bots play against no clock. */
const CLOCK = "turn_seconds";

/**
 * @param {GameInfo[]} games
 * @param {(order: Order, rules: string[]) => Promise<void>} start
 */
export async function plan(games, start) {
  const named = new URLSearchParams(location.search).get("game") ?? recall("lab.game", "");
  let wanted = games.find((each) => each.id === named) ?? games[0];
  let depth = DEPTHS[0];
  let table = { game: wanted, bots: [""], options: {} };
  /** @type {Awaited<ReturnType<typeof packChoice>>} */
  let pack;
  const steps = h("div.setup-steps");

  /** @param {GameInfo} game */
  async function pick(game) {
    wanted = game;
    const words = await get(`messages?game=${game.id}`);
    if (wanted !== game) return;
    useMessages(words);
    /** @type {Record<string, unknown>} */
    const options = {};
    const settings = h("div.settings");
    const choice = await packChoice(game, (values) => {
      for (const key of Object.keys(options)) delete options[key];
      const keys = Object.keys(values).filter((key) => key !== CLOCK);
      fill(
        settings,
        keys.map((key) => setting({ ...game, options: values }, key, options)),
      );
    });
    if (wanted !== game) return;
    pack = choice;
    remember("lab.game", game.id);
    const [least, most] = playerRange(game);
    const bots = Array(Math.max(least, Math.min(2, most))).fill("greedy");
    table = { game, bots, options };
    fill(
      steps,
      h("section.panel", h("h2", t("setup.who")), botList(game, bots)),
      settings.hasChildNodes() &&
        h("details.panel", h("summary", h("h2", t("setup.how"))), settings),
      pack.panel,
    );
  }

  function order() {
    const { game, bots, options } = table;
    const changed = Object.entries(options).filter(
      ([key, value]) => value !== pack.options()[key].default,
    );
    const rules = changed.map(([key, value]) =>
      t("lab.rule", { option: t(`option.${key}`), value: labelOf(key, value) }),
    );
    const mine = pack.chosen();
    if (mine) rules.unshift(t("packs.tag", { name: mine.name }));
    const asked = { game: game.id, bots, options: Object.fromEntries(changed), pack: mine?.id };
    return start({ ...depth, ...asked }, rules);
  }

  await pick(wanted);
  /** @type {[GameInfo, Child][]} */
  const boxes = games.map((game) => [game, [cover(game), h("b", game.name)]]);
  /** @type {[typeof depth, Child][]} */
  const depths = DEPTHS.map((each, level) => [each, depthLook(each, level)]);
  return h(
    "div.setup-steps",
    h(
      "section.panel.lab-games",
      h("h2", t("lab.which")),
      chips(t("lab.which"), boxes, wanted, pick),
    ),
    steps,
    h(
      "section.panel.lab-depths",
      h("h2", t("lab.depth")),
      chips(t("lab.depth"), depths, depth, (picked) => {
        depth = picked;
      }),
    ),
    button(t("lab.start"), order, { look: "primary.big", icon: "flask" }),
  );
}

/**
 * How few and how many bots may play. A referee's seat is filled besides.
 * @param {GameInfo} game
 */
function playerRange(game) {
  const referees = Number(game.refereed);
  return [Math.max(1, game.min_seats - referees), game.max_seats - referees];
}

/**
 * @param {(typeof DEPTHS)[number]} depth
 * @param {number} level
 */
function depthLook({ name, games }, level) {
  const flasks = DEPTHS.map((_, at) => h("span", { "data-lit": at <= level }, icon("flask")));
  return [
    h("span.stars", flasks),
    h("b", t(`lab.depth.${name}`)),
    h("span", t("lab.matches", { count: games, number: decimal(games) })),
    h("small", t(`lab.depth.${name}.about`)),
  ];
}

/**
 * @param {GameInfo} game
 * @param {string[]} bots changed as the designer picks
 */
function botList(game, bots) {
  const [least, most] = playerRange(game);
  const list = h("div.seat-list");
  /** @type {[string, string][]} */
  const choices = BOTS.map((bot) => [bot, t(`bot.${bot}`)]);
  const slow = h("p.hint", t("lab.slow_bot"));

  /** @param {() => unknown} change */
  const redrawAfter = (change) => () => {
    change();
    draw();
  };
  function warn() {
    slow.hidden = !bots.includes("expert");
  }
  function draw() {
    const rows = bots.map((bot, seat) => {
      const label = t("seat.numbered", { number: seat + 1 });
      const remove = redrawAfter(() => bots.splice(seat, 1));
      return h(
        "div.seat-choice",
        { "data-seat": seat },
        h("span.avatar", { title: label }, icon("bot")),
        chips(label, choices, bot, (picked) => {
          bots[seat] = picked;
          warn();
        }),
        seat >= least && iconButton("close", t("setup.remove_seat"), remove),
      );
    });
    const add = redrawAfter(() => bots.push("greedy"));
    const room = bots.length < most;
    const more = room && button(t("setup.add_seat"), add, { look: "quiet", icon: "plus" });
    fill(list, rows, more, h("p.small", t("lab.rotate")), slow);
    warn();
  }
  draw();
  return list;
}
