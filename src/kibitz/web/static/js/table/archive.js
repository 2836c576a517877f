/** A match as a file: saving one, and opening one at a table of its own. */

import { download, get, upload } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { changeTokens, goToTable } from "../lib/table-tokens.js";
import { button } from "../parts/button.js";
import { toast } from "../parts/toast.js";

/**
 * Before the end, the file has only what this seat has seen.
 * @param {import("./session.js").Session} session
 */
export function downloadButton(session) {
  const save = () => download(`tables/${session.id}/export`, session.token);
  return button(t("archive.download"), save, { icon: "download" });
}

export function openFileButton() {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", accept: ".json,application/json", hidden: true });
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    input.value = ""; // so that the same file can be picked again
    if (file) await openFile(file);
  });
  const pick = button(t("archive.open"), () => input.click(), { look: "quiet", icon: "history" });
  return h("span.open-match", pick, input);
}

/** @param {File} file */
async function openFile(file) {
  toast(t("archive.opening"));
  const made = await upload("imports", file);
  const { result } = await get(`tables/${made.id}`);
  changeTokens(made.id, (keys) => {
    keys.host = made.host;
    if (result) return;
    keys.join = made.join ?? undefined;
    for (const [seat, held] of made.seats.entries()) if (held) keys.invites[seat] = held.token;
  });
  await goToTable(made.id);
}
