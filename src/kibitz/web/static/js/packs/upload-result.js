/** What became of an upload: all that is wrong with it, or all that it changes. */

import { h, icon } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Change, Contents} from "./uploads.js" */

const PLACE = /^(?:sheet "([^"]+)"|([^:,"]+\.\w{3,4}))(?:, (?:row|line) (\d[\d and]*))?[:,] (.*)$/;

/**
 * @param {import("../lib/api.js").ApiError} error with a line for each problem
 * @param {Child} [encodings] the choice of an encoding, if there is one to make
 */
export function problemList({ code, message, problem }, encodings) {
  /** @type {string[]} */
  const lines = (problem.english ?? message).split("\n");
  const lang = problem.english || code === "bad_pack" ? "en" : null;
  /** @type {[string, Child][]} */
  const items = lines.map((line) => {
    const [, sheet, file, row, text] = PLACE.exec(line) ?? [];
    const where = row && h("span.pack-place", t("packs.row", { number: row }));
    return [sheet ?? file ?? "", h("li", where, h("span", { lang }, text ?? line))];
  });
  return h(
    "section.panel.pack-verdict.refused",
    h("h2", icon("close"), t("packs.problems", { count: lines.length })),
    h("p.small", t("packs.mend")),
    encodings,
    grouped(items),
  );
}

/**
 * @param {Contents} contents
 * @param {Child} steps what can be done with it
 * @param {Child} [encodings]
 */
export function changeList(contents, steps, encodings) {
  const { changes, change_count: count, unread, notices } = contents;
  const told = notices.map((line) => h("li", line));
  return h(
    "section.panel.pack-verdict",
    h("h2", icon("check"), count ? t("packs.changes", { count }) : t("packs.same")),
    unread.length > 0 && h("p.hint", t("packs.unread", { names: unread.join(", ") })),
    told.length > 0 && h("ul.hint", { lang: "en" }, told),
    encodings,
    changeRows(changes, count),
    steps,
  );
}

/**
 * @param {Change[]} changes the first of them
 * @param {number} count
 */
export function changeRows(changes, count) {
  /** @type {[string, Child][]} */
  const items = changes.map((each) => [each.table || t("packs.settings"), changeItem(each)]);
  const more = count - changes.length;
  return [grouped(items), more > 0 && h("p.small", t("packs.more", { count: more }))];
}

/** @param {Change} change */
function changeItem({ kind, row, column, before, after }) {
  const values = [h("del", before || "–"), icon("next"), h("ins", after || "–")];
  return h(
    "li",
    h("span", h("b", row), " ", column),
    h("span.pack-values", kind === "changed" ? values : t(`packs.${kind}`)),
  );
}

/** @param {[string, Child][]} items each under its heading */
function grouped(items) {
  const groups = [...new Set(items.map(([heading]) => heading))].map((heading) => {
    const own = items.filter(([each]) => each === heading).map(([, item]) => item);
    return h("div", heading && h("h3", heading), h("ul", ...own));
  });
  return groups.length > 0 && h("div.pack-list", { tabindex: 0 }, groups);
}
