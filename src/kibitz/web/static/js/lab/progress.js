/** How far a run has come: a bar for each of its stages, and a line of words. */

import { h, set } from "../lib/dom.js";
import { decimal, t } from "../lib/messages.js";
import { meter, setMeter } from "../parts/meter.js";

/** @import {Run} from "./runs.js" */

/**
 * Draws once, so that the bars glide from one `update` to the next.
 * @param {Run} first
 */
export function progress(first) {
  const stages = stagesOf(first).map(({ name }) => {
    const bar = meter(0, 1);
    set(bar, { role: "progressbar", "aria-label": t(`lab.stage.${name}`) });
    return { bar, item: h("li", { "data-stage": name }, bar, t(`lab.stage.${name}`)) };
  });
  const count = h("b");
  const left = h("span");

  /** @param {Run} run */
  function update(run) {
    const now = stagesOf(run);
    const writing = run.status === "writing";
    const present = writing ? now.at(-1) : now.find(({ done, most }) => done < most);
    for (const [at, stage] of now.entries()) {
      setMeter(stages[at].bar, stage.done, stage.most);
      set(stages[at].bar, { "aria-valuenow": stage.done, "aria-valuemax": stage.most });
      set(stages[at].item, { "data-present": stage === present && run.status !== "queued" });
    }
    if (run.status === "queued") {
      count.textContent = t(run.ahead ? "lab.queued" : "lab.starting", { count: run.ahead });
    } else if (!present || present.name === "report") count.textContent = t("lab.writing");
    else if (run.cancelling) count.textContent = t("lab.cancelling");
    else if (run.stage) count.textContent = t(`lab.doing.${run.stage}`);
    else if (run.kind !== "playtest") count.textContent = t("lab.starting");
    else
      count.textContent = t("lab.so_far", {
        done: decimal(present.done),
        most: decimal(present.most),
      });
    const timed = run.seconds_left !== null && !run.cancelling;
    const key = present === now[0] && run.ladder ? "lab.left_then_ladder" : "lab.left";
    left.textContent = timed ? t(key, { time: roughly(run.seconds_left ?? 0) }) : "";
  }

  const items = stages.map(({ item }) => item);
  return { element: h("div.run-progress", h("p", count, left), h("ol", items)), update };
}

/** @param {Run} run */
function stagesOf({ kind, done, games, ladder, total }) {
  const report = { name: "report", done: 0, most: 1 };
  if (kind !== "playtest") return [{ name: "matches", done, most: total }, report];
  return [
    { name: "matches", done: Math.min(done, games), most: games },
    ...(ladder ? [{ name: "ladder", done: Math.max(0, done - games), most: total - games }] : []),
    report,
  ];
}

/** @param {number} seconds */
function roughly(seconds) {
  if (seconds < 55) return t("lab.seconds", { count: 5 * Math.max(1, Math.round(seconds / 5)) });
  const minutes = Math.round(seconds / 60);
  if (minutes < 120) return t("lab.minutes", { count: minutes });
  return t("lab.hours", { count: Math.round(minutes / 60) });
}
