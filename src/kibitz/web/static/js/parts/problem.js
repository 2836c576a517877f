import { h } from "../lib/dom.js";
import { markFields } from "./fields.js";

/**
 * A refusal's message, with any details that are only in English set apart. One that is about a
 * form's boxes names them as the form does, and marks them.
 * @param {import("../lib/api.js").ApiError} error
 */
export function problemWords({ message, problem: { english, fields = [] } }) {
  const sentences = markFields(fields);
  if (sentences.length > 0) return sentences;
  if (!english) return [message];
  return [message.slice(0, -english.length), h("small.details", { lang: "en" }, english)];
}
