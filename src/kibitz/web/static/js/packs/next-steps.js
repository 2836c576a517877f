/** What can be done with an uploaded pack: test it, play it, name it, or hear of its tables. */

import { against, DEPTHS } from "../lab/questions.js";
import { startRun } from "../lab/runs.js";
import { get } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { button, iconButton } from "../parts/button.js";
import { askText } from "../parts/dialog.js";
import { baseOf, forgetPack, LONGEST_NAME, ownerToken, renamePack, titleOf } from "./uploads.js";

/** @import {Order} from "../lab/runs.js" */
/** @import {UploadedPack} from "./uploads.js" */

const BOTS_BESIDE_PEOPLE = 600;

/**
 * @param {UploadedPack} pack
 * @param {(shown?: string) => unknown} redraw with the pack that is to be shown
 */
export function nextSteps(pack, redraw) {
  const { id, game } = pack;
  const base = baseOf(pack);

  /** @param {Omit<Order, "game" | "pack">} order */
  async function ask(order) {
    const run = await startRun({ ...order, game, pack: id, pack_name: titleOf(pack) }, []);
    location.assign(`/lab?game=${game}&pack=${id}#${run}`);
  }
  async function rename() {
    const name = await askText(t("packs.rename"), pack.name, LONGEST_NAME);
    if (name) renamePack(pack, name);
    return redraw(id);
  }
  function forget() {
    forgetPack(id);
    return redraw();
  }

  const compare = () => ask({ kind: "compare", ...DEPTHS.compare[0], ...against(base) });
  const hear = () => ask({ kind: "people", games: BOTS_BESIDE_PEOPLE });
  const people = button(t("lab.kind.people"), hear, { icon: "person", hidden: true });
  get(`packs/${game}/tables?pack=${id}`, ownerToken(id)).then(
    ({ count }) => people.toggleAttribute("hidden", !count),
    () => {},
  );
  return [
    h(
      "footer.row",
      button(t("lab.kind.compare"), compare, { look: "primary", icon: "scales" }),
      h("a.button", { href: `/new/${game}?pack=${id}` }, icon("play"), t("packs.play")),
      h("a.button", { href: `/lab?game=${game}&pack=${id}` }, icon("flask"), t("packs.simulate")),
      people,
      iconButton("pencil", t("packs.rename"), rename),
      iconButton("bin", t("packs.forget"), forget),
    ),
    h("p.small", t("packs.compared_with", { name: base ? titleOf(base) : t("packs.own") })),
  ];
}
