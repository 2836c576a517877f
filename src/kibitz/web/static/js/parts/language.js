/** Picking a language. The server reads the cookie, for requests and sockets alike. */

import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { button, iconButton } from "./button.js";
import { openDialog } from "./dialog.js";

const COOKIE = "kibitz-language";
const YEAR_SECONDS = 365 * 24 * 3600;

export function languageButton() {
  return iconButton("globe", t("language.title"), openLanguages);
}

async function openLanguages() {
  /** @type {Record<string, string>} */
  const names = await get("languages");
  const picked = new RegExp(`(?:^|; )${COOKIE}=(\\w+)`).exec(document.cookie)?.[1] ?? "";
  const choices = Object.entries({ "": t("language.browser"), ...names }).map(([code, name]) =>
    button([name, code === picked && icon("check")], () => pick(code), {
      lang: code ? code.replace("_", "-") : null,
      "aria-pressed": code === picked,
    }),
  );
  openDialog(t("language.title"), [h("div.languages", choices), h("p.small", t("language.about"))]);
}

/** @param {string} code none leaves it to the browser */
function pick(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: pages on plain HTTP have no cookieStore
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${code ? YEAR_SECONDS : 0}; samesite=lax`;
  location.reload();
}
