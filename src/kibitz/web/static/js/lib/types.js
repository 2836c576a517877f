/** The shapes of what the server sends, and of what the shell gives a game's own table. */

/**
 * @typedef {object} GameInfo
 * @property {string} id
 * @property {string} name
 * @property {string} summary
 * @property {string} length
 * @property {string} credit
 * @property {string} lang that of its texts
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {boolean} refereed
 * @property {boolean} cooperative
 * @property {boolean} factions
 * @property {string} lab_bot
 * @property {boolean} late_join
 * @property {number | null} turn_seconds its own clock
 * @property {boolean} cover
 * @property {boolean} own_calculators
 * @property {Record<string, unknown>} hosting_options
 * @property {{name: string, title: string, about: string, options: Record<string, unknown>, seats: string[]}[]} samples
 * @property {Record<string, {default: any, values: any[], pictured: boolean}>} options
 * @property {Record<string, {title: string, input: any, example: Record<string, any>}>} calculators
 */

/** @typedef {{key: string, args: Record<string, any>}} GameEvent */
/** @typedef {{seq: number, kind: string, parent: number, events: GameEvent[], secret?: true}} Entry */
/** @typedef {{number: number, key: string, args: Record<string, any>}} Note */
/** @typedef {{ending: string, winners: number[], payoffs: number[], scores?: number[], unit?: string}} Result */
/** @typedef {{name: string | null, controller: string, seq: number, note: number}} FormerHolder */
/** @typedef {{role: string, controller: string, name: string | null, claimed: boolean, arrived: boolean, former: FormerHolder[], quiet: boolean, stand_in: "turn" | "away" | null, left: boolean}} Seat */
/** @typedef {Record<string, any>} Action */
/** @typedef {{event: string, argument: string, exact: boolean, chances: [any, string][]}} Odds */

/**
 * A question about a half-built action; or, with `odds`, the news that the action is whole.
 * @typedef {object} Choice
 * @property {string} field
 * @property {"one" | "some" | "number" | "text"} kind
 * @property {any[]} options
 * @property {Choice[]} [next] for each option, unless the server left them for later
 * @property {{value: any, code: string, args: Record<string, any>}[]} excluded
 * @property {string} otherwise
 * @property {{title: string, seat: number | null, part: string | null}[]} [sources] the panels that
 *   the options would be taken from, if several show them
 * @property {number} least
 * @property {number} most
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {number} longest
 * @property {Odds[]} [odds]
 */

/**
 * The match at one moment, live or in a replay.
 * @template [View=any], [Scene=any]
 * @typedef {object} Frame
 * @property {number} seq
 * @property {View} view
 * @property {Scene} scene
 * @property {number[]} acting
 * @property {Result | null} result
 * @property {number | null} seat the viewer's
 * @property {boolean} mayAct whether the viewer can act on this frame
 * @property {boolean} replayed whether it is from the replay, so that nobody is really waited for
 * @property {boolean} shared whether several seats are played at this screen
 */

/**
 * @typedef {object} Update
 * @property {string} id
 * @property {string} game
 * @property {Record<string, any>} options
 * @property {number} seq
 * @property {number} head
 * @property {number | null} seat
 * @property {Seat[]} seats
 * @property {any} view
 * @property {any} scene
 * @property {number[]} acting
 * @property {Result | null} result
 * @property {boolean} waiting
 * @property {Record<string, number>} deadlines
 * @property {number | null} turn_seconds
 * @property {Record<string, number> | null} paused the seconds on each clock, in a pause
 * @property {boolean} deserted whether everybody has left, so that the table waits
 * @property {boolean} advice whether the table allows suggested moves
 * @property {boolean} may_undo
 * @property {boolean} may_intervene
 * @property {boolean} has_secrets
 * @property {string} seed_hash
 * @property {string | null} seed
 * @property {string | null} rematch
 * @property {number} now
 * @property {Entry[]} entries
 * @property {Note[]} notes
 */

/**
 * @typedef {object} Rehearsal
 * @property {number} games
 * @property {number} win_share
 * @property {[number, number]} ci
 * @property {Record<string, number>} endings
 * @property {Record<string, {mean?: number, share?: number}>} metrics
 */

/**
 * A game's own page for one calculator, exported in `benches` by its `calculators.js`.
 * `calculate` throws an ApiError, fit to show, for bad input.
 * @typedef {(root: HTMLElement, calculate: (input: object) => Promise<any>) => void} CalculatorPage
 */

/**
 * What a game's `mount(root, table)` is given.
 * @typedef {object} Table
 * @property {any} reference from the game's presenter
 * @property {Record<string, any>} options
 * @property {(partial?: Action) => Promise<Choice | null>} choices null if the match has moved on
 * @property {(action: Action, seen?: number) => Promise<boolean>} act true once applied and shown; a
 *   refusal is shown to the player. `seen` is the `seq` of the frame that it was chosen on, by
 *   default the one on screen
 * @property {() => Promise<Rehearsal>} rehearse bots play it out from here, many times
 * @property {(seat: number) => HTMLElement} seatSlot room under a seat's name
 * @property {(seat: number) => HTMLElement} takeSeatPlate a seat's name and clock, to place anywhere;
 *   it leaves the strip above the table
 * @property {HTMLElement} sideSlot room in the side column, above the log
 */

/**
 * What `mount` returns.
 * @typedef {object} Stage
 * @property {(frame: Frame) => void} show
 * @property {(events: GameEvent[], frame: Frame) => Promise<void>} [animate] leads from the frame
 *   that is shown to this one
 * @property {(entries: Entry[], fresh: boolean, head: number) => void} [hear] every entry of the log,
 *   animated or not; `fresh` if they replace all that came before. `head` is the entry that made the
 *   present state, which is an earlier one after an undo
 * @property {(action: Action) => unknown} [suggest] points out a move, without playing it. What it marks
 *   as `data-suggested` is brought into sight
 * @property {() => Node} [rules] more for the rules dialog
 * @property {(frame: Frame) => Node} [summary] more for the ending
 */

export {};
