/** A face for any student, so that a new row in the pack needs no drawing. */

import { svg } from "/static/js/lib/dom.js";

const SKINS = ["#f8d7b8", "#f0c096", "#dda273", "#b87a4e", "#8d5a38"];
const HAIRS = ["#2b211c", "#2b211c", "#4a2f1f", "#7a4423", "#1f2a3a"];
const SHIRTS = ["#d9534f", "#2b7bba", "#3f9b63", "#e69a28", "#8a5bc0", "#1a9aa5", "#d45d9b"];
const WALLS = ["#ffe6ad", "#d5ecf7", "#dcf0d5", "#f9dcd9", "#e8def7"];
const FRINGES = [
  "M27 46c-6-38 52-38 46 0-4-6-7-10-8-15-9 8-25 9-34 7z",
  "M27 46c-5-38 51-38 46 0l-3-10H30z",
  "M27 46c-6-38 52-38 46 0-10-3-19-9-23-17-4 8-13 14-23 17z",
  "M28 42l-3-17 9 2 3-12 9 6 7-10 5 10 10-5 1 12 8 1-5 13-5-9H33z",
];
const HAIRDOS = [
  "",
  "",
  "M25 44c-4 14-3 24 2 28h46c5-4 6-14 2-28z",
  "M21 38a9 12 0 1 0 1 0zM78 38a9 12 0 1 0 1 0z",
  "M50 5a9 9 0 1 0 1 0z",
];
const MOUTHS = ["M43 58q7 7 14 0", "M45 60q5 2 10-1", "M43 57q7 11 14 0z"];
const GLASSES = "M41 42a7 7 0 1 0 .1 0zM59 42a7 7 0 1 0 .1 0zM48 49h4";

/** @param {string} id the same id always gives the same face */
export function portrait(id) {
  let seed = Array.from(id).reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 999983, 7);
  /** @param {string[]} choices */
  const pick = (choices) => {
    seed = (seed * 48271) % 2147483647;
    return choices[(seed >> 8) % choices.length];
  };
  const hair = pick(HAIRS);
  const line = { fill: "none", stroke: "#2b211c", "stroke-width": 2, "stroke-linecap": "round" };
  return svg(
    "svg.portrait",
    { viewBox: "0 0 100 90", "aria-hidden": true },
    svg("rect", { width: 100, height: 90, fill: pick(WALLS) }),
    svg("path", { d: pick(HAIRDOS), fill: hair }),
    svg("path", { d: "M18 92c0-32 64-32 64 0z", fill: pick(SHIRTS) }),
    svg("ellipse", { cx: 50, cy: 47, rx: 22, ry: 23, fill: pick(SKINS) }),
    svg("path", { d: pick(FRINGES), fill: hair }),
    svg("path", { d: "M41 48v2M59 48v2", ...line, "stroke-width": 4.5 }),
    svg("path", { d: pick(MOUTHS), ...line }),
    svg("path", { d: pick(["", "", GLASSES]), ...line }),
  );
}
