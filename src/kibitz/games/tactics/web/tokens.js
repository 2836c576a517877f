/** What stands on the board. Each thing keeps its element, so that it can be animated. */

import { fill, h, set } from "/static/js/lib/dom.js";
import { meter, setMeter } from "/static/js/parts/meter.js";
import { glyph, portrait, scenery } from "./art.js";
import { at, piecesOf } from "./squares.js";

/** @import {Frame, Piece, Reference} from "./types.js" */

class PieceToken {
  #life = h("b.life");
  #states = h("span.states");

  /**
   * @param {Piece} piece
   * @param {Reference} reference
   */
  constructor(piece, reference) {
    this.kind = reference.kinds[piece.kind];
    this.taunts = reference.abilities[this.kind.ability]?.mechanic === "taunt";
    this.square = piece.square;
    this.bar = meter(piece.life, this.kind.life);
    this.body = portrait(piece.kind, piece.seat);
    this.element = h(
      "span.at.token",
      { "data-kind": piece.kind },
      this.body,
      this.bar,
      this.#life,
      this.#states,
    );
    this.moveTo(piece.square);
    this.setLife(piece.life);
  }

  /** @param {string} square */
  moveTo(square) {
    this.square = square;
    set(this.element, at(square));
  }

  /** @param {number} life */
  setLife(life) {
    setMeter(this.bar, life, this.kind.life);
    fill(this.#life, life);
  }

  /**
   * A badge for each effect, and for each number that a bonus has raised.
   * @param {Piece} piece
   * @param {import("./types.js").Numbers} now
   * @param {number} standoffRange what every piece has gained, which earns none a badge
   */
  showStates(piece, now, standoffRange) {
    const { kind } = this;
    const states = {
      sleep: piece.asleep,
      taunt: this.taunts,
      spotter: now.range > kind.range + standoffRange,
      attack: now.attack_max > kind.attack_max,
      defence: now.defence > kind.defence,
      move: now.move > kind.move,
    };
    const badges = Object.entries(states).map(
      ([state, on]) => on && h("span", { "data-state": state }, glyph(state)),
    );
    fill(this.#states, badges);
    set(this.element, { "data-asleep": piece.asleep });
  }
}

export class Tokens {
  element = h("div.layer");
  /** @type {Map<number, PieceToken>} */
  pieces = new Map();
  /** Obstacles and balloons, by square and look. @type {Map<string, HTMLElement>} */
  #things = new Map();
  /** @type {HTMLElement[]} */
  #trace = [];

  /** @param {Reference} reference */
  constructor(reference) {
    this.reference = reference;
  }

  /** @param {Frame} frame */
  show({ view, scene }) {
    const pieces = piecesOf(view);
    for (const [id, token] of this.pieces) {
      if (!pieces.some((piece) => piece.id === id && piece.kind === token.element.dataset.kind))
        this.remove(id);
    }
    for (const piece of pieces) {
      const token = this.pieces.get(piece.id) ?? this.add(piece);
      token.moveTo(piece.square);
      token.setLife(piece.life);
      token.showStates(piece, scene.pieces[piece.id], scene.standoff_range);
    }
    const wanted = new Map();
    for (const [square, obstacle] of Object.entries(view.obstacles)) {
      wanted.set(`${square} ${obstacle}`, () =>
        h("span.at.obstacle", at(square), scenery(obstacle)),
      );
    }
    for (const { square, seat } of view.balloons) {
      wanted.set(`${square} ${seat}`, () =>
        h("span.at.balloon", at(square), { "data-seat": seat }, glyph("balloon")),
      );
    }
    for (const key of this.#things.keys()) if (!wanted.has(key)) this.#drop(key);
    for (const [key, make] of wanted) {
      if (this.#things.has(key)) continue;
      const thing = make();
      this.#things.set(key, thing);
      this.element.prepend(thing);
    }
  }

  /** @param {Piece} piece */
  add(piece) {
    const token = new PieceToken(piece, this.reference);
    this.pieces.set(piece.id, token);
    this.element.append(token.element);
    return token;
  }

  /** @param {number} id */
  remove(id) {
    this.pieces.get(id)?.element.remove();
    this.pieces.delete(id);
  }

  /**
   * Take away the obstacle or the balloon on a square.
   * @param {string} square
   */
  clear(square) {
    for (const key of this.#things.keys()) if (key.startsWith(`${square} `)) this.#drop(key);
  }

  /**
   * Tint the squares of the latest action.
   * @param {string[]} squares
   */
  trace(squares) {
    for (const tint of this.#trace) tint.remove();
    this.#trace = squares.map((square) => h("span.at.trace", at(square)));
    this.element.prepend(...this.#trace);
  }

  /** @param {string} key */
  #drop(key) {
    this.#things.get(key)?.remove();
    this.#things.delete(key);
  }
}
