/** Calling a player back to the table: in the tab's title, and by a notification if they wish. */

import { set } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { button } from "../parts/button.js";
import { toast } from "../parts/toast.js";

let called = false;
/** @type {Notification | null} */
let notice = null;

document.addEventListener("visibilitychange", () => document.hidden || notice?.close());

/**
 * Call this on each update. A turn is announced once, when it comes.
 * @param {boolean} ours whether a seat at this screen is to act
 * @param {string} gameName
 */
export function callAttention(ours, gameName) {
  document.title = `${ours ? `${t("tables.your_turn")} · ` : ""}${gameName} · Kibitz`;
  if (!ours) notice?.close();
  else if (!called && document.hidden && isWanted()) notify(gameName);
  called = ours;
}

/** Turns notifications on and off. Null where the page can have none, as on plain HTTP. */
export function notifyButton() {
  if (!isPossible()) return null;
  const flip = async () => {
    const on = !isWanted();
    const allowed = on && (await Notification.requestPermission()) === "granted";
    remember("notify", allowed);
    set(made, { "aria-pressed": allowed });
    toast(t(allowed ? "notify.on" : on ? "notify.blocked" : "notify.off"));
  };
  const made = button(t("notify.button"), flip, {
    icon: "bell",
    title: t("notify.about"),
    "aria-pressed": isWanted(),
  });
  return made;
}

/** Android has the class, but lets only a service worker make one. */
function isPossible() {
  return isSecureContext && "Notification" in window && !navigator.userAgent.includes("Android");
}

function isWanted() {
  return isPossible() && Notification.permission === "granted" && recall("notify", false);
}

/** @param {string} gameName */
function notify(gameName) {
  notice = new Notification(t("tables.your_turn"), {
    body: gameName,
    icon: "/static/logo.svg",
    lang: document.documentElement.lang,
    tag: location.pathname, // one for each table, however many tabs show it
  });
  notice.addEventListener("click", () => focus());
}
