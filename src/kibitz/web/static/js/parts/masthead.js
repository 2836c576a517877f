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
  // A phone has room for three links, and the logo leads to the games too.
  const narrow = matchMedia("(max-width: 480px)").matches;
  return h(
    "header.masthead",
    h("a.brand", { href: "/" }, h("img", { src: "/static/logo.svg", alt: "" }), h("b", "Kibitz")),
    title && h("span.masthead-title", title),
    h(
      "nav",
      tools ?? [
        h("a.button.quiet", { href: "/", hidden: narrow }, t("site.games")),
        h("a.button.quiet", { href: "/calc" }, t("site.calculators")),
        h("a.button.quiet", { href: "/lab" }, t("site.lab")),
        h("a.button.quiet", { href: "/packs" }, t("packs.link")),
      ],
    ),
  );
}
