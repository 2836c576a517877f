import { fill, h } from "../lib/dom.js";
import { DAY, duration, MINUTE } from "../lib/durations.js";
import { t } from "../lib/messages.js";
import { chips } from "./chips.js";

/** @typedef {number | "off"} Pace the seconds for a turn */

/** What each kind of clock offers, and which of those it begins with. */
const KINDS = {
  minutes: { times: [0.5, 1, 2, 5, 10, 30].map((count) => count * MINUTE), usual: 5 * MINUTE },
  days: { times: [1, 2, 3, 7, 14].map((count) => count * DAY), usual: 3 * DAY },
};

/**
 * No clock, minutes a turn, or days a turn.
 * @param {number | null} seconds as things stand
 * @param {(pace: Pace) => void} onpick
 */
export function pacePicker(seconds, onpick) {
  const times = h("div.pace-times");
  /** @type {"off" | "minutes" | "days"} */
  const first = seconds === null ? "off" : seconds < DAY ? "minutes" : "days";

  /** @param {typeof first | "off" | "minutes" | "days"} kind */
  function offer(kind) {
    if (kind === "off") {
      fill(times, h("p.small", t("pace.off.about")));
      return "off";
    }
    const chosen = (kind === first && seconds) || KINDS[kind].usual;
    const offered = [...new Set([...KINDS[kind].times, chosen])].sort((a, b) => a - b);
    /** @type {[number, string][]} */
    const choices = offered.map((each) => [each, duration(each)]);
    fill(times, chips(t(`pace.${kind}`), choices, chosen, onpick), h("p.small", t("pace.about")));
    return chosen;
  }

  offer(first);
  /** @type {["off" | "minutes" | "days", string][]} */
  const kinds = [
    ["off", t("pace.off")],
    ["minutes", t("pace.minutes")],
    ["days", t("pace.days")],
  ];
  const group = chips(t("pace.title"), kinds, first, (kind) => onpick(offer(kind)));
  return h("div.pace-picker", group, times);
}
