import { h, icon } from "../lib/dom.js";

/**
 * A game's picture, or a plain one.
 * @param {import("../lib/types.js").GameInfo} game
 */
export function cover(game) {
  if (!game.cover) return h("div.cover", icon("die"));
  return h("img.cover", { src: `/games/${game.id}/art/cover.svg`, alt: "" });
}
