import { plan } from "../lab/plan.js";
import { runList } from "../lab/run-list.js";
import { get } from "../lib/api.js";
import { h, stylesheet } from "../lib/dom.js";
import { loadMessages, t } from "../lib/messages.js";
import { masthead } from "../parts/masthead.js";

/** @import {GameInfo} from "../lib/types.js" */

export async function open() {
  /** @type {[GameInfo[], void, unknown]} */
  const [games] = await Promise.all([
    get("games"),
    loadMessages(),
    stylesheet("/static/css/lab.css"),
  ]);
  games.sort((a, b) => Number(b.cover) - Number(a.cover));
  const runs = runList(games);
  const [form] = await Promise.all([plan(games, runs.start), runs.refresh()]);
  const hero = h("section.hero", h("h1", t("lab.title")), h("p", t("lab.pitch")));
  document.body.append(
    masthead(t("site.lab")),
    h("main.page", hero, h("div.lab", form, runs.section)),
  );
  runs.reveal(location.hash.slice(1));
}
