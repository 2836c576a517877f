import { ApiError } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { confirmed } from "../parts/dialog.js";
import { runCard } from "./run-card.js";
import { cancelRun, deleteRun, isOpen, myRuns, startRun } from "./runs.js";

/** @import {GameInfo} from "../lib/types.js" */
/** @import {Order, Run} from "./runs.js" */

const REFRESH_MS = 700;

/**
 * This browser's runs, the newest first. Keeps itself fresh while any of them is open.
 * @param {GameInfo[]} games
 */
export function runList(games) {
  const list = h("ul");
  const offline = h("p.hint", { hidden: true, role: "status" }, t("table.offline"));
  const empty = h("div.lab-empty", icon("flask"), h("p", t("lab.empty")));
  const section = h("section.lab-runs", h("h2", t("lab.reports")), offline, list, empty);
  /** @type {Map<string, ReturnType<typeof runCard>>} */
  const cards = new Map();
  let asked = 0;
  let timer = 0;

  async function refresh() {
    clearTimeout(timer);
    const turn = ++asked;
    const runs = await myRuns().catch((error) => {
      if (!(error instanceof ApiError)) throw error;
    });
    if (turn !== asked) return;
    offline.hidden = Boolean(runs);
    if (runs) draw(runs);
    if (!runs || runs.some(isOpen)) timer = setTimeout(refresh, REFRESH_MS);
  }

  /**
   * Cards that stay are left in place, so that they keep the focus.
   * @param {Run[]} runs
   */
  function draw(runs) {
    const wanted = runs.map((run) => {
      let card = cards.get(run.id);
      if (card?.open !== isOpen(run)) {
        const game = games.find((each) => each.id === run.game);
        card = runCard(run, game, actions);
        cards.set(run.id, card);
      }
      card.update(run);
      return /** @type {Element} */ (card.element);
    });
    for (const shown of [...list.children]) if (!wanted.includes(shown)) shown.remove();
    for (const [at, card] of wanted.entries()) {
      if (list.children[at] !== card) list.insertBefore(card, list.children[at] ?? null);
    }
    empty.hidden = runs.length > 0;
  }

  /**
   * @param {Order} order
   * @param {string[]} rules
   */
  async function start(order, rules) {
    const id = await startRun(order, rules);
    await refresh();
    reveal(id);
  }

  /** @param {string} id */
  function reveal(id) {
    cards.get(id)?.element.scrollIntoView({ block: "nearest" });
  }

  /** @type {import("./run-card.js").RunActions} */
  const actions = {
    cancel: (run) => cancelRun(run).then(refresh),
    again: (run) => start(run, run.rules),
    async remove(run) {
      if (run.findings && !(await confirmed(t("lab.delete_sure"), t("lab.delete")))) return;
      await deleteRun(run).finally(refresh);
    },
  };

  addEventListener("storage", ({ key }) => key?.endsWith(".lab") && refresh());
  return { section, refresh, start, reveal };
}
