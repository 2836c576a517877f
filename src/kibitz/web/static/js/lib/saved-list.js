import { freshId } from "./api.js";
import { recallAll, remember } from "./storage.js";

/**
 * Things that a person keeps for other tables, such as characters. The latest comes first.
 * @template {{name: string}} T
 */
export class SavedList {
  /**
   * @param {string} folder in the keyring
   * @param {(thing: T) => string} identity two with the same one replace each other
   */
  constructor(folder, identity = (thing) => thing.name) {
    this.folder = folder;
    this.identity = identity;
  }

  all() {
    return this.#entries().map(([, { thing }]) => thing);
  }

  /** @param {T} thing */
  keep(thing) {
    const at = Math.max(Date.now(), 1 + (this.#entries()[0]?.[1].at ?? 0));
    this.forget(thing);
    remember(`${this.folder}/${freshId()}`, { at, thing });
  }

  /** @param {T} thing */
  forget(thing) {
    for (const [id, kept] of this.#entries()) {
      if (this.identity(kept.thing) === this.identity(thing))
        remember(`${this.folder}/${id}`, null);
    }
  }

  /** @returns {[string, {at: number, thing: T}][]} */
  #entries() {
    return Object.entries(recallAll(this.folder))
      .filter(([, kept]) => typeof kept.thing?.name === "string")
      .sort(([, a], [, b]) => b.at - a.at);
  }
}
