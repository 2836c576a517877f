/** The dialog that asks for the server's key. */

import { h, input, stylesheet, svg } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { button } from "./button.js";
import { closed, openDialog } from "./dialog.js";

const styled = stylesheet("/static/css/key.css");

/** @type {Promise<string | null> | null} */
let asking = null;

/**
 * Null if the player has none. Requests that are refused together share one dialog.
 * @param {boolean} wrong whether the last one was
 */
export function askForKey(wrong) {
  asking ??= ask(wrong).finally(() => {
    asking = null;
  });
  return asking;
}

/** @param {boolean} wrong */
async function ask(wrong) {
  await styled;
  const field = input({
    type: "password",
    required: true,
    pattern: " *[!-~][ -~]*", // all that a header can carry
    title: t("key.plain"),
    placeholder: t("key.label"),
    autocomplete: "current-password",
    "aria-label": t("key.label"),
    "aria-invalid": wrong,
  });
  const dialog = openDialog(
    t("key.title"),
    h(
      "form",
      { method: "dialog" },
      h("div.key-about", picture(), h("p", t("key.why"))),
      field,
      wrong ? h("p.problem", { role: "alert" }, t("key.wrong")) : h("p.small", t("key.kept")),
      h(
        "footer",
        button(t("site.cancel"), () => dialog.close()),
        h("button.button.primary", { value: "yes" }, t("key.unlock")),
      ),
    ),
    "key",
  );
  field.focus();
  return (await closed(dialog)) ? field.value.trim() : null;
}

function picture() {
  return svg(
    "svg",
    { viewBox: "0 0 48 48", "aria-hidden": true },
    svg("circle", { cx: 17, cy: 31, r: 7 }),
    svg("path", { d: "M22 26 36 12M33 15l4 4M28 20l3 3" }),
  );
}
