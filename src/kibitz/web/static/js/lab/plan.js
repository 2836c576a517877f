/** Planning a run: the game, the question, its bots, its options, and how thorough to be. */

import { get } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { labelOf, t, useMessages } from "../lib/messages.js";
import { BOTS } from "../lib/players.js";
import { recall, remember } from "../lib/storage.js";
import { packChoice } from "../packs/choice.js";
import { contentsOf, titleOf } from "../packs/uploads.js";
import { button, iconButton } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { cover } from "../parts/cover.js";
import { setting } from "../parts/setting.js";
import { toast } from "../parts/toast.js";
import { DEPTHS, depthLook, extraFor } from "./questions.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {GameInfo} from "../lib/types.js" */
/** @import {Order} from "./runs.js" */

/** @type {(keyof typeof DEPTHS)[]} */
const KINDS = ["playtest", "audit", "compare", "tune"];
const ICONS = { playtest: "flask", audit: "eye", compare: "scales", tune: "pencil" };
/** Bots play against no clock. */
const CLOCK = "turn_seconds";

/**
 * @param {GameInfo[]} games
 * @param {(order: Order, rules: string[]) => Promise<void>} start
 */
export async function plan(games, start) {
  const named = new URLSearchParams(location.search).get("game") ?? recall("lab.game", "");
  let wanted = games.find((each) => each.id === named) ?? games[0];
  let [kind, level] = [KINDS[0], 0];
  let table = { game: wanted, bots: [""], options: {} };
  /** @type {Awaited<ReturnType<typeof packChoice>>} */
  let pack;
  /** @type {import("./questions.js").Extra} */
  let extra;
  let drawn = 0;
  const [steps, who, more] = [h("div.setup-steps"), h("section.panel"), h("div.setup-steps")];

  /** @param {GameInfo} game */
  async function pick(game) {
    wanted = game;
    const words = await get(`messages?game=${game.id}`);
    if (wanted !== game) return;
    useMessages(words);
    /** @type {Record<string, unknown>} */
    const options = {};
    const settings = h("div.settings");
    /** @param {GameInfo["options"]} values */
    function offer(values) {
      for (const key of Object.keys(options)) delete options[key];
      const keys = Object.keys(values).filter((key) => key !== CLOCK);
      fill(
        settings,
        keys.map((key) => setting({ ...game, options: values }, key, options)),
      );
    }
    const choice = await packChoice(game, offer, drawQuestion);
    if (wanted !== game) return;
    pack = choice;
    remember("lab.game", game.id);
    const [least, most] = playerRange(game);
    table = { game, bots: Array(Math.max(least, Math.min(2, most))).fill(game.lab_bot), options };
    fill(who, h("h2", t("setup.who")), botList(game, table.bots));
    fill(
      steps,
      who,
      settings.hasChildNodes() &&
        h("details.panel", h("summary", h("h2", t("setup.how"))), settings),
      pack.panel,
    );
    await drawQuestion();
  }

  /** What depends on the kind of run, and on the pack. */
  async function drawQuestion() {
    const [turn, { game }, mine] = [++drawn, table, pack.chosen()];
    const sheets = kind === "tune" ? (await contentsOf(game.id, mine?.id)).sheets : [];
    if (turn !== drawn) return;
    extra = extraFor(kind, game, mine, sheets);
    who.hidden = kind === "audit" || kind === "compare";
    /** @type {[number, Child][]} */
    const depths = DEPTHS[kind].map((each, at) => [at, depthLook(kind, each, at)]);
    const ondepth = (/** @type {number} */ picked) => {
      level = picked;
    };
    fill(
      more,
      extra.panel,
      h(
        "section.panel.lab-depths",
        h("h2", t("lab.depth")),
        chips(t("lab.depth"), depths, level, ondepth),
      ),
      button(t(`lab.start.${kind}`), order, { look: "primary.big", icon: ICONS[kind] }),
    );
  }

  function order() {
    const [{ game, bots, options }, asked, mine] = [table, extra.asked(), pack.chosen()];
    if (typeof asked === "string") return toast(asked);
    const changed = Object.entries(options).filter(
      ([key, value]) => value !== pack.options()[key].default,
    );
    const rules = changed.map(([key, value]) =>
      t("lab.rule", { option: t(`option.${key}`), value: labelOf(key, value) }),
    );
    const own = { kind, game: game.id, options: Object.fromEntries(changed) };
    const packed = { pack: mine?.id, pack_name: mine && titleOf(mine) };
    const seated = who.hidden ? {} : { bots };
    return start({ ...DEPTHS[kind][level], ...own, ...packed, ...seated, ...asked }, rules);
  }

  await pick(wanted);
  /** @type {[GameInfo, Child][]} */
  const boxes = games.map((game) => [game, [cover(game), h("b", game.name)]]);
  /** @type {[typeof kind, Child][]} */
  const questions = KINDS.map((each) => [
    each,
    [h("b", icon(ICONS[each]), t(`lab.kind.${each}`)), h("small", t(`lab.kind.${each}.about`))],
  ]);
  return h(
    "div.setup-steps",
    h(
      "section.panel.lab-games",
      h("h2", t("lab.which")),
      chips(t("lab.which"), boxes, wanted, pick),
    ),
    h(
      "section.panel.lab-kinds",
      h("h2", t("lab.kind")),
      chips(t("lab.kind"), questions, kind, (picked) => {
        kind = picked;
        return drawQuestion();
      }),
    ),
    steps,
    more,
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
    const add = redrawAfter(() => bots.push(game.lab_bot));
    const room = bots.length < most;
    const more = room && button(t("setup.add_seat"), add, { look: "quiet", icon: "plus" });
    fill(list, rows, more, h("p.small", t("lab.rotate")), slow);
    warn();
  }
  draw();
  return list;
}
