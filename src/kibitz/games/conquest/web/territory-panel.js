/** One territory: what is in it, and what can be done with it or about it. */

import { h } from "/static/js/lib/dom.js";
import { decimal, t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { diplomacyButtons } from "./diplomacy-panel.js";
import { STARS } from "./marker.js";
import { dilution, weakenings } from "./weakening.js";
import { army, banner, facts, glyph, goods, guarded, pool, why } from "./widgets.js";

/** @import {Position} from "./position.js" */
/** @import {Commands, Holding} from "./types.js" */

/** Each order of a territory, and the field that names it. @type {Record<string, string>} */
export const ORDERS = {
  recruit: "territory",
  muster: "territory",
  attack: "from",
  air_raid: "from",
  supply: "from",
  gather: "territory",
  fortify: "territory",
  works: "territory",
  build_line: "from",
  ship: "from",
};

/**
 * @param {Position} now
 * @param {Commands} commands
 * @param {string | null} land
 */
export function territoryPanel(now, commands, land) {
  if (!land) return h("p.small", t("ui.select"));
  const { owner } = now.territories[land];
  const holding = now.own?.territories[land];
  const weakened = now.own?.outlook.weakened.filter((each) => each.land === land) ?? [];
  return [
    h("header", h("h2", t(`territory.${land}`)), banner(now, owner)),
    garrison(now, land),
    weakenings(t("ui.will_weaken"), weakened),
    holding ? orders(now, commands, land, holding) : now.own && foreign(now, commands, land),
    economy(now, land),
  ];
}

/**
 * @param {Position} now
 * @param {string} land
 */
function garrison(now, land) {
  const { army: troops, fort, locked } = now.territories[land];
  const { dice, bonus } = now.scene.territories[land];
  return h(
    "div.garrison",
    army(now, troops),
    pool(dice, bonus),
    fort > 0 && h("span.tag", glyph("fortify"), t("ui.fort_level", { level: fort })),
    locked && h("span.tag", glyph("lock"), t("ui.locked")),
  );
}

/**
 * @param {Position} now
 * @param {Commands} commands
 * @param {string} land
 * @param {Holding} holding
 */
function orders(now, commands, land, { obstacles }) {
  const { army: troops, standing_order: standing, draft } = now.territories[land];
  const wishes = { troop: now.reference.troops[troops.findIndex(Boolean)].id };
  const buttons = Object.entries(ORDERS)
    .filter(([type]) => obstacles[type] !== "option_off")
    .map(([type, field]) =>
      guarded(
        [glyph(type === "air_raid" ? "aircraft" : type), t(`type.${type}`)],
        why(now, obstacles[type]),
        () => commands.compose({ type, [field]: land, wishes: { ...wishes } }),
      ),
    );
  /** @type {(type: string, troop: string, offered?: string) => HTMLElement} */
  const policy = (type, troop, offered = troop) =>
    guarded([t(`type.${type}`), h("small", t(`troop.${troop}`))], why(now, null), () =>
      commands.compose({ type, wishes: { here: land, territories: [land], troop: offered } }),
    );
  const rallying = now.realm?.rally === land;
  const rally = () => {
    const action = { type: "rally", territory: rallying ? "none" : land };
    const risky = !rallying && dilution(now, action);
    return risky ? commands.compose(action) : commands.act(action);
  };
  return [
    h("div.orders", buttons),
    h(
      "div.policies",
      policy("standing_order", standing ?? "none", standing ?? wishes.troop),
      policy("draft", draft ?? "weakest"),
      guarded(
        [t("type.rally"), h("small", t(rallying ? "ui.here" : "ui.not_here"))],
        why(now, null),
        rally,
        {
          "aria-pressed": rallying,
          "data-key": "rally",
          title: t("about.rally"),
        },
      ),
    ),
  ];
}

/**
 * @param {Position} now
 * @param {Commands} commands
 * @param {string} land
 */
function foreign(now, commands, land) {
  const { owner } = now.territories[land];
  const bound = ["ally", "pact"].includes(now.relation(owner));
  const attacks = now.reference.lands[land].neighbours.map((from) => {
    const holding = now.own?.territories[from];
    const attack = () => commands.compose({ type: "attack", from, wishes: { to: land } });
    const label = [glyph("attack"), t("ui.attack_from", { territory: from })];
    return holding && !bound && guarded(label, why(now, holding.obstacles.attack), attack);
  });
  return [h("div.options", attacks), diplomacyButtons(now, commands, owner)];
}

/**
 * @param {Position} now
 * @param {string} land
 */
function economy(now, land) {
  const { stock, boost, boost_turns: count } = now.territories[land];
  const { workforce, output } = now.scene.territories[land];
  const { population, wealth } = now.reference.lands[land];
  const holding = now.own?.territories[land];
  const convoys = now.view.convoys.filter(({ to }) => to === land);
  return facts([
    [t("ui.people"), t("ui.people_and_wealth", { population: decimal(population), wealth })],
    [t("ui.workforce"), workforce],
    boost > 0 && [t("type.works"), t("ui.boosted", { boost, count })],
    [t("ui.output"), goods(output)],
    [t("ui.stock"), goods(stock)],
    !!holding && [t("ui.recruit_limit"), decimal(holding.recruit_limit)],
    ...convoys.map(
      (convoy) =>
        /** @type {[string, HTMLElement]} */ ([
          t("ui.convoy", { count: convoy.turns }),
          army(now, convoy.army),
        ]),
    ),
  ]);
}

/**
 * Before the first round: a start, and how hard it is likely to be.
 * @param {Position} now
 * @param {Commands} commands
 * @param {string | null} land
 */
export function startPanel(now, commands, land) {
  const { starts, computer_income: income } = now.reference;
  const terms = h("p.small", t("ui.difficulty", { difficulty: now.options.difficulty, income }));
  const free = Object.keys(starts).filter((flag) => !now.view.picks.includes(flag));
  if (!land) {
    const gentle = free.filter((flag) => starts[flag].outlook === "easy").slice(0, 6);
    const suggest = (/** @type {string} */ flag) =>
      button(t(`state.${flag}`), () => commands.select(starts[flag].lands[0]));
    return [
      h("header", h("h2", t(`ui.pick_${now.options.start}`))),
      h("p", t("ui.aim")),
      h("p", t("ui.pick_about")),
      gentle.length > 0 && [h("h3", t("ui.gentle")), h("div.options", gentle.map(suggest))],
      terms,
    ];
  }
  const flag = now.startOf(land);
  const { outlook, lands } = starts[flag];
  const pick = () => commands.act({ type: "pick", state: flag });
  const reason = why(now, free.includes(flag) ? null : "taken");
  return [
    h("header", h("h2", t(`state.${flag}`))),
    h(
      "p.outlook",
      { "data-tone": outlook },
      h("b", `${STARS[outlook]} `, t(`tone.${outlook}`)),
      t(`outlook.${outlook}`),
    ),
    guarded(t("ui.lead", { state: flag }), reason, pick, { look: "primary.big" }),
    lands.length > 1 && h("h3", t(`territory.${land}`)),
    garrison(now, land),
    economy(now, land),
    terms,
  ];
}
