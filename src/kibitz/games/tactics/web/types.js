/** What the server sends about a match: the state's view, and the presenter's details. */

/** @typedef {{id: number, seat: number, kind: string, square: string, life: number, asleep: boolean, spotting: number | null}} Piece */

/**
 * @typedef {object} Army
 * @property {number} seat
 * @property {string | null} course
 * @property {(Piece | null)[]} pieces null where concealed
 * @property {string[]} fallen
 * @property {{ability: string, turns: number}[]} rallies
 * @property {boolean} blackout_used
 * @property {boolean} in_the_dark
 * @property {number} timeouts
 */

/**
 * @typedef {object} View
 * @property {"courses" | "deployment" | "battle"} phase
 * @property {number} mover
 * @property {number} turn
 * @property {number} quiet_turns
 * @property {string} map
 * @property {Army[]} armies
 * @property {Record<string, string>} obstacles
 * @property {{square: string, seat: number, ability: string, turns: number}[]} balloons
 */

/** @typedef {{attack_min: number, attack_max: number, range: number, defence: number, move: number}} Numbers */
/** @typedef {Numbers & {reach: string[], splashes?: Record<string, string[]>, heals?: Record<string, number>}} PieceDetails */

/**
 * @typedef {object} Details
 * @property {number} standoff_range
 * @property {number} left_to_place
 * @property {Record<number, PieceDetails>} pieces
 * @property {Record<number, {life: number, starting_life: number, bonuses: string[], reserve: Record<string, number>} | undefined>} armies
 */

/** @typedef {Numbers & {course: string, original_name: string, life: number, copies: number, ability: string, penalty: number, penalty_from: number, penalty_to: number}} Kind */
/** @typedef {{mechanic: string, [number: string]: any}} Ability */

/**
 * @typedef {object} Reference
 * @property {number} rows
 * @property {number} columns
 * @property {number} army_size
 * @property {number} turn_limit
 * @property {number} quiet_turn_limit
 * @property {number} timeouts_to_lose
 * @property {Record<string, string[]>} courses
 * @property {Record<string, Kind>} kinds
 * @property {Record<string, Ability>} abilities
 */

/** @typedef {import("/static/js/lib/types.js").Frame<View, Details>} Frame */
/** @typedef {Omit<import("/static/js/lib/types.js").Table, "reference"> & {reference: Reference}} Table */

/**
 * The parts of the page that each phase draws in.
 * @typedef {object} Parts
 * @property {Table} table
 * @property {import("./board.js").BoardView} board
 * @property {HTMLElement} prompt
 * @property {HTMLElement} inspector
 */

/**
 * Deployment or battle: it is shown frames, and told what the player does on the board.
 * @typedef {object} Phase
 * @property {(frame: Frame) => unknown} show
 * @property {() => void} stop the frame is out of date, so offer nothing more
 * @property {(square: string | null) => void} point
 * @property {(square: string) => unknown} click
 * @property {(action: import("/static/js/lib/types.js").Action) => unknown} suggest
 */

export {};
