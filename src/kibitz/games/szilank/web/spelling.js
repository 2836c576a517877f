/** What is typed in the reader's language, back in the pack's, so that it is the same skill. */

import { named } from "/static/js/lib/messages.js";

/** @import {Desk} from "./types.js" */

/**
 * @param {Desk} desk
 * @param {string} text a name, or a sheet such as "Lopakodás 6, Csapdaállító"
 */
export function inPackSpelling({ pack }, text) {
  const skills = pack.skills.map(({ name }) => name);
  const names = [...pack.attributes, ...skills, ...pack.feats, pack.coordinator.name];
  const originals = new Map(names.map((name) => [named(name).toLowerCase(), name]));
  return text.replace(
    /\p{L}(?:[^,;\d]*\p{L})?/gu,
    (name) => originals.get(name.toLowerCase()) ?? name,
  );
}
