/** The latest events of the match, less those that were undone. */

/** @import {Entry} from "/static/js/lib/types.js" */
/** @import {Position} from "./position.js" */
/** @import {GameEvent} from "./types.js" */

const MOST_ENTRIES = 3000;

export class EventLog {
  /** @type {Entry[]} */
  #entries = [];

  /**
   * @param {Entry[]} entries
   * @param {boolean} fresh
   */
  hear(entries, fresh) {
    this.#entries = [...(fresh ? [] : this.#entries), ...entries].slice(-MOST_ENTRIES);
  }

  /** Those that led to an entry, so that a replay tells nothing of what came later. @param {number} seq */
  upTo(seq) {
    const past = this.#entries.filter((entry) => entry.seq <= seq);
    const undos = past.filter(({ kind }) => kind === "undo");
    const undone = new Set(undos.flatMap((entry) => [entry.seq, entry.parent]));
    return past
      .filter((entry) => !undone.has(entry.seq))
      .flatMap((entry) => entry.events.map((event) => ({ ...event, seq: entry.seq })));
  }
}

/**
 * @param {GameEvent[]} events
 * @param {(event: GameEvent) => boolean} isStart
 */
export function since(events, isStart) {
  return events.slice(events.findLastIndex(isStart) + 1);
}

/** What has happened since the viewer last ended a turn. @param {Position} now */
export function sinceLastTurn({ events, flag }) {
  return since(events, ({ key, args }) => key === "turn_ended" && args.state === flag);
}
