import { ApiError } from "./lib/api.js";
import { h } from "./lib/dom.js";
import { followFocus } from "./lib/focus.js";
import { guardGestures } from "./lib/gestures.js";
import { openKeyring } from "./lib/keyring.js";
import { loadMessages, t } from "./lib/messages.js";
import { goToMarkedField } from "./parts/fields.js";
import { masthead } from "./parts/masthead.js";
import { problemWords } from "./parts/problem.js";
import { toast } from "./parts/toast.js";

/** @type {Record<string, () => Promise<{open: (name: string) => Promise<void>}>>} */
const PAGES = {
  "": () => import("./pages/home.js"),
  new: () => import("./pages/setup.js"),
  t: () => import("./pages/table.js"),
  calc: () => import("./pages/calculators.js"),
  lab: () => import("./pages/lab.js"),
  packs: () => import("./pages/packs.js"),
  me: () => import("./pages/adopt.js"),
  docs: () => import("./pages/routes.js"),
};
/** These are followed by a game or a table. */
const NAMED = ["new", "t"];

// Wherever a request is refused, the player is told why.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError) {
    event.preventDefault();
    toast(problemWords(event.reason));
    goToMarkedField();
  }
});

guardGestures();
followFocus();

const [, page, name = ""] = location.pathname.split("/");
try {
  if (!Object.hasOwn(PAGES, page) || NAMED.includes(page) !== Boolean(name)) {
    await loadMessages();
    throw new ApiError({ code: "no_such_route", message: t("site.no_page") });
  }
  const [{ open }, wasReplaced] = await Promise.all([PAGES[page](), openKeyring()]);
  await open(name);
  if (wasReplaced && page !== "me") toast(t("refusal.link_replaced"));
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  await loadMessages().catch(() => {});
  const home = h("a.button.primary", { href: "/" }, t("site.to_games"));
  const notice = h("main.page.notice", h("h1", problemWords(error)), home);
  document.body.replaceChildren(masthead(), notice);
}
