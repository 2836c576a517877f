import { h } from "../lib/dom.js";

/**
 * A refusal's message, with any details that are only in English set apart.
 * @param {import("../lib/api.js").ApiError} error
 */
export function problemWords({ message, problem: { english } }) {
  if (!english) return [message];
  return [message.slice(0, -english.length), h("small.details", { lang: "en" }, english)];
}
