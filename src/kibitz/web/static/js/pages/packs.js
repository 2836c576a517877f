import { ApiError, download, get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/messages.js";
import { cardViewer } from "../packs/cards.js";
import { linkedPack, packChips, packStyles } from "../packs/choice.js";
import { dropZone } from "../packs/drop.js";
import { encodingChoice } from "../packs/encodings.js";
import { nextSteps } from "../packs/next-steps.js";
import { sheetViewer } from "../packs/sheets.js";
import { changeList, problemList } from "../packs/upload-result.js";
import { contentsOf, forgetPack, myPacks, uploadPack } from "../packs/uploads.js";
import { button } from "../parts/button.js";
import { chips } from "../parts/chips.js";
import { cover } from "../parts/cover.js";
import { masthead } from "../parts/masthead.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {GameInfo} from "../lib/types.js" */
/** @import {Contents, Recoded} from "../packs/uploads.js" */

export async function open() {
  /** @type {[GameInfo[], void, unknown]} */
  const [games] = await Promise.all([get("games"), loadMessages(), packStyles()]);
  games.sort((a, b) => Number(b.cover) - Number(a.cover));
  const named = new URLSearchParams(location.search).get("game");
  let game = games.find((each) => each.id === named) ?? (await firstWithPack(games));
  /** @type {string | undefined} */
  let shown;
  let asked = 0;
  const versions = h("div");
  const verdict = h("div", { "aria-live": "polite" });
  const viewer = h("div");

  /**
   * @param {Promise<Contents>} coming
   * @param {(recoded: Recoded[]) => Child} [encodings] for an upload
   */
  async function show(coming, encodings) {
    const turn = ++asked;
    try {
      const contents = await coming;
      if (turn === asked) draw(contents, encodings?.(contents.recoded));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const choice = encodings?.(error.problem.recoded ?? []);
      if (turn === asked) fill(verdict, problemList(error, choice));
    }
  }

  /** @param {string} [id] */
  function choose(id) {
    shown = undefined;
    return show(contentsOf(game.id, id));
  }

  /**
   * @param {Contents} contents
   * @param {Child} encodings
   */
  function draw(contents, encodings) {
    const { id } = contents;
    shown = id ?? undefined;
    history.replaceState(null, "", `/packs?game=${game.id}${id ? `&pack=${id}` : ""}`);
    const chosen = linkedPack(game.id);
    const packs = myPacks(game.id, chosen);
    fill(versions, packs.length > 0 && packChips(packs, chosen, (pack) => choose(pack?.id)));
    fill(verdict, chosen && changeList(contents, nextSteps(chosen, choose), encodings));
    fill(viewer, cardViewer(game.id, shown), sheetViewer(contents));
  }

  /**
   * @param {File[]} files
   * @param {string} [base]
   * @param {string} [encoding]
   */
  async function take(files, base, encoding) {
    /** @param {string} other */
    function readAgain(other) {
      if (shown && shown !== base) forgetPack(shown); // it is these files, misread
      return take(files, base, other);
    }
    const coming = uploadPack(game.id, files, base, encoding);
    await show(coming, (recoded) => encodingChoice(recoded, encoding, readAgain));
    verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} form */
  const save = (form) => () =>
    download(`packs/${game.id}/file?form=${form}${shown ? `&pack=${shown}` : ""}`);
  /** @type {[GameInfo, Child][]} */
  const boxes = games.map((each) => [each, [cover(each), h("b", each.name)]]);
  const picker = chips(t("lab.which"), boxes, game, (picked) => {
    game = picked;
    return choose();
  });
  const buttons = h(
    "div.row",
    button(t("packs.workbook"), save("xlsx"), { look: "primary", icon: "download" }),
    button(t("packs.csv"), save("zip")),
  );
  await choose(linkedPack(game.id)?.id);
  document.body.append(
    masthead(t("packs.link")),
    h(
      "main.page",
      h("section.hero", h("h1", t("packs.title")), h("p", t("packs.pitch"))),
      h(
        "div.packs",
        h("div.pack-games", picker),
        h(
          "ol.pack-steps",
          h("li.panel", h("h2", t("packs.download")), h("p", t("packs.download_about")), buttons),
          h("li.panel", h("h2", t("packs.change")), h("p", t("packs.change_about"))),
          h(
            "li.panel",
            h("h2", t("packs.upload")),
            dropZone((files) => take(files, shown)),
          ),
        ),
        versions,
        verdict,
        viewer,
      ),
    ),
  );
}

/** @param {GameInfo[]} games */
async function firstWithPack(games) {
  for (const game of games) if ((await contentsOf(game.id)).sheets.length) return game;
  return games[0];
}
