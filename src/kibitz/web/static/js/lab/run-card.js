/** One run in the list: what was asked for, then its progress or its findings. */

import { fileAt } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { decimal, hasText, t } from "../lib/messages.js";
import { uploadPack } from "../packs/uploads.js";
import { button, iconButton } from "../parts/button.js";
import { cover } from "../parts/cover.js";
import { progress } from "./progress.js";
import { extentOf } from "./questions.js";
import { isOpen } from "./runs.js";

/** @import {GameInfo} from "../lib/types.js" */
/** @import {Run} from "./runs.js" */
/** @typedef {Record<"cancel" | "again" | "remove", (run: Run) => Promise<void>>} RunActions */

const TOP_FINDINGS = 3;

/**
 * A card lasts while its run is open, or from its end on.
 * @param {Run} run
 * @param {GameInfo | undefined} game it may have been uninstalled since
 * @param {RunActions} actions
 * @returns {{element: HTMLElement, open: boolean, update: (run: Run) => void}}
 */
export function runCard(run, game, actions) {
  const open = isOpen(run);
  const element = h("li.panel.run", { "data-run": run.id }, heading(run, game));
  const bars = open && progress(run);
  const cancel = button(t("site.cancel"), () => actions.cancel(run), { icon: "close" });
  element.append(...(bars ? [bars.element, h("footer.row", cancel)] : outcome(run, actions)));

  /** @param {Run} now */
  function update(now) {
    element.dataset.status = now.status;
    cancel.toggleAttribute("disabled", now.cancelling || now.status === "writing");
    if (bars) bars.update(now);
  }
  return { element, open, update };
}

/**
 * @param {Run} run
 * @param {GameInfo | undefined} game
 */
function heading(run, game) {
  const when = new Date(1000 * run.created_at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const bots = [...new Set(run.bots)].map((bot) => {
    const name = hasText(`bot.${bot}`) ? t(`bot.${bot}`) : bot;
    const count = run.bots.filter((each) => each === bot).length;
    return count > 1 ? `${count} × ${name}` : name;
  });
  const { kind, pack_name, base_name } = run;
  const how = kind === "people" ? [] : [extentOf(kind, run), ...bots];
  const names = [kind === "compare" && (base_name ?? t("packs.own")), pack_name].filter(Boolean);
  const packs = pack_name ? [t("packs.tag", { name: names.join(" → ") })] : [];
  const tags = [...how, ...packs, ...run.rules].map((text) => h("li.tag", text));
  return h(
    "header",
    game && cover(game),
    h("div", h("h3", game?.name ?? run.game), h("p.small", `${t(`lab.kind.${kind}`)} · ${when}`)),
    h("ul.tags", tags),
  );
}

/**
 * @param {Run} run
 * @param {RunActions} actions
 */
function outcome(run, actions) {
  const { findings, status } = run;
  const report = `/api/lab/runs/${run.id}/report`;
  const counts = { count: run.done, number: decimal(run.done) };
  const extent = run.done < run.games ? "lab.partial" : "lab.partial_ladder";
  const remark = [
    t(`lab.status.${status}`),
    findings && run.kind === "playtest" && t(extent, counts),
  ];
  const listed = [...(findings ?? [])];
  const answer = !["playtest", "audit"].includes(run.kind) && listed.shift();
  const top = listed.slice(0, TOP_FINDINGS).map((text) => h("li", text));
  const more = listed.length - top.length;
  const download = { href: `${report}?download=true`, title: t("lab.download") };
  return [
    h(
      "div.run-outcome",
      status !== "finished" && h("p.hint", remark.join(" ")),
      run.error && h("p.problem", { lang: "en" }, run.error),
      answer && h("p.run-answer", { lang: "en" }, answer),
      top.length > 0 && h("ol.run-findings", { lang: "en" }, top),
      findings?.length === 0 && h("p", t("lab.no_findings")),
      more > 0 && h("p.small", t("lab.more_findings", { count: more })),
    ),
    h(
      "footer.row",
      findings && h("a.button.primary", { href: report, target: "_blank" }, t("lab.open")),
      run.made_pack && button(t("lab.keep"), () => keepTuned(run), { icon: "check" }),
      button(t("lab.again"), () => actions.again(run), { look: "again", icon: "again" }),
      h(
        "span.run-tools",
        findings &&
          h("a.button.quiet.square", download, { "aria-label": download.title }, icon("download")),
        iconButton("bin", t("lab.delete"), () => actions.remove(run)),
      ),
    ),
  ];
}

/**
 * It is uploaded as any other, so that it is this browser's own.
 * @param {Run} run
 */
async function keepTuned({ game, pack, made_pack }) {
  const zip = await fileAt(`packs/${game}/file?form=zip&pack=${made_pack}`);
  const { id } = await uploadPack(game, [new File([zip], `${game}.zip`)], pack ?? undefined);
  location.assign(`/packs?game=${game}&pack=${id}`);
}
