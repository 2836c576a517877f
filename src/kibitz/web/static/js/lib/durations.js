/** Lengths of time, as the reader writes them. */

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @type {[string, number][]} */
const UNITS = [
  ["day", DAY],
  ["hour", HOUR],
  ["minute", MINUTE],
  ["second", 1],
];

/**
 * In the largest unit that it is a whole number of, such as "3 days".
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return inUnit(seconds / size, unit, "long");
}

/**
 * What a clock shows: 4:05, or with hours to go, "2d 3h".
 * @param {number} seconds
 */
export function countdown(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  if (left < HOUR) return `${Math.floor(left / MINUTE)}:${String(left % MINUTE).padStart(2, "0")}`;
  const [[large, size], [small, part]] = UNITS.slice(left < DAY ? 1 : 0);
  const rest = Math.floor((left % size) / part);
  const parts = [inUnit(Math.floor(left / size), large), rest > 0 && inUnit(rest, small)];
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {number} count
 * @param {string} unit
 * @param {"long" | "narrow"} unitDisplay
 */
function inUnit(count, unit, unitDisplay = "narrow") {
  return count.toLocaleString(document.documentElement.lang, { style: "unit", unit, unitDisplay });
}
