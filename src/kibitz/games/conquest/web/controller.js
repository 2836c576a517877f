/** What is selected and which panel is open: the one place that turns clicks into orders. */

import { fill, h, patch, set } from "/static/js/lib/dom.js";
import { leadFocus } from "/static/js/lib/focus.js";
import { t } from "/static/js/lib/messages.js";
import { hideTip } from "/static/js/parts/tip.js";
import { DiceTray } from "./dice-tray.js";
import { diplomacyPanel } from "./diplomacy-panel.js";
import { WorldMap } from "./map.js";
import { hasNews, newsPanel, suffered } from "./news.js";
import { OrderSheet } from "./order.js";
import { StandingsBar } from "./standings-bar.js";
import { statePanel } from "./state-panel.js";
import { guide, statusBar } from "./status-bar.js";
import { ORDERS, startPanel, territoryPanel } from "./territory-panel.js";

/** @import {Position} from "./position.js" */
/** @import {Action, Commands, Table} from "./types.js" */

const TABS = ["territory", "state", "diplomacy", "news"];
/** The actions that are one button of a tab. @type {Record<string, string>} */
const TAB_OF = { taxes: "state", conscription: "state", answer: "diplomacy" };

export class Controller {
  /** @type {Position | undefined} */
  #now;
  #tab = "territory";
  /** @type {string | null} */
  #selected = null;
  /** @type {OrderSheet | null} */
  #order = null;
  /** Whether that order has been sent. */
  #sent = false;
  /** The attack that was last made, which is offered again while it can go on. @type {Action | null} */
  #assault = null;
  /** The latest turn of the viewer's that was opened. */
  #turn = "";
  #tabs = h("div.tabs", { role: "tablist" });
  #sheet = h("div.sheet", { role: "tabpanel", tabindex: 0 });
  #guide = h("div.guide-holder");
  standings = new StandingsBar();
  tray = new DiceTray();
  statusBar = h("div.panel.hud");
  panel = h("section.panel.cabinet", this.#tabs, this.#sheet);

  /** @type {Commands} */
  #commands = {
    select: (land) => this.#select(land),
    browse: (tab) => this.#openTab(tab),
    compose: (action) => this.#compose(action),
    act: (action) => this.#act(action),
  };

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const enter = (/** @type {string} */ land) => {
      this.#click(land);
      this.#sheet.focus();
    };
    this.map = new WorldMap(table.reference, (land) => this.#click(land), enter);
    this.map.element.append(this.#guide, this.tray.element);
    leadFocus([this.statusBar, this.panel, this.#guide, this.tray.element], () => this.#sheet);
    addEventListener("keydown", ({ key }) => {
      if (key !== "Escape" || document.querySelector("dialog[open]")) return;
      if (this.#order && !this.#now?.view.breach) this.#browse(this.#tab);
      else if (this.panel.contains(document.activeElement)) this.map.keys.focus();
    });
  }

  /** @param {Position} now */
  show(now) {
    const before = this.#now;
    const sameTurn = now.own?.state === before?.own?.state && now.view.round === before?.view.round;
    const composing = this.#order && !this.#sent && sameTurn && now.frame.mayAct;
    this.#now = now;
    this.map.show(now);
    patch(this.statusBar, statusBar(now, this.#commands));
    this.standings.show(now);
    this.#showGuide(now);
    if (now.frame.mayAct && now.own) this.#openTurn(now, now.own.state);
    if ((now.fallen || now.resigned) && !now.frame.result) this.#openFall(now);
    const resumed = now.frame.mayAct && this.#resumption(now);
    if (resumed) this.#compose(resumed);
    else if (composing) this.#order?.follow(now);
    else this.#browse(this.#tab);
  }

  /**
   * Lay out a suggested action, for the player to give or not.
   * @param {Action} action
   */
  suggest({ type, ...answers }) {
    const now = this.#now;
    if (!now?.frame.mayAct || type === "end_turn") return;
    if (type in TAB_OF) return this.#browse(TAB_OF[type]);
    if (type === "pick") return this.#select(now.reference.starts[answers.state].lands[0]);
    if (type === "draft") return this.#select(answers.territories[0]);
    const field = ORDERS[type] ?? "state";
    if (type in ORDERS) this.#select(answers[field]);
    const subject = field in answers && { [field]: answers[field] };
    this.#compose({ type, ...subject, wishes: answers });
  }

  /** @param {Position} now */
  #showGuide(now) {
    patch(
      this.#guide,
      guide(now, () => this.#showGuide(now)),
    );
  }

  /**
   * A turn opens on the news, if there is any, with the attacks that the viewer suffered,
   * and with one of their territories in sight.
   * @param {Position} now
   * @param {string} flag
   */
  #openTurn(now, flag) {
    const turn = `${now.view.round} ${flag}`;
    if (turn === this.#turn) return;
    this.#turn = turn;
    const lands = now.landsOf(flag);
    if (!this.#selected || !lands.includes(this.#selected)) this.#selected = now.strongest(lands);
    this.#tab = hasNews(now) && now.view.done.length === 0 ? "news" : "territory";
    const blows = this.#tab === "news" ? suffered(now) : [];
    if (blows.length > 0) this.tray.alarm(now, blows);
    else this.tray.clear();
    this.map.reveal(blows[0]?.total.territory ?? this.#selected);
  }

  /**
   * A player who has fallen or resigned has no turn to open, and so is told as it happens.
   * @param {Position} now
   */
  #openFall(now) {
    if (this.#turn === "fallen") return;
    [this.#turn, this.#tab] = ["fallen", "news"];
    const blows = suffered(now);
    if (blows.length === 0) return;
    this.tray.alarm(now, blows);
    this.map.reveal(blows[0].total.territory);
  }

  /**
   * The order that follows by itself: moving into a conquest, or pressing an attack.
   * @param {Position} now
   */
  #resumption(now) {
    const assault = this.#assault;
    this.#assault = null;
    const { type, from, to } = assault ?? {};
    const taken = assault && now.relation(now.territories[to].owner) === "own";
    if (taken) [this.#selected, this.#tab] = [to, "territory"];
    if (now.view.breach) return { type: "occupy" };
    const able = assault && !taken && now.own?.territories[from]?.obstacles[type] === null;
    return able && { type, from, wishes: { to } };
  }

  /** @param {string} land */
  #click(land) {
    if (this.#order?.click(land) || (this.#order && this.#now?.view.breach)) return;
    this.#select(land);
  }

  /** @param {string} land */
  #select(land) {
    this.#selected = land;
    this.tray.clear();
    this.map.reveal(land);
    this.#browse("territory");
    this.#sheet.scrollTop = 0;
  }

  /** @param {Action} action */
  async #act(action) {
    this.#assault = action.type === "attack" || action.type === "air_raid" ? action : null;
    this.tray.clear();
    this.#sent = this.panel.inert = true;
    try {
      if (!(await this.table.act(action))) this.#assault = null;
    } finally {
      this.panel.inert = false;
    }
    if (action.type !== "offer" && action.type !== "ask_aid") return;
    const reply = this.#sheet.querySelector(`.reply[data-from="${CSS.escape(action.state)}"]`);
    reply?.closest(".dealings")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Action} action */
  #compose(action) {
    if (!this.#now) return;
    hideTip();
    const byKeyboard = this.panel.querySelector(":focus-visible") !== null;
    this.#order?.discard();
    this.#sent = false;
    this.#order = new OrderSheet(this.table, this.#now, action, {
      mark: (marks) => this.map.mark(marks),
      act: (whole) => this.#act(whole),
      close: () => this.#browse(this.#tab),
      aim: () => byKeyboard && this.map.keys.focus(),
    });
    this.#tabs.hidden = action.type === "occupy";
    fill(this.#sheet, this.#order.element);
  }

  /** @param {string} tab */
  #openTab(tab) {
    this.tray.clear();
    this.#browse(tab);
    this.#sheet.scrollTop = 0;
    this.#sheet.focus({ preventScroll: true });
    this.#tabs.scrollIntoView({ block: "nearest" });
  }

  /** Put away any order, and show a tab. @param {string} tab */
  #browse(tab) {
    const [now, land] = [this.#now, this.#selected];
    if (!now) return;
    this.#order?.discard();
    this.#order = null;
    this.#tab = tab;
    const picking = now.view.round === 0;
    this.#tabs.hidden = picking;
    set(this.#sheet, { "aria-label": t(`tab.${tab}`) });
    patch(
      this.#tabs,
      TABS.map((name) => this.#tabButton(now, name)),
    );
    patch(this.#sheet, picking ? startPanel(now, this.#commands, land) : this.#contents(now));
    const start = land && picking && now.reference.starts[now.startOf(land)].lands;
    const blows = tab === "news" ? suffered(now).map(({ total }) => total) : [];
    this.map.mark({
      selected: start || (land ? [land] : []),
      coasts: land && !picking && tab === "territory" ? now.reference.lands[land].coasts : [],
      arrows: blows.map(({ origin, territory }) => [origin, territory]),
      struck: blows.map(({ territory }) => territory),
    });
  }

  /** @param {Position} now */
  #contents(now) {
    if (this.#tab === "state") return statePanel(now, this.#commands);
    if (this.#tab === "diplomacy") return diplomacyPanel(now, this.#commands);
    if (this.#tab === "news") return newsPanel(now, this.#commands);
    return territoryPanel(now, this.#commands, this.#selected);
  }

  /**
   * @param {Position} now
   * @param {string} name
   */
  #tabButton(now, name) {
    const waiting = name === "diplomacy" ? now.inbox().length : 0;
    const onclick = () => this.#openTab(name);
    return h(
      "button.tab",
      { type: "button", role: "tab", "aria-selected": name === this.#tab, onclick },
      { "data-key": `tab-${name}` },
      t(`tab.${name}`),
      waiting > 0 && h("span.badge", waiting),
    );
  }
}
