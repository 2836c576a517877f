/** Events as motion: beams, dice and numbers over the tokens. */

import { h, set } from "/static/js/lib/dom.js";
import { t } from "/static/js/lib/messages.js";
import { animate, beat, moving } from "/static/js/lib/motion.js";
import { die } from "/static/js/parts/dice.js";

/** @import {GameEvent} from "/static/js/lib/types.js" */

/** An update waits no longer than this in all, however much a bot did in it. */
const LONGEST = 1400;
const BEAT = 320;
const LINGER = 1300;
const ATTACKS = ["attacked", "attacked_unseen"];

/**
 * @param {HTMLElement} arena
 * @param {HTMLElement} sky the layer over it, which redrawing leaves alone
 * @param {GameEvent[]} events
 */
export async function playOut(arena, sky, events) {
  if (!moving()) return;
  const pause = Math.min(BEAT, LONGEST / events.filter(({ key }) => ATTACKS.includes(key)).length);
  /** @param {number} id */
  const spot = (id) => {
    const face = arena.querySelector(`.fighter[data-id="${id}"] .face`)?.getBoundingClientRect();
    const origin = sky.getBoundingClientRect();
    return (
      face && { x: face.x + face.width / 2 - origin.x, y: face.y + face.height / 2 - origin.y }
    );
  };
  /** @type {(element: HTMLElement, at?: {x: number, y: number}) => void} */
  const flash = (element, at) => {
    if (!at) return;
    set(element, { "--x": `${at.x}px`, "--y": `${at.y}px` });
    sky.append(element);
    setTimeout(() => element.remove(), LINGER);
  };
  for (const { key, args } of events) {
    const from = spot(args.fighter);
    const word = wordFor(key, args);
    if (word) flash(word, from);
    if (key === "round") flash(h("div.banner", t("nucleus.round", args)), { x: 0, y: 0 });
    if (ATTACKS.includes(key) || key === "rolled") {
      flash(h("div.thrown", { "data-grade": args.grade }, die(args.result, 10)), from);
    }
    if (!ATTACKS.includes(key)) continue;
    const to = spot(args.foe);
    if (from && to) flash(beam(to.x - from.x, to.y - from.y, args), from);
    await beat(pause);
    if (args.grade === "failure") flash(h("div.word", t("nucleus.missed")), to);
  }
}

/**
 * @param {number} across
 * @param {number} down
 * @param {Record<string, any>} attack
 */
function beam(across, down, { grade, verb }) {
  return h("div.beam", {
    "--length": `${Math.hypot(across, down)}px`,
    "--angle": `${Math.atan2(down, across)}rad`,
    "data-grade": grade,
    "data-verb": verb,
  });
}

/**
 * @param {string} key
 * @param {Record<string, any>} args
 */
function wordFor(key, { damage, amount }) {
  if (key === "healed") return h("div.word.healing", `+${amount}`);
  if (key === "resisted") return h("div.word", t("nucleus.resisted"));
  if (!["hit", "hit_unseen", "suffered"].includes(key)) return null;
  return damage ? h("div.word.harm", `−${damage}`) : h("div.word", t("nucleus.no_harm"));
}

/**
 * Redraw the arena, and slide each token from where it was.
 * @param {HTMLElement} arena
 * @param {() => void} redraw
 */
export function sliding(arena, redraw) {
  const places = () =>
    Array.from(arena.querySelectorAll(".fighter"), (token) => ({
      token,
      id: token.getAttribute("data-id"),
      box: token.getBoundingClientRect(),
    }));
  const before = moving() ? places() : [];
  redraw();
  for (const { token, id, box } of before.length ? places() : []) {
    const was = before.find((each) => each.id === id)?.box ?? box;
    const [across, down] = [was.x - box.x, was.y - box.y];
    if (across || down) animate(token, [{ translate: `${across}px ${down}px` }, {}], 280);
  }
}
