import { h, icon, patch } from "../lib/dom.js";
import { hasText, seatNames, t } from "../lib/messages.js";
import { moving } from "../lib/motion.js";
import { button } from "../parts/button.js";
import { openDialog } from "../parts/dialog.js";
import { downloadButton } from "./archive.js";
import { finalScores } from "./final-scores.js";
import { ratingForm } from "./rating.js";
import { reviewButton } from "./review.js";
import { rematchButton } from "./tools.js";

/** @import {Update} from "../lib/types.js" */

const CONFETTI = 36;

/**
 * The victory screen. Send it an "update" event, and it offers a rematch that was set up.
 * @param {import("./session.js").Session} session
 * @param {Update} update
 * @param {Node | undefined} summary the game's own. If it can say better who won and why, it does
 *   so in its `data-title` and `data-reason`
 * @param {{replay: () => unknown, review: () => unknown}} open
 */
export function openEnding(session, update, summary, open) {
  const { winners = [], payoffs = [], ending = "" } = update.result ?? {};
  const alone = session.held.length === 1 && update.seat !== null;
  const won = alone && winners.includes(update.seat ?? -1);
  let title = t("ending.wins", { names: seatNames(winners), count: winners.length });
  if (won) title = t("ending.you_win");
  if (winners.length === 0) title = t(payoffs.some(Boolean) ? "ending.draw" : "ending.no_winner");
  if (hasText(`ending.${ending}.title`)) title = t(`ending.${ending}.title`);
  const told = summary instanceof HTMLElement ? summary.dataset : {};

  const footer = h("footer");
  /** @param {() => unknown} next */
  const leaveFor = (next) => () => {
    dialog.close();
    return next();
  };
  /** @param {Update} latest */
  const offer = (latest) =>
    patch(
      footer,
      rematchButton(latest),
      reviewButton(leaveFor(open.review)),
      button(t("table.replay"), leaveFor(open.replay), { icon: "history" }),
    );
  offer(update);
  const emblem = winners.length ? "trophy" : payoffs.some(Boolean) ? "scales" : "flag";
  const festive = winners.length > 0 && (won || !alone) && moving();
  const dialog = openDialog(
    told.title ?? title,
    [
      h("div.laurel", { "data-seat": winners[0] }, icon(emblem)),
      h("p.reason", told.reason ?? t(`ending.${ending}`)),
      summary ?? finalScores(update),
      footer,
      ratingForm(session),
      h("div.keepsake", downloadButton(session)),
      festive && h("div.confetti", Array.from({ length: CONFETTI }, confettiPiece)),
    ],
    "ending",
  );
  dialog.addEventListener("update", (event) => offer(/** @type {CustomEvent} */ (event).detail));
  return dialog;
}

/**
 * @param {unknown} _
 * @param {number} number
 */
function confettiPiece(_, number) {
  return h("i", { "data-seat": number % 5, "--across": Math.random(), "--late": Math.random() });
}
