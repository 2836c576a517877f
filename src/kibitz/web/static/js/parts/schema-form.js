/** A form made from a JSON Schema, as Pydantic writes them. */

import { fill, h, input } from "../lib/dom.js";
import { labelOf, t } from "../lib/messages.js";
import { button, iconButton } from "./button.js";
import { chips, toggle } from "./chips.js";
import { asField, within } from "./fields.js";

/** @typedef {{[keyword: string]: any}} Schema */
/** @typedef {(value: any) => void} OnChange */

/**
 * @param {Schema} root
 * @param {Record<string, any>} initial
 * @param {(field: string) => string} label
 * @param {OnChange} onchange gets the whole value after each edit
 */
export function schemaForm(root, initial, label, onchange) {
  /**
   * Follow references, and see through "or null".
   * @param {Schema} schema
   * @returns {Schema}
   */
  function resolved({ $ref, anyOf, ...rest }) {
    if ($ref) return resolved({ ...root.$defs[$ref.split("/").at(-1)], ...rest });
    if (!anyOf) return rest;
    const [first] = anyOf.filter((/** @type {Schema} */ each) => each.type !== "null");
    return resolved({ ...first, ...rest, nullable: true });
  }

  /**
   * @param {Schema} raw
   * @returns {any} a value to begin with
   */
  function blank(raw) {
    const schema = resolved(raw);
    if ((schema.default ?? null) !== null) return structuredClone(schema.default);
    if (schema.enum) return schema.enum[0];
    if (schema.type === "array") return (schema.prefixItems ?? []).map(blank);
    if (schema.type !== "object")
      return { string: "", boolean: false }[String(schema.type)] ?? schema.minimum ?? 0;
    /** @type {string[]} */
    const needed = schema.required ?? [];
    return Object.fromEntries(needed.map((name) => [name, blank(schema.properties[name])]));
  }

  /**
   * @param {string} name
   * @param {Schema} raw
   * @param {any} value
   * @param {OnChange} change
   * @param {string} path
   * @returns {HTMLElement}
   */
  function control(name, raw, value, change, path) {
    const schema = resolved(raw);
    const current = value ?? schema.default;
    if (schema.type === "boolean") return toggle(label(name), Boolean(current), change);
    if (schema.type === "object" || schema.type === "array") {
      const body = (schema.type === "object" ? optionalRecord : list)(
        name,
        schema,
        current,
        change,
        path,
      );
      return h("fieldset", h("legend", label(name)), body);
    }
    if (schema.enum) {
      const choices = schema.enum.map((/** @type {unknown} */ each) => [each, labelOf(name, each)]);
      return h("div.setting", h("b", label(name)), chips(label(name), choices, current, change));
    }
    const box = asField(scalar(schema, current, change), path, label(name));
    return h("label.setting", h("b", label(name)), box);
  }

  /** @type {(name: string, schema: Schema, value: any, change: OnChange, path: string) => HTMLElement} */
  function optionalRecord(name, schema, value, change, path) {
    if (!schema.nullable) return record(schema, value ?? {}, change, path);
    const holder = h("div", value && record(schema, value, change, path));
    const flip = (/** @type {boolean} */ on) => {
      const fresh = on ? blank(schema) : null;
      fill(holder, fresh && record(schema, fresh, change, path));
      change(fresh);
    };
    return h("div", toggle(label(name), Boolean(value), flip), holder);
  }

  /** @type {(schema: Schema, value: Record<string, any>, change: OnChange, path: string) => HTMLElement} */
  function record(schema, value, change, path) {
    /** @type {string[]} */
    const keys = resolved(schema.propertyNames ?? {}).enum ?? Object.keys(value);
    const fields =
      schema.properties ??
      Object.fromEntries(keys.map((key) => [key, schema.additionalProperties]));
    const controls = Object.entries(fields).map(([name, inner]) => {
      const edit = (/** @type {any} */ edited) => change(Object.assign(value, { [name]: edited }));
      return control(name, inner, value[name], edit, within(path, name));
    });
    return h("div.fields", controls);
  }

  /** @type {(name: string, schema: Schema, value: any, change: OnChange, path: string) => HTMLElement} */
  function list(name, schema, value, change, path) {
    /** @type {any[]} */
    const items = value ?? blank(schema);
    const among = schema.items && resolved(schema.items).enum;
    if (among) return someOf(name, among, items, change);
    const holder = h("div.items");
    /** @param {() => void} edit */
    const redrawAfter = (edit) => () => {
      edit();
      draw();
      change(items);
    };
    function draw() {
      const rows = items.map((item, at) => {
        const inner = schema.prefixItems?.[at] ?? schema.items;
        const edit = (/** @type {any} */ edited) => {
          items[at] = edited ?? null;
          change(items);
        };
        const remove = redrawAfter(() => items.splice(at, 1));
        const removable = !schema.prefixItems && iconButton("close", t("calc.remove"), remove);
        return h(
          "div.item",
          control(String(at + 1), inner, item, edit, within(path, at)),
          removable,
        );
      });
      const add = redrawAfter(() =>
        items.push(items.length ? structuredClone(items.at(-1)) : blank(schema.items)),
      );
      fill(
        holder,
        rows,
        !schema.prefixItems && button(t("calc.add"), add, { look: "quiet", icon: "plus" }),
      );
    }
    draw();
    return holder;
  }

  return record(resolved(root), structuredClone(initial), onchange, "");
}

/** @type {(name: string, among: string[], chosen: string[], change: OnChange) => HTMLElement} */
function someOf(name, among, chosen, change) {
  const picked = new Set(chosen);
  const boxes = among.map((each) => {
    const onchange = () => {
      if (!picked.delete(each)) picked.add(each);
      change([...picked]);
    };
    const box = input({ type: "checkbox", checked: picked.has(each), onchange });
    return h("label.chip", box, labelOf(name, each));
  });
  return h("div.chips", boxes);
}

/** @type {(schema: Schema, value: any, change: OnChange) => HTMLElement} */
function scalar(schema, value, change) {
  const numeric = schema.type === "integer" || schema.type === "number";
  const field = input({
    type: numeric ? "number" : "text",
    min: schema.minimum,
    max: schema.maximum,
    step: schema.multipleOf,
    value,
    oninput: () => {
      if (numeric) change(field.value === "" ? undefined : field.valueAsNumber);
      else change(field.value);
    },
  });
  return field;
}
