import { fill, h, svg } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { animate, beat, moving } from "../lib/motion.js";

/** @type {Record<number, string>} */
const OUTLINES = {
  4: "50,6 96,88 4,88",
  8: "50,3 94,50 50,97 6,50",
  10: "50,3 95,44 88,68 50,97 12,68 5,44",
  12: "50,4 96,38 79,93 21,93 4,38",
};
const HEXAGON = "50,3 92,26 92,74 50,97 8,74 8,26";
/** Which of nine places have a pip, for each face of a six-sided die. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * A die at rest. Set `--die-size`, and `data-seat` for a seat's colour.
 * @param {number} face
 * @param {number} sides
 */
export function die(face, sides = 6) {
  const label = t("site.die", { face, sides });
  return h("span.die", { role: "img", "aria-label": label }, drawing(face, sides));
}

/**
 * Tumble a die, and settle it on a face.
 * @param {HTMLElement} element from `die`
 * @param {number} face
 * @param {number} sides
 */
export async function roll(element, face, sides = 6) {
  animate(element, [{ rotate: "-360deg", scale: 1.3 }, {}], 450);
  for (let turn = 0; moving() && turn < 6; turn++) {
    fill(element, drawing(1 + Math.floor(Math.random() * sides), sides));
    await beat(70);
  }
  fill(element, drawing(face, sides));
  element.setAttribute("aria-label", t("site.die", { face, sides }));
}

/**
 * @param {number} face
 * @param {number} sides
 */
function drawing(face, sides) {
  const body =
    sides === 6
      ? svg("rect", { x: 6, y: 6, width: 88, height: 88, rx: 18 })
      : svg("polygon", { points: OUTLINES[sides] ?? HEXAGON });
  const pips = sides === 6 && PIPS[face - 1];
  const marks = pips
    ? Array.from(pips, Number).map((at) =>
        svg("circle", { cx: 28 + 22 * (at % 3), cy: 28 + 22 * Math.floor(at / 3), r: 8.5 }),
      )
    : svg("text", { x: 50, y: sides === 4 ? 76 : 66 }, face);
  return svg("svg", { viewBox: "0 0 100 100" }, body, marks);
}
