/** What a run can be asked, how thorough it can be, and what each question needs besides. */

import { h, icon } from "../lib/dom.js";
import { decimal, t } from "../lib/messages.js";
import { packChips } from "../packs/choice.js";
import { baseOf, myPacks, titleOf } from "../packs/uploads.js";
import { tuningPanel } from "./tuning.js";

/** @import {GameInfo} from "../lib/types.js" */
/** @import {Sheet, UploadedPack} from "../packs/uploads.js" */
/** @import {Kind, Order} from "./runs.js" */
/** @typedef {{name: string, games: number, ladder?: number, minutes?: number, trials?: number}} Depth */
/** @typedef {{panel: HTMLElement | null, asked: () => Partial<Order> | string}} Extra a string says what is missing */

/** @type {Record<Exclude<Kind, "people">, Depth[]>} */
export const DEPTHS = {
  playtest: [
    { name: "quick", games: 200, ladder: 0 },
    { name: "fair", games: 2000, ladder: 30 },
    { name: "deep", games: 10000, ladder: 100 },
  ],
  audit: [
    { name: "quick", games: 1, minutes: 3 },
    { name: "fair", games: 1, minutes: 8 },
    { name: "deep", games: 1, minutes: 30 },
  ],
  compare: [
    { name: "quick", games: 600, minutes: 3 },
    { name: "fair", games: 2000, minutes: 8 },
    { name: "deep", games: 8000, minutes: 24 },
  ],
  tune: [
    { name: "quick", games: 200, trials: 15 },
    { name: "fair", games: 600, trials: 40 },
    { name: "deep", games: 1500, trials: 80 },
  ],
};

/**
 * @param {Kind} kind
 * @param {Depth} depth
 * @param {number} level
 */
export function depthLook(kind, depth, level) {
  const flasks = [0, 1, 2].map((at) => h("span", { "data-lit": at <= level }, icon("flask")));
  return [
    h("span.stars", flasks),
    h("b", t(`lab.depth.${depth.name}`)),
    h("span", extentOf(kind, depth)),
    kind === "playtest" && h("small", t(`lab.depth.${depth.name}.about`)),
  ];
}

/**
 * @param {Kind} kind
 * @param {Omit<Depth, "name">} depth
 */
export function extentOf(kind, { games, minutes, trials }) {
  if (kind === "audit") return t("lab.minutes", { count: minutes });
  if (kind === "tune") return t("lab.trials", { number: trials });
  return t("lab.matches", { count: games, number: decimal(games) });
}

/**
 * @param {Kind} kind
 * @param {GameInfo} game
 * @param {UploadedPack | undefined} pack
 * @param {Sheet[]} sheets
 * @returns {Extra}
 */
export function extraFor(kind, game, pack, sheets) {
  if (kind === "tune") return tuningPanel(game, sheets);
  if (kind !== "compare") return { panel: null, asked: () => ({}) };
  if (!pack) return { panel: null, asked: () => t("lab.needs_pack") };
  let base = baseOf(pack);
  const others = myPacks(game.id).filter((each) => each.id !== pack.id);
  const panel = h(
    "section.panel.pack-choice",
    h("h2", t("lab.against")),
    packChips(others, base, (picked) => {
      base = picked;
    }),
  );
  return { panel, asked: () => against(base) };
}

/** @param {UploadedPack | undefined} base */
export function against(base) {
  return { base_pack: base?.id, base_name: base && titleOf(base) };
}
