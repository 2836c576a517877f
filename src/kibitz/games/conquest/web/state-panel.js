/** The viewer's state: its accounts, its policies, and each equation term by term. */

import { h } from "/static/js/lib/dom.js";
import { decimal, percent, t } from "/static/js/lib/messages.js";
import { sum } from "./position.js";
import { weakenings } from "./weakening.js";
import { absence, change, facts, GOODS, glyph, guarded, measure, why } from "./widgets.js";

/** @import {Child} from "/static/js/lib/dom.js" */
/** @import {Position} from "./position.js" */
/** @import {Commands, Own, Realm} from "./types.js" */

const LEVEL_TERMS = ["army", "territories", "resources", "allies"];

/**
 * @param {Position} now
 * @param {Commands} commands
 */
export function statePanel(now, commands) {
  const { own, realm } = now;
  if (!own || !realm) return h("p.small", absence(now) || t("ui.no_state"));
  return [
    h("header", h("h2", t(`state.${own.state}`))),
    weakenings(t("ui.will_weaken"), own.outlook.weakened),
    accounts(now, own, realm),
    conscription(now, commands, own, realm),
    now.options.taxes && taxes(now, commands, own, realm),
    level(now, own, realm),
    workforce(now, own, realm),
  ];
}

/**
 * @param {Child[]} heads
 * @param {Child[][]} rows each a label, and then its numbers
 */
function sums(heads, rows) {
  const cells = (/** @type {Child[]} */ row) => row.map((cell) => h("td", cell));
  const columns = heads.map((head) => h("th", { scope: "col" }, head));
  return h(
    "table.sums",
    h("thead", h("tr", h("td"), columns)),
    h(
      "tbody",
      rows.map(([label, ...row]) => h("tr", h("th", { scope: "row" }, label), cells(row))),
    ),
  );
}

/** @type {(now: Position, own: Own, realm: Realm) => Child} */
function accounts(now, own, realm) {
  const { treasury } = now.scene.states[own.state];
  const { changes, net, deserters } = own.outlook;
  const { refined_left: left } = now.reference.works;
  return [
    sums(
      GOODS.map((name) => measure(name, t(`ui.short_${name}`))),
      [
        [t("ui.stock"), ...treasury.map((amount) => decimal(amount))],
        ...Object.entries(changes).map(([step, amounts]) => [
          t(`step.${step}`),
          ...amounts.map((amount) => (amount ? change(amount) : "")),
        ]),
        [t("ui.next_stock"), ...treasury.map((amount, at) => h("b", decimal(amount + net[at])))],
      ],
    ),
    deserters > 0 && h("p.hint", t("ui.will_desert", { troops: deserters })),
    realm.refined_cut > 0 && h("p.small", t("ui.cut", { count: realm.refined_cut, left })),
    facts([
      [
        [glyph("fortify"), t("ui.forts")],
        t("ui.out_of", { held: own.forts[0], most: own.forts[1] }),
      ],
    ]),
  ];
}

/** @type {(now: Position, commands: Commands, own: Own, realm: Realm) => Child} */
function conscription(now, commands, own, { conscription: on, conscription_from: round }) {
  const flip = () => commands.act({ type: "conscription", on: !on });
  const label = t(on ? "ui.end_conscription" : "ui.begin_conscription");
  const resting = !on && round > now.view.round;
  return h(
    "section",
    h("h3", t("type.conscription")),
    h("p.small", t("about.conscription"), resting && ` ${t("ui.resting", { round })}`),
    !own.obstacles.conscription && weakenings(t("ui.would_weaken"), own.weakened_by_conscription),
    guarded(label, why(now, own.obstacles.conscription), flip, { "data-key": "conscription" }),
  );
}

/** @type {(now: Position, commands: Commands, own: Own, realm: Realm) => Child} */
function taxes(now, commands, own, realm) {
  const rates = now.reference.taxes.map(({ id, rate, workforce }) => {
    const label = [t(`rate.${id}`), h("small", t("ui.tax_terms", { rate, workforce }))];
    const current = id === realm.tax;
    const adopt = () => current || commands.act({ type: "taxes", rate: id });
    const reason = current ? null : why(now, own.obstacles.taxes);
    return guarded(label, reason, adopt, { "aria-pressed": current });
  });
  return h("section", h("h3", t("type.taxes")), h("div.policies", rates));
}

/** @type {(now: Position, own: Own, realm: Realm) => Child} */
function level(now, own, realm) {
  const { level: weights } = now.reference;
  const args = { ...weights, per_root_resources: decimal(weights.per_root_resources / 100) };
  /** @type {[string, number][]} */
  const terms = LEVEL_TERMS.map((term, at) => [t(`term.${term}`, args), own.level_points[at]]);
  const total = { points: sum(own.level_points), each: weights.per_level };
  return h(
    "section",
    h("h3", t("ui.level", { level: realm.level })),
    facts([...terms, [t("ui.level_sum", total), h("b", t("ui.level", { level: own.next_level }))]]),
  );
}

/** @type {(now: Position, own: Own, realm: Realm) => Child} */
function workforce(now, own, realm) {
  const lands = Object.keys(own.territories);
  const tax = now.reference.taxes.find(({ id }) => id === realm.tax);
  const terms = { taxed: tax?.workforce, rate: tax?.rate, at_work: own.at_work };
  const people = lands.map((land) => {
    const { workers, capital } = now.reference.lands[land];
    const works = percent(1 + now.territories[land].boost / 100);
    const total = h("b", now.scene.territories[land].workforce);
    return [t(`territory.${land}`), workers, capital, works, total];
  });
  const yields = lands.map((land) => {
    const { natural, refined } = now.reference.lands[land];
    const [money, ...made] = now.scene.territories[land].output;
    const against = [natural, refined].map((base, at) => [made[at], h("small", ` (${base})`)]);
    return [t(`territory.${land}`), money, ...against];
  });
  return h(
    "section",
    h("h3", t("ui.workforce")),
    h("p.small", t("ui.workforce_sum", terms)),
    sums([t("term.people"), t("term.wealth"), t("term.works"), t("term.total")], people),
    h("h3", t("ui.output")),
    h("p.small", t("ui.output_sum", { ...terms, follows: now.reference.natural_follows })),
    sums(
      GOODS.map((name) => measure(name, null)),
      yields,
    ),
  );
}
