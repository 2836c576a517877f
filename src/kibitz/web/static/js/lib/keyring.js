/** Keeps storage.js and the server's keyring alike. The key is in a cookie that no script can read. */

import { ApiError, get, post, query } from "./api.js";
import { takeOverFirstFormat } from "./first-storage.js";
import { hearChange, markSent, takeIn, unsentChanges, watchChanges } from "./storage.js";

const RETRY_MS = 3000;
const CHARACTERS_A_REQUEST = 16_000;
const PASSING = ["unreachable", "over_limit", "storage_failed", "storage_unsure"];

/** The person's other tabs. @type {BroadcastChannel | undefined} */
let tabs;
/** @type {Promise<void> | undefined} */
let sending;
/** What the server will not take stays in the browser. @type {Set<string>} */
const refused = new Set();

/** Call once, before a page opens. True if this device's link has been replaced on another. */
export async function openKeyring() {
  tabs = new BroadcastChannel("kibitz.keyring");
  tabs.onmessage = ({ data }) => (data ? hearChange(data.name, data.json) : refreshKeyring());
  const replaced = await refreshKeyring();
  watchChanges((name, json) => {
    tabs?.postMessage({ name, json });
    saved();
  });
  takeOverFirstFormat();
  saved();
  return replaced;
}

/** Take in what other devices have done. True if one of them has replaced the link. */
export async function refreshKeyring() {
  const coming = get("keyring");
  await takeIn(
    coming.then(({ items }) =>
      Object.fromEntries(Object.entries(items).map(([name, value]) => [decodeURI(name), value])),
    ),
  );
  return Boolean((await coming).replaced);
}

/** Resolves once the server has each change, or has failed to take it. It is then tried again. */
export function saved() {
  sending ??= Promise.resolve().then(sendAll);
  return sending;
}

async function sendAll() {
  for (let batch = nextBatch(); batch.length; batch = nextBatch()) {
    const changes = batch.map(([name, json]) => [encodeURI(name), JSON.parse(json)]);
    try {
      await query("keyring", { changes: Object.fromEntries(changes) });
      for (const [name, json] of batch) markSent(name, json);
    } catch (error) {
      if (error instanceof ApiError && PASSING.includes(error.code)) {
        setTimeout(saved, RETRY_MS);
        break;
      }
      for (const [name] of batch) refused.add(name);
    }
  }
  sending = undefined;
}

function nextBatch() {
  let size = 0;
  return unsentChanges()
    .filter(([name]) => !refused.has(name))
    .filter(([name, json], at) => {
      size += name.length + json.length;
      return at === 0 || size < CHARACTERS_A_REQUEST;
    });
}

/** The address that brings everything to another device. */
export async function myLink() {
  await saved();
  const [{ key }, site] = await Promise.all([query("keyring/link", {}), get("site")]);
  return `${site.public_url ?? location.origin}/me#key=${key}`;
}

/** Shut out whoever has the present link. */
export function replaceMyLink() {
  return changeKey("keyring/replace", {});
}

/** @param {string} key from a link, whose keyring gets what this device has, and becomes its own */
export function adoptKey(key) {
  return changeKey("keyring/adopt", { key });
}

/**
 * @param {string} route
 * @param {object} body
 */
async function changeKey(route, body) {
  await saved();
  await post(route, body);
  await refreshKeyring();
  tabs?.postMessage(null);
}
