/** Choosing between a game's own numbers and an uploaded pack. */

import { h, icon, stylesheet } from "../lib/dom.js";
import { packMessages, t, useMessages } from "../lib/messages.js";
import { chips } from "../parts/chips.js";
import { contentsOf, myPacks, titleOf } from "./uploads.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {GameInfo} from "../lib/types.js" */
/** @import {UploadedPack} from "./uploads.js" */

/** @type {Promise<unknown> | undefined} */
let styled;

export function packStyles() {
  styled ??= stylesheet("/static/css/packs.css");
  return styled;
}

/**
 * The pack that the page's address names, if it is for this game.
 * @param {string} game
 * @returns {UploadedPack | undefined}
 */
export function linkedPack(game) {
  const query = new URLSearchParams(location.search);
  const id = query.get("pack");
  if (!id || (query.get("game") ?? game) !== game) return;
  const known = myPacks(game).find((each) => each.id === id);
  return known ?? { id, game, name: t("packs.shared"), at: 0 };
}

/**
 * The game's own, then each upload.
 * @param {UploadedPack[]} packs
 * @param {UploadedPack | undefined} chosen
 * @param {(pack: UploadedPack | undefined) => void} onpick
 */
export function packChips(packs, chosen, onpick) {
  /** @param {number} at */
  const when = (at) =>
    new Date(at).toLocaleString(document.documentElement.lang, {
      dateStyle: "short",
      timeStyle: "short",
    });
  /** @type {[UploadedPack | undefined, Child][]} */
  const mine = packs.map((each) => [
    each,
    [titleOf(each), each.at > 0 && h("small", when(each.at))],
  ]);
  const checked = packs.find((each) => each.id === chosen?.id);
  const choices = chips(t("packs.which"), [[undefined, t("packs.own")], ...mine], checked, onpick);
  return h("div.pack-chips", choices);
}

/**
 * A panel for a set-up page. A pack may bring its own values for an option, such as a map.
 * @param {GameInfo} game
 * @param {(options: GameInfo["options"]) => void} onoptions called at once, and on each change
 * @param {() => void} [onpack] called when another has been chosen
 */
export async function packChoice(game, onoptions, onpack = undefined) {
  let chosen = linkedPack(game.id);
  let options = game.options;
  const packs = myPacks(game.id, chosen);

  /** @param {UploadedPack | undefined} pack */
  async function choose(pack) {
    chosen = pack;
    const [contents, words] = await Promise.all([
      contentsOf(game.id, pack?.id),
      packMessages(game.id, pack?.id),
    ]);
    if (chosen !== pack) return;
    useMessages(words);
    for (const [key, option] of Object.entries(contents.options)) {
      option.pictured &&= option.values.every((value) => game.options[key].values.includes(value));
    }
    if (JSON.stringify(contents.options) === JSON.stringify(options)) return;
    options = contents.options;
    onoptions(options);
  }

  onoptions(options);
  await Promise.all([chosen && choose(chosen), packStyles()]);
  const edit = h("a.button", { href: `/packs?game=${game.id}` }, icon("pencil"), t("packs.edit"));
  const panel = h(
    "section.panel.pack-choice",
    h("h2", t("packs.which")),
    h(
      "div.row",
      packChips(packs, chosen, (pack) => choose(pack).then(onpack)),
      edit,
    ),
  );
  return { panel, chosen: () => chosen, options: () => options };
}
