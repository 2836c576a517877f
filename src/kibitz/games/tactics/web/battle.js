/** The battle: what pointing and clicking on the board do. */

import { after, whyNot } from "/static/js/lib/choices.js";
import { h, patch, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { completed, Walk } from "/static/js/lib/walk.js";
import { attackOdds } from "./attack-odds.js";
import { showPrompt } from "./battle-prompt.js";
import { pieceCard } from "./piece-card.js";
import { Plan } from "./plan.js";
import { pieceAt, piecesOf } from "./squares.js";

/** @import {Action} from "/static/js/lib/types.js" */
/** @import {Mark} from "./board.js" */
/** @import {Frame, Parts, Piece} from "./types.js" */

export class Battle {
  /** @type {Frame | undefined} */
  #frame;
  #walk;
  /** @type {Plan | undefined} */
  #plan;
  /** The id of the piece that was last clicked, whose card stays out. */
  #inspected = -1;
  /** The square that was last clicked, which is how a finger points. @type {string | null} */
  #tapped = null;
  #showsReach = false;

  /** @param {Parts} parts */
  constructor(parts) {
    this.parts = parts;
    this.#walk = new Walk(parts.table, () => this.#draw());
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#plan && !document.querySelector("dialog[open]")) this.#back();
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.stop();
    this.#frame = frame;
    return this.#walk.restart(frame.mayAct);
  }

  stop() {
    this.#frame = this.#plan = undefined;
    this.#walk.restart(false);
    this.#tapped = null;
  }

  /** Show what a click on the square would do, or why it would do nothing. */
  point() {
    const [frame, plan] = [this.#frame, this.#plan];
    if (!frame) return;
    const { board } = this.parts;
    const square = board.pointed ?? this.#tapped;
    const piece = pieceAt(frame.view, square);
    const attack = plan?.attackOn(square) ?? plan?.attackOn(plan.armed);
    const hovered = square && plan && !plan.helping && plan.canMoveTo(square) ? square : undefined;
    const from = hovered ?? attack?.from ?? plan?.to;
    const actor = plan && pieceAt(frame.view, plan.piece);

    /** @type {Map<string, Mark>} */
    const marks = new Map(this.#pieces()?.options.map((own) => [own, "ready"]));
    if (plan?.helping) marks.clear();
    for (const [marked, mark] of (from && plan?.marks(from)) || []) marks.set(marked, mark);
    const splashed =
      (attack && actor && frame.scene.pieces[actor.id].splashes?.[attack.target]) || [];
    if (attack?.target === square) for (const other of splashed) marks.set(other, "splash");
    board.mark(marks);
    board.preview(actor, from === plan?.piece ? null : from, hovered ? null : attack?.target);
    this.#shade(frame, plan ? undefined : piece);
    this.#inspect(frame, piece ?? piecesOf(frame.view).find(({ id }) => id === this.#inspected));

    const remark =
      square &&
      (attack?.target === square && piece
        ? attackOdds(attack, piece.life, splashed.length)
        : this.#remark(frame, square, piece));
    board.remark(square, remark || null, from);
  }

  /**
   * @param {Frame} frame
   * @param {string} square
   * @param {Piece | undefined} piece
   */
  #remark(frame, square, piece) {
    const [plan, pieces] = [this.#plan, this.#pieces()];
    const ours = piece?.seat === frame.seat;
    if (plan?.helping && !plan.whyNot(square, false)) {
      const amount = frame.scene.pieces[pieceAt(frame.view, plan.piece)?.id ?? -1].heals?.[square];
      return amount && t("tactics.heals", { amount });
    }
    if (ours && !plan?.helping) return pieces && whyNot(pieces, square);
    if (plan) return plan.whyNot(square, Boolean(piece));
    const balloon = frame.view.balloons.find((each) => each.square === square);
    if (balloon)
      return t("tactics.balloon", {
        ...this.parts.table.reference.abilities[balloon.ability],
        seat: balloon.seat,
      });
    return (
      square in frame.view.obstacles &&
      t("tactics.obstacle", { obstacle: frame.view.obstacles[square] })
    );
  }

  /**
   * A turn cannot be taken back, so a click only plans. It takes a second on that square to send.
   * @param {string} square
   */
  async click(square) {
    const [frame, plan] = [this.#frame, this.#plan];
    if (!frame) return;
    const piece = pieceAt(frame.view, square);
    const attack = plan?.attackOn(square);
    this.#tapped = this.parts.board.pointed ? null : square;
    if (piece) this.#inspected = piece.id;

    if (plan?.helping) {
      if (plan.armed === square) return this.#commit(plan.action("ability", square));
      if (!plan.whyNot(square, false)) plan.armed = square;
    } else if (plan && attack) {
      if (plan.armed === square) return this.#commit(plan.action("attack", square));
      Object.assign(plan, { to: attack.from, armed: square });
    } else if (plan?.canMoveTo(square)) {
      const sure = square === plan.to && !plan.armed;
      Object.assign(plan, { to: square, armed: null });
      if (sure) return this.#commit(plan.action("stop"));
    } else if (plan?.piece === square) return this.#back();
    else if (this.#pieces()?.options.includes(square)) await this.#select(square);
    this.#draw();
  }

  /**
   * Plan the action, short of the click that would send it.
   * @param {Action} action
   */
  async suggest({ type, piece, to, then, target }) {
    this.#plan = undefined;
    if (type === "act" && this.#pieces()) await this.#select(piece);
    const plan = /** @type {Plan | undefined} */ (this.#plan);
    const helping = then === "ability" && Boolean(target);
    if (plan) Object.assign(plan, { to, helping, armed: target ?? null });
    this.#tapped = target ?? null;
    this.#draw();
    if (plan) for (const square of [piece, to, target ?? to]) this.parts.board.single(square);
    const control = this.parts.prompt.querySelector(`[data-key="${then ?? type}"]`);
    if (control instanceof HTMLElement) set(control, { "data-suggested": true });
  }

  /** The choice of a piece to act with. */
  #pieces() {
    return after(this.#walk.root, "act");
  }

  /** @param {string} piece */
  async #select(piece) {
    const types = this.#walk.root;
    const known = after(this.#pieces(), piece);
    const destinations = await completed(this.parts.table, { type: "act", piece }, known);
    if (destinations && types === this.#walk.root) this.#plan = new Plan(piece, destinations);
  }

  #back() {
    const plan = this.#plan;
    this.#tapped = null;
    if (plan?.helping) Object.assign(plan, { helping: false, armed: null });
    else if (plan?.moves || plan?.armed) Object.assign(plan, { to: plan.piece, armed: null });
    else this.#plan = undefined;
    this.#draw();
  }

  /** @param {object} action */
  #commit(action) {
    this.#plan = undefined;
    this.#tapped = null;
    return this.#walk.send(action);
  }

  /**
   * @param {Frame} frame
   * @param {Piece | undefined} pointed
   */
  #shade(frame, pointed) {
    const enemies = piecesOf(frame.view).filter(
      ({ seat }) => seat !== (frame.seat ?? frame.view.mover),
    );
    const shown =
      pointed && enemies.includes(pointed) ? [pointed] : this.#showsReach ? enemies : [];
    this.parts.board.shade(shown.map(({ id }) => frame.scene.pieces[id].reach));
  }

  /**
   * @param {Frame} frame
   * @param {Piece | undefined} piece
   */
  #inspect(frame, piece) {
    const { inspector, table } = this.parts;
    const now = piece && { ...frame.scene.pieces[piece.id], ...piece };
    patch(
      inspector,
      now
        ? pieceCard(table.reference, now.kind, now.seat, now)
        : h("p.small", t("tactics.inspect")),
    );
  }

  #draw() {
    const frame = this.#frame;
    if (!frame) return;
    showPrompt(this.parts, {
      frame,
      types: this.#walk.root,
      plan: this.#plan,
      showsReach: this.#showsReach,
      commit: (action) => this.#commit(action),
      back: () => this.#back(),
      redraw: () => this.#draw(),
      flipReach: () => {
        this.#showsReach = !this.#showsReach;
        this.#draw();
      },
    });
    this.point();
  }
}
