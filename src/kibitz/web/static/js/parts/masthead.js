import { h } from "../lib/dom.js";
import { t } from "../lib/messages.js";
import { languageButton } from "./language.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * The bar at the top of each page.
 * @param {string} [title]
 * @param {Child} [tools] in place of the site's links
 */
export function masthead(title, tools) {
  document.title = title ? `${title} · Kibitz` : "Kibitz";
  return h(
    tools ? "header.masthead" : "header.masthead.with-links",
    h("a.brand", { href: "/" }, h("img", { src: "/static/logo.svg", alt: "" }), h("b", "Kibitz")),
    title && h("span.masthead-title", title),
    h("nav", tools ?? links(), languageButton()),
  );
}

function links() {
  const names = {
    "/": t("site.games"),
    "/calc": t("site.calculators"),
    "/lab": t("site.lab"),
    "/packs": t("packs.link"),
  };
  return Object.entries(names).map(([href, name]) =>
    h("a.button.quiet", { href, "aria-current": href === location.pathname ? "page" : null }, name),
  );
}
