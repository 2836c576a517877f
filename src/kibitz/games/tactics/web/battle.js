/** The battle: what pointing and clicking do, and what the prompt offers. */

import { after, isComplete, whyNot } from "/static/js/lib/choices.js";
import { fill, h, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { button } from "/static/js/parts/button.js";
import { hideTip, showTip } from "/static/js/parts/tip.js";
import { optionButton } from "/static/js/table/controls.js";
import { idleText } from "/static/js/table/prompt.js";
import { abilityGlyph, glyph } from "./art.js";
import { attackOdds } from "./attack-odds.js";
import { reachLegend } from "./board.js";
import { describe, pieceCard } from "./piece-card.js";
import { Plan } from "./plan.js";
import { pieceAt, piecesOf } from "./squares.js";

/** @import {Choice} from "/static/js/lib/types.js" */
/** @import {Mark} from "./board.js" */
/** @import {Frame, Parts, Piece} from "./types.js" */

export class Battle {
  /** @type {Frame | undefined} */
  #frame;
  /** The kinds of action, while it is the viewer's turn. @type {Choice | undefined} */
  #types;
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
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#plan && this.#back());
  }

  /** @param {Frame} frame */
  async show(frame) {
    this.stop();
    this.#frame = frame;
    this.#draw();
    const types = frame.mayAct ? await this.parts.table.choices() : null;
    if (!types || frame !== this.#frame) return;
    this.#types = types;
    this.#draw();
  }

  stop() {
    this.#frame = this.#types = this.#plan = undefined;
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
    if (square && remark)
      showTip(board.square(square), remark, from ? board.square(from) : undefined);
    else hideTip();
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

  /** @param {string} square */
  async click(square) {
    const [frame, plan] = [this.#frame, this.#plan];
    if (!frame) return;
    const piece = pieceAt(frame.view, square);
    const attack = plan?.attackOn(square);
    this.#tapped = this.parts.board.pointed ? null : square;
    if (piece) this.#inspected = piece.id;

    if (plan?.helping) {
      if (!plan.whyNot(square, false)) return this.#commit(plan.action("ability", square));
    } else if (plan && attack) {
      // No attack goes out before its odds, and the move that it needs, have been on show.
      const seen = plan.armed === square || (this.#tapped === null && attack.from === plan.to);
      if (seen) return this.#commit(plan.action("attack", square));
      Object.assign(plan, { to: attack.from, armed: square });
    } else if (plan?.canMoveTo(square)) {
      // A mouse has shown the move already, and a plain dot leaves nothing more to decide.
      const sure = square === plan.to || (this.#tapped === null && plan.endsAt(square));
      Object.assign(plan, { to: square, armed: null });
      if (sure) return this.#commit(plan.action("stop"));
    } else if (plan?.piece === square) return this.#back();
    else if (this.#pieces()?.options.includes(square)) await this.#select(square);
    this.#draw();
  }

  /** The choice of a piece to act with. */
  #pieces() {
    return after(this.#types, "act");
  }

  /** @param {string} piece */
  async #select(piece) {
    const types = this.#types;
    const known = after(this.#pieces(), piece);
    const destinations =
      known && isComplete(known) ? known : await this.parts.table.choices({ type: "act", piece });
    if (destinations && types === this.#types) this.#plan = new Plan(piece, destinations);
  }

  #back() {
    const plan = this.#plan;
    this.#tapped = null;
    if (plan?.helping) plan.helping = false;
    else if (plan?.moves || plan?.armed) Object.assign(plan, { to: plan.piece, armed: null });
    else this.#plan = undefined;
    this.#draw();
  }

  /** @param {object} action */
  async #commit(action) {
    const frame = this.#frame;
    this.#types = this.#plan = undefined;
    this.#tapped = null;
    this.#draw();
    if (!(await this.parts.table.act(action)) && frame && frame === this.#frame)
      await this.show(frame);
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
    fill(
      inspector,
      now
        ? pieceCard(table.reference, now.kind, now.seat, now)
        : h("p.small", t("tactics.inspect")),
    );
  }

  #draw() {
    const [frame, types, plan] = [this.#frame, this.#types, this.#plan];
    if (!frame) return;
    const { prompt } = this.parts;
    const flip = () => {
      this.#showsReach = !this.#showsReach;
      this.#draw();
    };
    const reach =
      !frame.result &&
      button([glyph("crosshair"), t("tactics.reach")], flip, { "aria-pressed": this.#showsReach });
    const legend = reach && this.#showsReach && reachLegend();
    set(prompt, { "data-asking": Boolean(types) });
    if (plan) fill(prompt, h("p", t(hintFor(plan))), h("div.row", this.#planButtons(frame, plan)));
    else if (types) {
      const hint = t(this.#pieces() ? "tactics.pick_piece" : "refusal.nobody_can_act");
      fill(prompt, h("p", hint, legend), h("div.row", reach, this.#turnButtons(types)));
    } else fill(prompt, h("p", idleText(frame), legend), h("div.row", reach));
    this.point();
  }

  /** @param {Choice} types */
  #turnButtons(types) {
    const pointless = types.excluded.some(
      ({ code }) => code === "no_blackout" || code === "blackout_used",
    );
    const label = [glyph("blackout"), t("ability.blackout")];
    const title = t("mechanic.blackout");
    return [
      !pointless &&
        optionButton(types, "blackout", () => this.#commit({ type: "blackout" }), { label, title }),
      optionButton(types, "pass", () => this.#commit({ type: "pass" })),
    ];
  }

  /**
   * @param {Frame} frame
   * @param {Plan} plan
   */
  #planButtons(frame, plan) {
    const back = button(t("table.back"), () => this.#back(), { look: "quiet", icon: "back" });
    if (plan.helping) return [back];
    const { armed } = plan;
    return [
      back,
      this.#abilityButton(frame, plan),
      plan.moves &&
        button(t("tactics.just_move"), () => this.#commit(plan.action("stop")), {
          look: armed ? undefined : "primary",
        }),
      armed &&
        button(
          [glyph("attack"), t("then.attack")],
          () => this.#commit(plan.action("attack", armed)),
          { look: "danger" },
        ),
    ];
  }

  /**
   * @param {Frame} frame
   * @param {Plan} plan
   */
  #abilityButton(frame, plan) {
    const { kinds, abilities } = this.parts.table.reference;
    // Where the piece has nothing to do in place, any other square tells whether it has an ability.
    const deeds = plan.deeds ?? plan.destinations.next?.[0];
    const id = kinds[pieceAt(frame.view, plan.piece)?.kind ?? ""].ability;
    if (!deeds || deeds.excluded.some(({ code }) => code === "no_active_ability")) return null;
    const use = () => {
      if (!plan.allies) return this.#commit(plan.action("ability"));
      Object.assign(plan, { helping: true, armed: null });
      return this.#draw();
    };
    const props = {
      label: [abilityGlyph(abilities[id]), t(`ability.${id}`)],
      title: describe(abilities[id]),
    };
    if (plan.deeds) return optionButton(plan.deeds, "ability", use, props);
    return optionButton({ ...plan.destinations, options: [] }, plan.piece, use, props);
  }
}

/** @param {Plan} plan */
function hintFor(plan) {
  if (plan.helping) return "tactics.pick_ally";
  if (plan.armed) return "tactics.confirm_attack";
  if (plan.moves) return after(plan.deeds, "attack") ? "tactics.pick_deed" : "tactics.confirm_move";
  const marks = [...plan.marks(plan.to).values()];
  return marks.includes("target") || marks.includes("later")
    ? "tactics.pick_move"
    : "tactics.only_move";
}
