/** The OpenAPI description, to read. */

import { h } from "../lib/dom.js";
import { loadMessages, t } from "../lib/messages.js";
import { masthead } from "../parts/masthead.js";

export async function open() {
  const [api] = await Promise.all([(await fetch("/openapi.json")).json(), loadMessages()]);

  /**
   * A schema in the manner of a type.
   * @param {any} schema
   * @returns {string}
   */
  function shape(schema, depth = 0) {
    if (schema.$ref) return shape(api.components.schemas[schema.$ref.split("/").at(-1)], depth);
    /** @type {any[] | undefined} */
    const union = schema.anyOf;
    if (union) return union.map((each) => shape(each, depth)).join(" | ");
    if (schema.enum) return schema.enum.map(JSON.stringify).join(" | ");
    /** @type {any[]} */
    const items = schema.prefixItems ?? [schema.items ?? {}];
    if (schema.type === "array") return `[${items.map((each) => shape(each, depth)).join(", ")}]`;
    if (!schema.properties) return schema.type ?? "any";
    const indent = "  ".repeat(depth);
    const lines = Object.entries(schema.properties).map(([name, inner]) => {
      const optional = schema.required?.includes(name) ? "" : "?";
      const about = inner.description ? `  // ${inner.description}` : "";
      return `${indent}  ${name}${optional}: ${shape(inner, depth + 1)}${about}\n`;
    });
    return `{\n${lines.join("")}${indent}}`;
  }

  /**
   * @param {string} title
   * @param {any} message a request body or a response
   */
  function body(title, message) {
    const schema = message?.content?.["application/json"]?.schema;
    return schema && [h("h3", title), h("pre", { lang: "en" }, shape(schema))];
  }

  const routes = Object.entries(api.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => {
      /** @type {any[]} */
      const query = (route.parameters ?? []).filter(
        (/** @type {any} */ each) => each.in === "query",
      );
      return h(
        "details.panel.route",
        h(
          "summary",
          h("code", h("b", method.toUpperCase()), ` ${path}`),
          h("span", { lang: "en" }, route.description),
        ),
        query.length > 0 &&
          h(
            "pre",
            query.map((each) => `?${each.name}= ${shape(each.schema)}\n`),
          ),
        body(t("routes.body"), route.requestBody),
        body(t("routes.answer"), route.responses[200]),
      );
    }),
  );
  const source = h("a", { href: "/openapi.json" }, "openapi.json");
  const hero = h(
    "section.hero",
    h("h1", t("routes.title")),
    h("p", t("routes.pitch"), " ", source),
  );
  document.body.append(masthead(t("routes.title")), h("main.page", hero, h("div.routes", routes)));
}
