import { get, post } from "../lib/api.js";
import { fraction } from "../lib/choices.js";
import { fill, h, stylesheet } from "../lib/dom.js";
import { latestOnly } from "../lib/latest.js";
import { decimal, hasText, labelOf, loadMessages, t } from "../lib/messages.js";
import { chips } from "../parts/chips.js";
import { masthead } from "../parts/masthead.js";
import { oddsTable, whileWorking } from "../parts/odds.js";
import { problemWords } from "../parts/problem.js";
import { schemaForm } from "../parts/schema-form.js";

/** @import {CalculatorPage, GameInfo} from "../lib/types.js" */
/** @import {Child} from "../lib/dom.js" */

export async function open() {
  /** @type {[GameInfo[], void]} */
  const [games] = await Promise.all([get("games"), loadMessages()]);
  /** @type {{game: GameInfo | null, name: string}[]} */
  const all = [
    { game: null, name: "dice" },
    ...games.flatMap((game) => Object.keys(game.calculators).map((name) => ({ game, name }))),
  ];
  const first = all.find(({ name }) => `#${name}` === location.hash) ?? all[0];
  const holder = h("div.calculator");
  /** @type {[typeof first, Child][]} */
  const tabs = all.map((each) => [
    each,
    each.game
      ? h(
          "span",
          { lang: each.game.lang },
          `${each.game.name}: ${each.game.calculators[each.name].title}`,
        )
      : t("calc.dice"),
  ]);
  document.body.append(
    masthead(t("site.calculators")),
    h(
      "main.page",
      h("section.hero", h("h1", t("calc.title")), h("p", t("calc.pitch"))),
      chips(t("site.calculators"), tabs, first, ({ game, name }) => show(holder, game, name)),
      holder,
    ),
  );
  await show(holder, first.game, first.name);
}

/**
 * @param {HTMLElement} holder
 * @param {GameInfo | null} game
 * @param {string} name
 */
async function show(holder, game, name) {
  await loadMessages(game?.id);
  history.replaceState(null, "", `#${name}`);
  document.querySelector('link[href$="/calculators.css"]')?.remove();
  const own = game ? await ownPage(game, name) : (await import("../dice/calculator.js")).dicePage;
  if (own || !game) {
    const root = h("div.own-calculator");
    fill(holder, root);
    return own?.(root, (values) =>
      whileWorking(root.querySelectorAll("[aria-live]"), post(`calc/${name}`, values)),
    );
  }
  const { input, example, title } = game.calculators[name];
  const answer = h("section.panel.answer", { "aria-live": "polite" });
  /** @param {string} key */
  const label = (key) => t(`calc.${name}.${key}`);
  let values = example;
  const update = latestOnly(
    () => whileWorking([answer], post(`calc/${name}`, values)),
    (output) => {
      const estimated = output.exact === false;
      const figures = Object.entries(output).filter(([key]) => !(estimated && key === "exact"));
      fill(
        answer,
        estimated && h("p.figure.whole", h("em", t("work.estimated"))),
        figures.map(([key, value]) => figure(label(key), value, estimated)),
      );
    },
    (error) => fill(answer, h("p.problem", problemWords(error))),
  );
  const about = hasText(`calc.${name}.about`) && h("p.small", label("about"));
  const form = schemaForm(input, example, label, (changed) => {
    values = changed;
    update();
  });
  fill(holder, h("section.panel", h("h2", { lang: game.lang }, title), about, form), answer);
  await update();
}

/**
 * @param {GameInfo} game
 * @param {string} name
 * @returns {Promise<CalculatorPage | undefined>}
 */
async function ownPage(game, name) {
  if (!game.own_calculators) return undefined;
  const [{ benches }] = await Promise.all([
    import(`/games/${game.id}/calculators.js`),
    stylesheet(`/games/${game.id}/calculators.css`),
  ]);
  return benches[name];
}

/** @param {unknown} value */
function isFraction(value) {
  return typeof value === "string" && /^-?\d+(\/\d+)?$/.test(value);
}

/**
 * @param {string} title
 * @param {any} value
 * @param {boolean} estimated
 * @returns {HTMLElement}
 */
function figure(title, value, estimated) {
  if (isFraction(value)) {
    const exact =
      !estimated && value.includes("/") && h("small.odds-exact", { title: value }, value);
    return h("div.figure", h("small", title), h("b", decimal(fraction(value), 3)), exact);
  }
  if (value === null || typeof value !== "object") {
    const plain = typeof value === "boolean" ? labelOf("", value) : (value ?? "–");
    const written = typeof plain === "number" ? decimal(plain, 4) : plain;
    return h("div.figure", h("small", title), h("b", written));
  }
  const entries = Object.entries(value);
  if (Array.isArray(value) && value.every((each) => typeof each === "number")) {
    return figure(title, value.join(", "), estimated);
  }
  let body;
  if (Array.isArray(value)) {
    body = h(
      "ol",
      value.map((each) =>
        h("li", each?.constructor === Object ? figure("", each, estimated) : String(each)),
      ),
    );
  } else if (entries.length && entries.every(([, each]) => isFraction(each))) {
    body = oddsTable(entries, estimated);
  } else {
    body = h(
      "div.answer",
      entries.map(([key, each]) => figure(key, each, estimated)),
    );
  }
  return h("div.figure.whole", h("small", title), body);
}
