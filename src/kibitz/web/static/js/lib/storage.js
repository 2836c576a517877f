/**
 * What this person has kept, by name. The server has it, in their keyring: keyring.js loads it before
 * any page opens, and sends each change. Until then, a change waits in the browser's own storage.
 */

const UNSENT = "kibitz.2.unsent.";

/** Each item as JSON. @type {Map<string, string>} */
const items = new Map();
/** @type {Map<string, string>} */
const unsent = new Map();
/** @type {(name: string, json: string) => void} */
let onChange = () => {};

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  return JSON.parse(items.get(name) ?? "null") ?? otherwise;
}

/**
 * The items that are named `folder/…`, by the rest of their names. Things that two devices may
 * change at once are kept so, one by one.
 * @param {string} folder
 * @returns {Record<string, any>}
 */
export function recallAll(folder) {
  const inside = [...items].filter(([name, json]) => {
    return name.startsWith(`${folder}/`) && json !== "null";
  });
  return Object.fromEntries(
    inside.map(([name, json]) => [name.slice(folder.length + 1), JSON.parse(json)]),
  );
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 */
export function remember(name, value) {
  const json = JSON.stringify(value ?? null);
  if (json === (items.get(name) ?? "null")) return;
  items.set(name, json);
  unsent.set(name, json);
  inBrowser((storage) => storage.setItem(UNSENT + name, json));
  onChange(name, json);
}

/** @param {typeof onChange} listener */
export function watchChanges(listener) {
  onChange = listener;
}

/**
 * Take in what another tab has changed.
 * @param {string} name
 * @param {string} json
 */
export function hearChange(name, json) {
  items.set(name, json);
  unsent.delete(name);
}

/**
 * Take in what the server has. What changes before that has come is the newer.
 * @param {Promise<Record<string, unknown>>} coming
 */
export async function takeIn(coming) {
  for (const [name, json] of storedUnder(UNSENT)) if (!unsent.has(name)) unsent.set(name, json);
  const [before, waiting] = [new Map(items), [...unsent]];
  const kept = Object.entries(await coming);
  const changed = [...items].filter(([name, json]) => before.get(name) !== json);
  items.clear();
  for (const [name, value] of kept) items.set(name, JSON.stringify(value));
  for (const [name, json] of [...waiting, ...changed]) items.set(name, json);
}

/** Each as its name and its JSON. */
export function unsentChanges() {
  return [...unsent];
}

/**
 * @param {string} name
 * @param {string} json
 */
export function markSent(name, json) {
  if (unsent.get(name) === json) unsent.delete(name);
  inBrowser((storage) => {
    if (storage.getItem(UNSENT + name) === json) storage.removeItem(UNSENT + name);
  });
}

/**
 * What the browser's own storage has under a prefix, by the rest of each key.
 * @param {string} prefix
 * @returns {[string, string][]}
 */
export function storedUnder(prefix) {
  const stored = inBrowser((storage) => Object.entries(storage)) ?? [];
  return stored
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, text]) => [key.slice(prefix.length), text]);
}

/**
 * A browser may refuse its storage.
 * @template T
 * @param {(storage: Storage) => T} work
 */
function inBrowser(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}
