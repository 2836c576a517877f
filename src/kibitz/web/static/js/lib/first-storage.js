/** Format 1 kept everything in the browser, under `kibitz.1.`. It is moved to the keyring, once. */

import { freshId } from "./api.js";
import { recall, remember, storedUnder } from "./storage.js";

const PREFIX = "kibitz.1.";
/** These were one object each, and are folders now. */
const FOLDERS = new Map([
  ["tables", "table"],
  ["lab", "lab"],
]);

export function takeOverFirstFormat() {
  const stored = new Map(storedUnder(PREFIX).map(([name, text]) => [name, parsed(text)]));
  for (const [name, value] of stored) {
    localStorage.removeItem(PREFIX + name);
    const folder = FOLDERS.get(name);
    if (folder) {
      for (const [id, thing] of Object.entries(value ?? {})) addTo(`${folder}/${id}`, thing);
    } else if (Array.isArray(value) && value.some((each) => typeof each?.name === "string")) {
      const owner = name === "packs" ? stored.get("pack-owner") : undefined;
      for (const [place, thing] of value.entries()) {
        remember(`${name}/${freshId()}`, { at: Date.now() - place, thing: { ...thing, owner } });
      }
    } else remember(name, recall(name, value));
  }
}

/**
 * @param {string} name
 * @param {any} thing
 */
function addTo(name, thing) {
  const known = recall(name, /** @type {any} */ ({}));
  const seats = thing?.seats && { ...thing.seats, ...known.seats };
  remember(name, { ...thing, ...known, seats });
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
