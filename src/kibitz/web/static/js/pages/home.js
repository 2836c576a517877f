import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { loadMessages, t } from "../lib/messages.js";
import { BOTS } from "../lib/players.js";
import { openTable } from "../lib/table-tokens.js";
import { button } from "../parts/button.js";
import { toggle } from "../parts/chips.js";
import { cover } from "../parts/cover.js";
import { openDialog } from "../parts/dialog.js";
import { masthead } from "../parts/masthead.js";
import { myTables } from "./my-tables.js";

/** @import {GameInfo} from "../lib/types.js" */

export async function open() {
  /** @type {[GameInfo[], void]} */
  const [games] = await Promise.all([get("games"), loadMessages()]);
  games.sort((a, b) => sortOrder(a) - sortOrder(b) || a.max_seats - b.max_seats);
  document.body.append(
    masthead(),
    h(
      "main.page",
      h("section.hero", h("h1", t("home.title")), h("p", t("home.pitch"))),
      myTables(games),
      h("section.game-boxes", { "aria-label": t("site.games") }, games.map(box)),
    ),
    h("footer.page.small", t("home.footer"), " ", h("a", { href: "/docs" }, t("home.api"))),
  );
}

/**
 * The host's own games come first. Then what two can start at once, what needs a game master,
 * and bare examples.
 * @param {GameInfo & {bundled?: boolean}} game
 */
function sortOrder(game) {
  if (!game.bundled) return -1;
  if (!game.cover) return 3;
  return Object.keys(game.calculators).length === 0 ? 2 : Number(game.refereed);
}

/** @param {GameInfo} game */
function box(game) {
  const seats = { count: game.max_seats - Number(game.refereed), least: game.min_seats };
  const range = game.min_seats < game.max_seats ? "home.seat_range" : "home.seats";
  const look = { look: "primary", icon: "bot" };
  const { lang } = game;
  return h(
    "article.game",
    { "data-game": game.id },
    h("a", { href: `/new/${game.id}`, tabindex: -1, "aria-hidden": true }, cover(game)),
    h(
      "div.game-text",
      h("h2", { lang }, game.name),
      h(
        "ul.tags",
        h("li.tag", t(game.refereed ? "home.refereed" : range, seats)),
        game.length && h("li.tag", { lang }, game.length),
      ),
      h("p", { lang }, game.summary),
      h(
        "div.row",
        game.samples.length
          ? button(t("home.play_solo"), () => pickSample(game), look)
          : button(t("home.play_bot"), () => pickBot(game), look),
        h(
          "a.button",
          { href: `/new/${game.id}` },
          icon("person"),
          t(game.refereed ? "home.host" : "home.play_friends"),
        ),
      ),
      h("p.small", { lang }, game.credit),
    ),
  );
}

/** @param {GameInfo} game */
function pickSample(game) {
  const choices = game.samples.map(({ title, about, seats, options }) => {
    const holders = seats.map((seat) => (seat === "human" ? "here" : seat));
    const look = [h("span.stars", icon("flag")), h("b", title), h("small", about)];
    return button(look, () => openTable(game.id, holders, options), { look: "opponent" });
  });
  openDialog(t("home.pick_sample"), h("div.opponents", { lang: game.lang }, choices));
}

/** @param {GameInfo} game */
function pickBot(game) {
  // Somebody who is learning a game needs time to read, and a bot does not mind waiting.
  let untimed = game.turn_seconds !== null;
  const clock =
    untimed &&
    toggle(t("home.clock"), false, (on) => {
      untimed = !on;
    });
  /** @param {string} bot */
  const start = (bot) => {
    const seats = Array(Math.max(game.min_seats, Math.min(2, game.max_seats))).fill(bot);
    if (game.refereed) seats[0] = "greedy";
    seats[Number(game.refereed)] = "here";
    return openTable(game.id, seats, {}, untimed ? { turn_seconds: "off" } : {});
  };
  const choices = BOTS.map((bot, strength) => {
    const stars = BOTS.map((_, star) => h("span", { "data-lit": star <= strength }, icon("star")));
    const look = [
      h("span.stars", stars),
      h("b", t(`bot.${bot}`)),
      h("small", t(`bot.${bot}.about`)),
    ];
    return button(look, () => start(bot), { look: "opponent" });
  });
  openDialog(t("home.pick_bot"), h("div.opponents", choices, clock));
}
