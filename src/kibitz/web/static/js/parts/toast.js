import { h } from "../lib/dom.js";

/**
 * A remark that shows for a few seconds, above any dialog.
 * @param {import("../lib/dom.js").Child} text
 */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const note = h("div.toast", { role: "alert", popover: "manual" }, text);
  document.body.append(note);
  note.showPopover?.();
  setTimeout(() => note.remove(), 2500 + 40 * (note.textContent ?? "").length);
}
