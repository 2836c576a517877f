/** A pack's cards as they will look, and the ways out to paper and to other tables. */

import { ApiError, download, get } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { decimal, t } from "../lib/messages.js";
import { button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { openDialog } from "../parts/dialog.js";

/** @import {Child} from "../lib/dom.js" */
/** @typedef {{label: string, name: string, copies: number, change: string, overflows: boolean}} Card */
/** @typedef {{title: string, shape: number, cards: Card[]}} Deck */

const SIZES = ["", "poker", "mini", "square", "tarot"];
const BLEED_MILLIMETRES = 3;
const LETTER_REGIONS = ["US", "CA", "MX", "PH", "CL", "CO"];

/**
 * It stays hidden if the game has no cards.
 * @param {string} game
 * @param {string} [pack]
 */
export function cardViewer(game, pack) {
  const decks = h("div");
  const whole = h("section.panel.pack-cards", { hidden: true });
  let size = "";

  /**
   * @param {string} route
   * @param {Record<string, string | number>} more
   */
  function path(route, more = {}) {
    const given = Object.entries({ pack, size, ...more }).filter(([, value]) => value);
    return `packs/${game}/${route}?${new URLSearchParams(given.map(([k, v]) => [k, `${v}`]))}`;
  }

  async function show() {
    const asked = size;
    try {
      /** @type {Deck[]} */
      const found = await get(path("cards"));
      if (asked !== size) return;
      fill(decks, summary(found), found.map(spread));
      set(whole, { hidden: !found.length });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(decks, h("p.problem", error.message), button(t("cards.again"), show));
      set(whole, { hidden: false });
    }
  }

  /** @param {Deck} deck */
  function spread({ title, shape, cards }) {
    const count = cards.reduce((sum, card) => sum + card.copies, 0);
    const marked = (/** @type {Card} */ card) => Number(card.overflows || Boolean(card.change));
    return [
      h("h3", title, h("small", t("cards.count", { count }))),
      h("ul", { "--shape": shape }, cards.toSorted((a, b) => marked(b) - marked(a)).map(item)),
    ];
  }

  /** @param {Card} card */
  function item({ label, name, copies, change, overflows }) {
    const src = `/api/${path("face", { card: label, language: document.documentElement.lang })}`;
    const onclick = () => openDialog(name, h("img.pack-face", { src, alt: name }));
    return h(
      "li",
      { "data-change": change || null, "data-overflows": overflows },
      h("button", { type: "button", onclick }, h("img", { loading: "lazy", src, alt: name })),
      copies !== 1 && h("span.pack-copies", `×${decimal(copies)}`),
      change && h("span.pack-mark", t(`cards.${change}`)),
      overflows && h("span.pack-mark.overflows", t("cards.overflows")),
    );
  }

  /**
   * @param {string} form
   * @param {[string, Record<string, string | number>][]} ways each with its button's words
   */
  function wayOut(form, ways) {
    const buttons = ways.map(([words, more]) =>
      button(words, () => download(path("print", { form, ...more })), { icon: "download" }),
    );
    return h(
      "li",
      h("h3", t(`cards.${form}`)),
      h("p.small", t(`cards.${form}_about`)),
      h("div.row", buttons),
    );
  }

  const region = new Intl.Locale(navigator.language).maximize().region ?? "";
  /** @type {[string, Record<string, string>][]} */
  const papers = ["A4", "Letter"].map((name) => [`PDF, ${name}`, { paper: name.toLowerCase() }]);
  /** @type {[string, Child][]} */
  const sizes = SIZES.map((each) => [each, t(`cards.size.${each || "own"}`)]);
  fill(
    whole,
    h("h2", t("cards.title")),
    chips(t("cards.size"), sizes, size, (picked) => {
      size = picked;
      return show();
    }),
    h(
      "ul.pack-ways",
      wayOut("pdf", LETTER_REGIONS.includes(region) ? papers.toReversed() : papers),
      wayOut("png", [
        ["PNG", {}],
        [t("cards.bleed"), { bleed: BLEED_MILLIMETRES }],
      ]),
      wayOut("tts", [[t("cards.deck"), {}]]),
    ),
    decks,
  );
  show();
  return whole;
}

/** @param {Deck[]} decks */
function summary(decks) {
  const count = decks.flatMap(({ cards }) => cards).filter((card) => card.overflows).length;
  return count > 0 && h("p.hint", t("cards.overflowing", { count }));
}
