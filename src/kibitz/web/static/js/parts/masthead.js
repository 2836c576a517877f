import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * The bar at the top of each page.
 * @param {string} [title]
 * @param {Child} [tools] in place of the site's links
 */
export function masthead(title, tools) {
  document.title = title ? `${title} · Kibitz` : "Kibitz";
  return h(
    "header.masthead",
    h("a.brand", { href: "/" }, h("img", { src: "/static/logo.svg", alt: "" }), h("b", "Kibitz")),
    title && h("span.masthead-title", title),
    h(
      "nav",
      tools ?? [
        h("a.button.quiet", { href: "/" }, t("site.games")),
        h("a.button.quiet", { href: "/calc" }, t("site.calculators")),
        h("a.button.quiet", { href: "/lab" }, t("site.lab")),
        h("a.button.quiet", { href: "/packs" }, t("packs.link")),
      ],
    ),
  );
}
