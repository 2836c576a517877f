/** Format 1 kept everything in the browser, under `kibitz.1.`. It is moved to the keyring, once. */

import { freshId } from "./api.js";
import { remember, storedUnder } from "./storage.js";

const PREFIX = "kibitz.1.";
/** These were one object each, and are folders now. */
const FOLDERS = new Map([
  ["tables", "table"],
  ["lab", "lab"],
]);

export function takeOverFirstFormat() {
  const now = Date.now();
  const stored = new Map(storedUnder(PREFIX).map(([name, text]) => [name, parsed(text)]));
  for (const [name, value] of stored) {
    localStorage.removeItem(PREFIX + name);
    const folder = FOLDERS.get(name);
    if (folder) {
      for (const [id, thing] of Object.entries(value ?? {})) remember(`${folder}/${id}`, thing);
    } else if (Array.isArray(value) && value.some((each) => typeof each?.name === "string")) {
      const owner = name === "packs" ? stored.get("pack-owner") : undefined;
      for (const [place, thing] of value.entries()) {
        remember(`${name}/${freshId()}`, { at: now - place, thing: { ...thing, owner } });
      }
    } else remember(name, value);
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
