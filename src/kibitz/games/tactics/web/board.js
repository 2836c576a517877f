/** The board: squares to point at and click, with marks on them. It knows no rules. */

import { h, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { backdrop, portrait } from "./art.js";
import { at, pieceAt, squareAt } from "./squares.js";
import { Tokens } from "./tokens.js";

/** @import {Frame, Piece, Reference} from "./types.js" */
/** @typedef {"place" | "ready" | "selected" | "move" | "opening" | "target" | "later" | "armed" | "ally" | "splash"} Mark */

/** More enemies than this shade a square no darker. */
const MOST_SHADES = 3;

export class Board {
  /** The square under the mouse, or with the keyboard's focus. A finger points at none. @type {string | null} */
  pointed = null;
  /** @type {Map<string, HTMLElement>} */
  #squares = new Map();
  #preview = h("div.layer");

  /**
   * @param {Reference} reference
   * @param {string} map
   * @param {{point: (square: string | null) => void, click: (square: string) => unknown}} player
   */
  constructor(reference, map, player) {
    this.reference = reference;
    this.tokens = new Tokens(reference);
    this.effects = h("div.layer");
    /** @param {string | null} square */
    const point = (square) => {
      this.pointed = square;
      player.point(square);
    };
    const labels = [];
    for (let row = reference.rows - 1; row >= 0; row--) {
      labels.push(h("span.at.label", { "--column": -0.7, "--row": row }, row + 1));
      for (let column = 0; column < reference.columns; column++) {
        const square = squareAt(column, row);
        if (row === 0)
          labels.push(h("span.at.label", { "--column": column, "--row": -0.7 }, square[0]));
        /** @param {string | null} to */
        const unlessTouch = (to) => (/** @type {PointerEvent} */ event) =>
          event.pointerType === "touch" || point(to);
        const element = h("button.at.square", at(square), {
          type: "button",
          "data-square": square,
          onclick: () => player.click(square),
          onpointerdown: (/** @type {PointerEvent} */ event) => {
            this.pointed = event.pointerType === "touch" ? null : square;
          },
          onpointerenter: unlessTouch(square),
          onpointerleave: unlessTouch(null),
          onfocus: () => element.matches(":focus-visible") && point(square),
        });
        this.#squares.set(square, element);
      }
    }
    const scale = h("div.layer", { "aria-hidden": true }, labels);
    const field = h(
      "div.field",
      scale,
      this.tokens.element,
      this.#preview,
      [...this.#squares.values()],
      this.effects,
    );
    this.element = h(
      "div.board",
      { role: "group", "aria-label": t(`map.${map}`) },
      backdrop(map),
      field,
    );
  }

  /** @param {string} square */
  square(square) {
    return this.#squares.get(square) ?? this.element;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { view } = frame;
    set(this.element, {
      "data-side": frame.seat ?? 0,
      "data-dark": view.armies.some((army) => army.in_the_dark),
    });
    this.tokens.show(frame);
    for (const [square, element] of this.#squares) {
      const piece = pieceAt(view, square);
      const obstacle = view.obstacles[square];
      const what = piece ? t("tactics.piece_label", piece) : obstacle && t(`obstacle.${obstacle}`);
      set(element, { "aria-label": what ? `${square}: ${what}` : square });
    }
  }

  /**
   * Mark these squares, and no others. Only marked ones are stops for the Tab key.
   * @param {Map<string, Mark>} marks
   */
  mark(marks) {
    for (const [square, element] of this.#squares) {
      set(element, { "data-mark": marks.get(square), tabindex: marks.has(square) ? 0 : -1 });
    }
  }

  /**
   * Shade the squares that enemies reach.
   * @param {string[][]} reaches one for each enemy
   */
  shade(reaches) {
    for (const [square, element] of this.#squares) {
      const threats = reaches.filter((reach) => reach.includes(square)).length;
      set(element, { "data-threats": threats ? Math.min(threats, MOST_SHADES) : null });
    }
  }

  /**
   * Draw a move and an attack that have not been made yet.
   * @param {Pick<Piece, "kind" | "seat" | "square"> | undefined} piece
   * @param {string | null} [to]
   * @param {string | null} [target]
   */
  preview(piece, to, target) {
    this.#preview.replaceChildren();
    if (!piece) return;
    if (to && to !== piece.square) this.#preview.append(this.line(piece.square, to, "path"));
    if (target) this.#preview.append(this.line(to ?? piece.square, target, "aim"));
    if (to) this.#preview.append(h("span.at.ghost", at(to), portrait(piece.kind, piece.seat)));
  }

  /**
   * From one square's middle to another's, in pixels, however the board is turned.
   * @param {string} from
   * @param {string} to
   */
  offset(from, to) {
    const [a, b] = [this.square(from), this.square(to)];
    return { x: b.offsetLeft - a.offsetLeft, y: b.offsetTop - a.offsetTop };
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {string} look
   */
  line(from, to, look) {
    const { x, y } = this.offset(from, to);
    const shape = { "--length": `${Math.hypot(x, y)}px`, "--angle": `${Math.atan2(y, x)}rad` };
    return h(`span.at.line.${look}`, at(from), shape);
  }
}

/** What the shading of the enemies' reach means. */
export function reachLegend() {
  const swatches = Array.from({ length: MOST_SHADES }, (_, shade) =>
    h("span", h("i", { "data-threats": shade + 1 }), shade + 1, shade + 1 === MOST_SHADES && "+"),
  );
  return h("small.reach-legend", t("tactics.reach_legend"), swatches);
}
