/** A turn that is being thought out: which piece, where to, and at whom. No DOM, and no rules. */

import { after, meanOf, whyNot } from "/static/js/lib/choices.js";
import { t } from "/static/js/lib/messages.js";
import { apart } from "./squares.js";

/** @import {Choice, Odds} from "/static/js/lib/types.js" */
/** @import {Mark} from "./board.js" */
/** @typedef {{from: string, target: string, damage: Odds, kills: Odds}} Attack */

export class Plan {
  /** Where the piece would go; its own square until the player says otherwise. */
  to = "";
  /** The enemy that one more click would attack, or the ally that it would help. @type {string | null} */
  armed = null;
  /** Whether an ally is being picked for the ability. */
  helping = false;

  /**
   * @param {string} piece its square
   * @param {Choice} destinations with every choice under it
   */
  constructor(piece, destinations) {
    this.piece = piece;
    this.to = piece;
    this.destinations = destinations;
  }

  get moves() {
    return this.to !== this.piece;
  }

  /** What may follow the move, or staying put. */
  get followUps() {
    return after(this.destinations, this.to);
  }

  /** The allies that the ability may be used on, if it needs one. */
  get allies() {
    const choice = after(this.followUps, "ability");
    return choice?.odds ? undefined : choice;
  }

  /** @param {string} square */
  canMoveTo(square) {
    return square !== this.piece && this.destinations.options.includes(square);
  }

  /** Whether stopping is all that could be done there. @param {string} square */
  endsAt(square) {
    return after(this.destinations, square)?.options.length === 1;
  }

  /**
   * @param {string} from
   * @param {string} target
   * @returns {Attack | undefined}
   */
  #attack(from, target) {
    const [damage, kills] = after(this.destinations, from, "attack", target)?.odds ?? [];
    return damage && { from, target, damage, kills };
  }

  /**
   * The attack on a square from where the piece would stand. Before a move has been picked,
   * failing that, the one from the square that hits hardest, and is nearest.
   * @param {string | null} target
   */
  attackOn(target) {
    if (!target || this.helping) return undefined;
    const direct = this.#attack(this.to, target);
    if (direct || this.moves) return direct;
    const attacks = this.destinations.options.flatMap((from) => this.#attack(from, target) ?? []);
    /** @param {Attack} attack */
    const merit = ({ damage, from }) => meanOf(damage) - apart(this.piece, from) / 1000;
    return attacks.sort((a, b) => merit(b) - merit(a))[0];
  }

  /**
   * @param {string} from where the piece would stand, which may be a square only pointed at
   * @returns {Map<string, Mark>}
   */
  marks(from) {
    /** @type {Map<string, Mark>} */
    const marks = new Map();
    /** @type {(squares: string[] | undefined, mark: Mark) => void} */
    const put = (squares, mark) => {
      for (const square of squares ?? []) marks.set(square, mark);
    };
    /** @param {string} origin */
    const targets = (origin) => after(this.destinations, origin, "attack")?.options ?? [];
    if (this.helping) put(this.allies?.options, "ally");
    else {
      const squares = this.destinations.options;
      put(squares, "move");
      put(
        squares.filter((square) => !this.endsAt(square)),
        "opening",
      );
      if (!this.moves) put(this.destinations.options.flatMap(targets), "later");
      put(targets(from), "target");
    }
    put([this.piece, this.to], "selected");
    put(this.armed ? [this.armed] : [], this.helping ? "selected" : "armed");
    return marks;
  }

  /**
   * Why a click on a square would do nothing.
   * @param {string} square
   * @param {boolean} enemy whether one stands there
   */
  whyNot(square, enemy) {
    if (this.helping) return this.allies && whyNot(this.allies, square);
    if (!enemy) return square === this.piece ? null : whyNot(this.destinations, square);
    if (this.attackOn(square)) return null;
    const origins = this.moves ? [this.to] : this.destinations.options;
    const refusals = origins.flatMap((from) => {
      const targets = after(this.destinations, from, "attack");
      return targets?.excluded.filter(({ value }) => value === square) ?? [];
    });
    const telling = refusals.find(({ code }) => code !== "out_of_reach");
    return t(`refusal.${telling?.code ?? "out_of_reach"}`, telling?.args);
  }

  /**
   * @param {string} then
   * @param {string} [target]
   */
  action(then, target) {
    return { type: "act", piece: this.piece, to: this.to, then, target };
  }
}
