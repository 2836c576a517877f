/** The packs that this person uploaded. Their keyring alone has the list of them. */

import { freshId, get, upload } from "../lib/api.js";
import { SavedList } from "../lib/saved-list.js";
import { recall, remember } from "../lib/storage.js";

/** @import {GameInfo} from "../lib/types.js" */
/** @typedef {{id: string, game: string, name: string, at: number, version?: number, base?: string, owner?: string}} UploadedPack `base` is the one it came from */
/** @typedef {{name: string, note: string, columns: Record<string, string>, rows: string[][], count: number}} Sheet */
/** @typedef {{kind: string, table: string, row: string, column: string, before: string, after: string}} Change */
/** @typedef {{file: string, encoding: string, words: string}} Recoded */

/**
 * @typedef {object} Contents
 * @property {string | null} id
 * @property {Sheet[]} sheets
 * @property {Change[]} changes
 * @property {number} change_count
 * @property {string[]} unread
 * @property {string[]} notices
 * @property {Recoded[]} recoded
 * @property {GameInfo["options"]} options
 * @property {Record<string, string>} labels
 */

export const LONGEST_NAME = 60;

/** @type {SavedList<UploadedPack>} */
const uploads = new SavedList("packs", ({ id }) => id);

/**
 * The newest first. One that the page's address names is among them, so a link can be passed on.
 * @param {string} game
 * @param {UploadedPack} [linked]
 */
export function myPacks(game, linked) {
  const mine = uploads.all().filter((each) => each.game === game);
  return linked && !mine.some((each) => each.id === linked.id) ? [linked, ...mine] : mine;
}

/**
 * The proof of having uploaded a pack. Each keeps its own, as two devices may have begun apart.
 * @param {string} [id] by default, the next one
 */
export function ownerToken(id) {
  const own = uploads.all().find((each) => each.id === id)?.owner;
  if (own) return own;
  if (!recall("pack-owner", "")) remember("pack-owner", `${freshId()}-${freshId()}`);
  return recall("pack-owner", "") || undefined;
}

/** @param {UploadedPack} pack */
export function titleOf({ name, version }) {
  return version ? `${name} v${version}` : name;
}

/**
 * The pack that it was made from, unless that is the game's own or has been forgotten.
 * @param {UploadedPack} pack
 */
export function baseOf({ game, base }) {
  return myPacks(game).find((each) => each.id === base);
}

/**
 * Keep it as the next version under its name. One that is kept already stays what it is.
 * @param {Omit<UploadedPack, "at" | "version">} pack
 */
function keepPack(pack) {
  const mine = myPacks(pack.game);
  const latest = latestNamed(pack.game, pack.name);
  const version = (latest?.version ?? 0) + 1;
  const known = mine.find((each) => each.id === pack.id);
  const made = { ...pack, version, base: pack.base ?? latest?.id, owner: ownerToken() };
  uploads.keep({ ...(known ?? made), at: Date.now() });
}

/**
 * @param {UploadedPack} pack
 * @param {string} name
 */
export function renamePack(pack, name) {
  if (name === pack.name) return;
  const version = (latestNamed(pack.game, name)?.version ?? 0) + 1;
  uploads.keep({ ...pack, name, version });
}

/**
 * @param {string} game
 * @param {string} name
 */
function latestNamed(game, name) {
  const namesakes = myPacks(game).filter((each) => each.name === name);
  return namesakes.sort((a, b) => (b.version ?? 0) - (a.version ?? 0)).at(0);
}

/** @param {string} id */
export function forgetPack(id) {
  for (const each of uploads.all()) if (each.id === id) uploads.forget(each);
}

/**
 * @param {string} game
 * @param {string} [id] in place of the game's own
 * @returns {Promise<Contents>}
 */
export function contentsOf(game, id) {
  return get(id ? `packs/${game}?pack=${encodeURIComponent(id)}` : `packs/${game}`);
}

/**
 * @param {string} game
 * @param {File[]} files
 * @param {string} [base] the pack that has the tables which loose files leave out
 * @param {string} [encoding] of any that are not Unicode, in place of a guess
 * @returns {Promise<Contents>}
 */
export async function uploadPack(game, files, base, encoding) {
  const query = new URLSearchParams(base ? { pack: base } : {});
  if (encoding) query.set("encoding", encoding);
  for (const { name, size } of files) {
    query.append("name", name);
    query.append("size", String(size));
  }
  const contents = await upload(`packs/${game}?${query}`, new Blob(files), ownerToken());
  const main = files.find(({ name }) => /\.(xlsx|zip)$/i.test(name));
  const stem = (main ?? files[0]).name.replace(/( ?\(\d+\))?\.\w+$/, "").slice(0, LONGEST_NAME);
  const isEdit = stem === game || !main;
  const before = myPacks(game).find((each) => each.id === base);
  keepPack({ id: contents.id, game, name: (isEdit && before?.name) || stem || game, base });
  return contents;
}
