/** The odds of some rolls' totals, as columns side by side, with a reading of one total under them. */

import { fraction } from "../lib/choices.js";
import { fill, h, input, svg } from "../lib/dom.js";
import { percent, t } from "../lib/messages.js";

/** @typedef {"exactly" | "at_least" | "at_most"} Measure */

/** The far tail of exploding dice is left out, past this chance. */
const UNSEEN = 0.0005;
const MOST_LABELS = 10;
/** With more columns than this, each roll is a line. */
const MOST_COLUMNS = 90;
const LONGEST_FRACTION = 24;

/**
 * @param {import("./calculator.js").Answer[]} answers
 * @param {Measure} measure
 */
export function oddsChart(answers, measure) {
  const totals = totalsOf(answers);
  const series = answers.map(({ distribution }) => measured(distribution, totals, measure));
  const top = Math.max(...series.flat());
  const marker = svg("rect.dice-marker", { width: 1, height: 1 });
  const reading = h("div.dice-reading");
  const slider = input({
    type: "range",
    max: totals.length - 1,
    "aria-label": t("dice.total"),
    oninput: () => read(slider.valueAsNumber),
  });

  /** @param {number} at */
  function read(at) {
    slider.value = String(at);
    slider.setAttribute("aria-valuetext", String(totals[at]));
    marker.setAttribute("x", String(at));
    const chances = answers.map(({ roll, distribution }, place) => {
      const exact = measure === "exactly" && distribution[totals[at]];
      const shown = exact && exact.length <= LONGEST_FRACTION && h("small", exact);
      return h("span", { "data-seat": place, title: roll }, percent(series[place][at], 2), shown);
    });
    fill(reading, h("b", `${t(`dice.${measure}`)} ${totals[at]}`), chances);
  }

  /** @param {PointerEvent} event */
  const point = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const at = Math.floor(((clientX - left) / width) * totals.length);
    read(Math.max(0, Math.min(totals.length - 1, at)));
  };
  const plot = svg(
    "svg.dice-plot",
    { viewBox: `0 0 ${totals.length} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    { onpointermove: point, onpointerdown: point },
    marker,
    series.map((shares, place) => {
      const heights = shares.map((share) => share / top);
      return totals.length * series.length > MOST_COLUMNS
        ? line(heights, place)
        : columns(heights, place, series.length);
    }),
  );
  const step = Math.ceil(totals.length / MOST_LABELS);
  const labels = totals.map(
    (total, at) => at % step === 0 && h("small", { "--at": (at + 0.5) / totals.length }, total),
  );
  const scale = [top, top / 2, 0].map((share) => h("small", percent(share, top < 0.1 ? 1 : 0)));
  read(measure === "exactly" ? series[0].indexOf(Math.max(...series[0])) : totals.length >> 1);
  return h(
    "div.dice-chart",
    h("div.dice-scale", scale),
    plot,
    h("div.dice-labels", labels),
    slider,
    reading,
  );
}

/** @param {import("./calculator.js").Answer[]} answers */
function totalsOf(answers) {
  const seen = answers.flatMap(({ distribution }) => {
    const all = ascending(Object.keys(distribution).map(Number));
    const [rising, falling] = ["at_most", "at_least"].map((each) =>
      measured(distribution, all, each),
    );
    return all.length <= 25
      ? all
      : all.filter((_, at) => Math.min(rising[at], falling[at]) > UNSEEN);
  });
  const totals = ascending([...new Set(seen)]);
  const span = totals[totals.length - 1] - totals[0] + 1;
  // Exploding dice skip some totals, which should show as gaps.
  return span > 2 * totals.length
    ? totals
    : Array.from({ length: span }, (_, at) => totals[0] + at);
}

/** @param {number[]} numbers */
function ascending(numbers) {
  return numbers.sort((a, b) => a - b);
}

/**
 * @param {Record<string, string>} distribution
 * @param {number[]} totals from the lowest
 * @param {string} measure
 */
function measured(distribution, totals, measure) {
  if (measure === "exactly") return totals.map((total) => fraction(distribution[total] ?? "0"));
  const sign = measure === "at_most" ? 1 : -1;
  const own = ascending(Object.keys(distribution).map((total) => sign * Number(total)));
  const sums = new Map();
  let [sum, next] = [0, 0];
  for (const total of ascending(totals.map((each) => sign * each))) {
    while (own[next] <= total) sum += fraction(distribution[sign * own[next++] || 0]);
    sums.set(total, next === own.length ? 1 : Math.min(sum, 1 - Number.EPSILON));
  }
  return totals.map((total) => Number(sums.get(sign * total)));
}

/**
 * @param {number[]} heights
 * @param {number} place
 * @param {number} count of rolls
 */
function columns(heights, place, count) {
  const width = 0.84 / count;
  const bars = heights.map(
    (height, at) => `M${at + 0.08 + place * width} 1v${-height}h${width}V1z`,
  );
  return svg("path.dice-columns", { "data-seat": place, d: bars.join("") });
}

/**
 * @param {number[]} heights
 * @param {number} place
 */
function line(heights, place) {
  const steps = heights.map((height, at) => `V${1 - height}H${at + 1}`);
  return svg("path.dice-line", { "data-seat": place, d: `M0 1${steps.join("")}V1` });
}
