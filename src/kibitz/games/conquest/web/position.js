/** One frame, indexed for looking things up. No DOM, and no rules. */

import { t } from "/static/js/lib/messages.js";
import { initialsOf } from "./initials.js";

/** @import {Frame, GameEvent, Reference} from "./types.js" */

const GOLDEN_ANGLE = 137.508;

export class Position {
  /** @type {string[] | undefined} */
  #initials;

  /**
   * @param {Frame} frame
   * @param {Reference} reference
   * @param {Record<string, any>} options
   * @param {GameEvent[]} events the latest of those that led to it
   */
  constructor(frame, reference, options, events) {
    this.frame = frame;
    this.reference = reference;
    this.options = options;
    this.events = events;
    this.view = frame.view;
    this.scene = frame.scene;
    this.own = frame.scene.own;
    this.territories = Object.fromEntries(this.view.territories.map((each) => [each.land, each]));
    this.realms = Object.fromEntries(this.view.realms.map((each) => [each.flag, each]));
    /** The state that the viewer picked. */
    this.flag = this.view.picks[frame.seat ?? -1] ?? null;
    this.fallen = this.flag !== null && !this.scene.states[this.flag];
    this.resigned = this.view.quitters.includes(frame.seat ?? -1);
    /** The viewer's state, while it stands. */
    this.realm = this.own && this.realms[this.own.state];
  }

  /** The seat that plays a state, unless the computer does. @param {string} flag */
  seatOf(flag) {
    const seat = this.realms[flag]?.seat;
    return this.view.roster[seat] === "player" ? seat : null;
  }

  /** The seat that picked a state, even if it has resigned since. @param {string} flag */
  founderOf(flag) {
    return this.view.picks.includes(flag) ? this.view.picks.indexOf(flag) : null;
  }

  /**
   * The props that give an element a state's colour: its seat's, or a hue of its own.
   * @param {string} flag
   */
  colours(flag) {
    const index = this.view.realms.indexOf(this.realms[flag]);
    return {
      "data-state": flag,
      "data-seat": this.seatOf(flag),
      "--hue": (index * GOLDEN_ANGLE) % 360,
      // Hues come close again 8, 13, 21 and 34 states on; these two then differ.
      "--shade": (index * 2) % 5,
      "--vivid": index % 2,
    };
  }

  /**
   * What marks a state's territories. None for a computer's state that is only its homeland.
   * @param {string} flag
   */
  initials(flag) {
    const home = this.territories[flag]?.owner === flag;
    if (home && this.scene.states[flag].territories === 1 && this.seatOf(flag) === null)
      return null;
    this.#initials ??= initialsOf(this.view.realms.map((each) => t(`state.${each.flag}`)));
    return this.#initials[this.view.realms.indexOf(this.realms[flag])];
  }

  /**
   * How good a start a territory is, or else how the viewer stands with its owner.
   * @param {string} land
   * @param {string} overlay
   */
  tone(land, overlay) {
    if (overlay === "outlook") return this.reference.starts[this.startOf(land)].outlook;
    return this.relation(this.territories[land].owner);
  }

  /** How the viewer stands with a state. @param {string} flag */
  relation(flag) {
    const { realm } = this;
    if (flag === realm?.flag) return "own";
    if (realm?.allies.includes(flag)) return "ally";
    if (realm && flag in realm.pacts) return "pact";
    return realm?.wars.includes(flag) ? "war" : "peace";
  }

  /** @param {string} flag */
  landsOf(flag) {
    return this.view.territories.filter((each) => each.owner === flag).map((each) => each.land);
  }

  /** The one with the most troops. @param {string[]} lands */
  strongest(lands) {
    const troops = lands.map((land) => sum(this.territories[land].army));
    return lands[troops.indexOf(Math.max(...troops))];
  }

  /** The states across the viewer's borders. */
  neighbours() {
    const lands = Object.keys(this.own?.territories ?? {});
    const across = lands.flatMap((land) => this.reference.lands[land].neighbours);
    return new Set(across.map((land) => this.territories[land].owner));
  }

  /** The requests that wait for the viewer's answer. */
  inbox() {
    return this.view.requests.filter((each) => each.receiver === this.own?.state);
  }

  /** The start that a land belongs to. @param {string} land */
  startOf(land) {
    const { starts } = this.reference;
    return Object.keys(starts).find((flag) => starts[flag].lands.includes(land)) ?? land;
  }
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}
