/** The log of the match in words, and the chat. */

import { eventInWords } from "../generic/words.js";
import { freshId } from "../lib/api.js";
import { fill, h, input, patch, set } from "../lib/dom.js";
import { duration } from "../lib/durations.js";
import { seatName, t, withSeatNames } from "../lib/messages.js";
import { namerAt } from "../lib/players.js";
import { iconButton } from "../parts/button.js";
import { toast } from "../parts/toast.js";
import { DiceTray, rollLine } from "./dice-tray.js";
import { ASIDES } from "./session.js";

/** @import {Entry, GameEvent, Note, Update} from "../lib/types.js" */
/** @typedef {Omit<Note, "number"> & {number?: number}} Line */

/** Sentences read out for one update. A run of bots' moves may have dozens; the log has them all. */
const MOST_TOLD = 12;
const MOST_LINES = 500;
/** The key of what a command had to say. It is kept among the notes, to outlast a redraw. */
const ANSWER = "answer";

export class LogAndChat {
  /** @type {Entry[]} */
  #entries = [];
  /** @type {Line[]} */
  #notes = [];
  #names = "";
  #unread = 0;
  /** The line that got no answer, which the server may have all the same. */
  #unanswered = { text: "", id: "" };
  #log = h("ol.log", { tabindex: 0, "aria-label": t("table.log") });
  #chat = h("ol.chat", { tabindex: 0, "aria-label": t("table.chat") });
  #badge = h("span.badge", { hidden: true });
  #reader = h("div.unseen", { role: "status" });
  #field = input({
    type: "text",
    maxlength: 500,
    placeholder: t("table.say"),
    "aria-label": t("table.say"),
  });
  #form = h(
    "form.inline-form",
    this.#field,
    iconButton("send", t("table.send"), () => this.#say()),
  );
  #panes = [h("div.pane", this.#log), h("div.pane", { hidden: true }, this.#chat, this.#form)];
  #tabs = [t("table.log"), [t("table.chat"), this.#badge]].map((label, at) =>
    h(
      "button.tab",
      { type: "button", role: "tab", "aria-selected": at === 0, onclick: () => this.#turnTo(at) },
      label,
    ),
  );
  element = h(
    "section.panel.journal",
    h("div.tabs", { role: "tablist" }, this.#tabs),
    this.#panes,
    this.#reader,
  );

  /**
   * @param {import("./session.js").Session} session
   * @param {boolean} commands whether the game takes any
   */
  constructor(session, commands) {
    this.session = session;
    if (commands) this.#field.placeholder = t("table.say_or_command");
    this.tray = new DiceTray(session, this.#field);
    this.#form.prepend(this.tray.button);
    this.#form.before(this.tray.element);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#say();
    });
    for (const list of [this.#log, this.#chat]) keepEndInView(list);
  }

  /**
   * @param {Update} update
   * @param {boolean} fresh whether it replaces all that came before
   */
  add(update, fresh) {
    this.#entries = [...(fresh ? [] : this.#entries), ...update.entries].slice(-MOST_LINES);
    this.#notes = [...(fresh ? [] : this.#notes), ...update.notes].slice(-MOST_LINES);
    const names = JSON.stringify(update.seats);
    const redraw = fresh || names !== this.#names;
    this.#names = names;
    const referee = update.seats[update.seat ?? -1]?.role === "referee";
    const lines = (redraw ? this.#entries : update.entries).flatMap((entry) => {
      const tool =
        referee && entry.seq > 0 && !ASIDES.includes(entry.kind) && this.#rewinder(entry);
      return withSeatNames(namerAt(update.seats, { seq: entry.seq }), () => entryLine(entry, tool));
    });
    append(this.#log, lines, redraw);
    if (redraw || update.entries.some(({ kind }) => kind === "undo")) this.#strikeOut(update.head);
    const notes = (redraw ? this.#notes : update.notes).map((note) =>
      withSeatNames(
        namerAt(update.seats, { note: note.number }),
        () => this.#secretRoll(note) ?? noteLine(note),
      ),
    );
    append(this.#chat, notes, redraw);
    this.#form.hidden = update.seat === null;
    if (fresh) return;
    if (this.#panes[1].hidden) {
      const news = update.notes.filter((note) => !/^(sat_down|chat_roll)/.test(note.key));
      this.#count(this.#unread + news.length);
    }
    const remark = update.notes.findLast(
      ({ key, args }) => key === "chat" && args.seat !== update.seat,
    );
    if (remark && this.#tabs[1].getBoundingClientRect().bottom > innerHeight) {
      toast(`${seatName(remark.args.seat)}: ${remark.args.text}`);
    }
    const told = update.entries
      .flatMap((entry) => entry.events.map(eventInWords))
      .slice(-MOST_TOLD);
    if (remark) told.push(`${seatName(remark.args.seat)}: ${remark.args.text}`);
    // An update with nothing to tell would cut short what is being read out.
    if (told.length) fill(this.#reader, ...told.map((words) => [h("span", words), " "]));
  }

  /**
   * Those who may know its result have that in the log.
   * @param {Line} note
   */
  #secretRoll({ key, args }) {
    const entry = key === "chat_roll_secret" && this.#entries.find(({ seq }) => seq === args.seq);
    const [event] = entry ? entry.events : [];
    return event?.key === "chat_roll_own_secret" ? rollLine(event.args, true) : null;
  }

  /** What one person began to write is not for the next to send. */
  clearDraft() {
    this.#field.value = "";
  }

  /**
   * Mark the entry that a replay is at, or none.
   * @param {number | null} seq
   */
  point(seq) {
    this.#log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = this.#log.querySelector(`[data-seq="${seq}"]`);
    line?.setAttribute("aria-current", "step");
    if (seq === 0) this.#log.scrollTop = 0;
    if (line instanceof HTMLElement)
      this.#log.scrollTop = line.offsetTop - this.#log.clientHeight / 2;
  }

  /** @param {Entry} entry */
  #rewinder({ seq, kind }) {
    const label = t(kind === "undo" ? "table.redo_from" : "table.undo_from");
    return iconButton("undo", label, () => this.session.undo(seq));
  }

  /**
   * What did not lead to the present state has been undone.
   * @param {number} head
   */
  #strikeOut(head) {
    let standing = head;
    for (const { seq, kind, parent } of this.#entries.toReversed()) {
      const undone = seq !== standing && ![...ASIDES, "undo", "join"].includes(kind);
      this.#log.querySelector(`[data-seq="${seq}"]`)?.toggleAttribute("data-undone", undone);
      if (seq === standing) standing = parent;
    }
  }

  /** @param {number} chosen */
  #turnTo(chosen) {
    for (const [at, tab] of this.#tabs.entries()) {
      set(tab, { "aria-selected": at === chosen });
      this.#panes[at].hidden = at !== chosen;
    }
    for (const list of [this.#log, this.#chat]) list.scrollTop = list.scrollHeight;
    if (chosen === 1) this.#count(0);
  }

  /** @param {number} unread */
  #count(unread) {
    this.#unread = unread;
    fill(this.#badge, unread);
    this.#badge.hidden = unread === 0;
  }

  async #say() {
    const text = this.#field.value.trim();
    if (!text) return;
    this.#field.value = "";
    const line = text === this.#unanswered.text ? this.#unanswered : { text, id: freshId() };
    this.#unanswered = { text: "", id: "" };
    const { seat } = this.session;
    try {
      /** @type {{answers: string[]} | null} */
      const reply = await this.session.say(line);
      if (seat !== this.session.seat) return;
      const notes = (reply?.answers ?? []).map((text) => ({ key: ANSWER, args: { text } }));
      this.#notes.push(...notes);
      if (notes.length) this.tray.refresh();
      const answers = notes.map(noteLine);
      append(this.#chat, answers, false);
      // A long answer is read from its top.
      this.#chat.scrollTop = answers[0]?.offsetTop ?? this.#chat.scrollHeight;
    } catch (error) {
      if (seat !== this.session.seat) throw error;
      this.#unanswered = line;
      this.#field.value ||= text;
      throw error;
    }
  }
}

/**
 * Add lines, and follow them unless the reader has scrolled up.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} lines
 * @param {boolean} replace
 */
function append(list, lines, replace) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  if (replace) patch(list, lines);
  else list.append(...lines);
  while (list.childElementCount > MOST_LINES) list.firstElementChild?.remove();
  if (following) list.scrollTop = list.scrollHeight;
}

