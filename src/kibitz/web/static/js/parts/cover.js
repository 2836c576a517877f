import { h, svg } from "../lib/dom.js";

/** The places of a five's pips, from a die's centre. */
const PIPS = [
  [0, 0],
  [-11, -11],
  [11, -11],
  [-11, 11],
  [11, 11],
];

/**
 * A game's picture; or cards and dice with its initial, in a colour that its id picks.
 * @param {import("../lib/types.js").GameInfo} game
 */
export function cover(game) {
  if (game.cover) return h("img.cover", { src: `/games/${game.id}/art/cover.svg`, alt: "" });
  const hue = [...game.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const [dark, mid] = [24, 40].map((light) => `hsl(${hue} 45% ${light}%)`);
  const paper = { fill: "#fffdf8", stroke: dark, "stroke-width": 1.5 };
  const letter = { y: -104, fill: "#fffdf8", "font-size": 46, "text-anchor": "middle" };
  const cards = [-16, 0, 16].map((turn) =>
    svg(
      "g",
      { transform: `translate(128 208) rotate(${turn})` },
      svg("rect", { x: -37, y: -172, width: 74, height: 104, rx: 8, ...paper }),
      svg("rect", { x: -31, y: -166, width: 62, height: 92, rx: 4, fill: mid }),
      turn > 0 && svg("text", letter, { "font-family": "Georgia, serif" }, [...game.name][0]),
    ),
  );
  const dice = ["236 84) rotate(14", "214 132) rotate(-20"].map((place, at) =>
    svg(
      "g",
      { transform: `translate(${place})` },
      svg("rect", { x: -21, y: -21, width: 42, height: 42, rx: 9, ...paper }),
      PIPS.filter(([x, y]) => at === 0 || x === y).map(([cx, cy]) =>
        svg("circle", { cx, cy, r: 4, fill: dark }),
      ),
    ),
  );
  return svg(
    "svg.cover",
    { viewBox: "0 0 320 180", "aria-hidden": true },
    svg("rect", { width: 320, height: 180, fill: dark }),
    svg("circle", { cx: 160, cy: 96, r: 124, fill: mid, opacity: 0.35 }),
    cards,
    dice,
  );
}