/**
 * Turning a phone, or a card above the list, would pass for the reader scrolling up.
 * @param {HTMLElement} list
 */
function keepEndInView(list) {
  let [width, height] = [0, 0];
  new ResizeObserver(() => {
    const rewrapped = list.offsetWidth !== width && !list.querySelector("[aria-current]");
    list.scrollTop += rewrapped ? list.scrollHeight : Math.max(0, height - list.clientHeight);
    [width, height] = [list.offsetWidth, list.clientHeight];
  }).observe(list);
}

/**
 * @param {Entry} entry
 * @param {HTMLElement | false} tool
 */
function entryLine({ seq, events }, tool) {
  if (events.length === 0) return [];
  const lines = events.map((event) => h("p", { "data-event": event.key }, eventInWords(event)));
  return [h("li", { "data-seq": seq, "data-seat": events[0].args.seat }, tool, lines)];
}

/** @param {Line} line */
function noteLine({ key, args }) {
  if (key === ANSWER) return h("li.answer-line", { title: t("table.only_you") }, args.text);
  if (key === "chat_roll") return rollLine(args);
  if (key === "chat_roll_secret") return h("li.small", t(`event.${key}`, args));
  const time = typeof args.seconds === "number" ? duration(args.seconds) : null;
  if (key !== "chat") return h("li.small", t(`note.${key}`, { ...args, time }));
  return h("li", { "data-seat": args.seat }, h("b", seatName(args.seat)), h("span", args.text));
}
