/** The shapes of Conquest's view, and of what its presenter adds. */

/** @typedef {[number, number, number]} Goods money, natural resources and refined resources */
/** @typedef {Record<string, string | null>} Obstacles for each action, why it cannot be taken */

/**
 * @typedef {object} Territory
 * @property {string} land
 * @property {string} owner
 * @property {number[]} army
 * @property {Goods} stock
 * @property {number} fort
 * @property {boolean} locked
 * @property {number} boost
 * @property {number} boost_turns
 * @property {string | null} draft
 * @property {string | null} standing_order
 */

/**
 * @typedef {object} Realm
 * @property {string} flag
 * @property {number} seat
 * @property {number} level
 * @property {string} tax
 * @property {boolean} conscription
 * @property {number} conscription_from
 * @property {number} refined_cut
 * @property {string | null} rally
 * @property {string[]} wars
 * @property {string[]} allies
 * @property {Record<string, number>} pacts
 * @property {Record<string, number>} aid_from
 */

/**
 * @typedef {object} Request
 * @property {string} sender
 * @property {string} receiver
 * @property {string} kind
 * @property {number} turns
 * @property {Goods} goods
 * @property {number} troops
 */

/**
 * @typedef {object} View
 * @property {string[]} roster
 * @property {number} round
 * @property {(string | null)[]} picks
 * @property {number[]} quitters
 * @property {string} mover
 * @property {number} attacks_left
 * @property {string[]} done
 * @property {{origin: string, taken: string} | null} breach
 * @property {Territory[]} territories
 * @property {Realm[]} realms
 * @property {{carrier: string, one: string, other: string}[]} lines
 * @property {{owner: string, origin: string, to: string, army: number[], turns: number}[]} convoys
 * @property {Request[]} requests
 * @property {string[]} chronicle
 * @property {string[]} victors
 */

/**
 * @typedef {object} Holding
 * @property {Obstacles} obstacles
 * @property {number} recruit_limit
 * @property {Goods} fort_price
 * @property {Record<string, Goods>} works_prices
 * @property {string} network the same for territories that are connected
 * @property {{against: string, troops: number} | null} guard the largest army that could attack it, and the troops that it keeps by default
 * @property {string[]} scopes those of the gatherings that call on it
 * @property {Record<string, number[]>} spare the troops that it would send, for each cargo
 */

/**
 * An army whose dice will be smaller by its next turn.
 * @typedef {{land: string, step: string, before: number[], after: number[]}} Weakening
 */

/**
 * The viewer's own state, worked out.
 * @typedef {object} Own
 * @property {string} state
 * @property {{changes: Record<string, Goods>, net: Goods, deserters: number, weakened: Weakening[]}} outlook from now to the start of its next turn
 * @property {Weakening[]} weakened_by_conscription if it began now
 * @property {Record<string, {goods: Goods, troops: number, obstacle: string | null}>} requests by sender: what a yes would hand over
 * @property {number} at_work
 * @property {number[]} level_points
 * @property {number} next_level
 * @property {[number, number]} forts
 * @property {Obstacles} obstacles
 * @property {Record<string, Holding>} territories
 * @property {Record<string, {chances: Record<string, number | null>, obstacles: Obstacles}>} relations
 */

/**
 * @typedef {object} Standings
 * @property {string[]} criteria what ranks the states, in order
 * @property {string | null} decisive the first of those in which the two leaders differ
 * @property {{state: string, place: number, scores: number[]}[]} rows the leader first, with a score for each criterion
 * @property {Record<string, number>} fallen the round in which each player's state was annihilated
 */

/**
 * @typedef {object} Details
 * @property {Record<string, {dice: number[], bonus: number, workforce: number, output: Goods}>} territories
 * @property {Record<string, {territories: number, troops: number, treasury: Goods}>} states
 * @property {Standings | null} standings none until the states are picked
 * @property {Own | null} own
 */

/**
 * @typedef {object} Land
 * @property {number} population
 * @property {number} wealth
 * @property {number} longitude
 * @property {number} latitude
 * @property {number} workers
 * @property {number} capital
 * @property {number} natural
 * @property {number} refined
 * @property {string[]} neighbours
 * @property {string[]} coasts
 */

/**
 * @typedef {object} Reference
 * @property {Record<string, Land>} lands
 * @property {[string, string][]} straits
 * @property {Record<string, {lands: string[], outlook: string}>} starts
 * @property {Record<string, Record<string, number[]>>} routes
 * @property {{id: string, die: number, price: Goods, upkeep: number}[]} troops
 * @property {{id: string, rate: number, workforce: number}[]} taxes
 * @property {{turns: number, refined_left: number, cuts: Record<string, number>}} works
 * @property {number} natural_follows
 * @property {Record<string, number>} level
 * @property {number} computer_income
 * @property {number | null} round_limit
 * @property {number} unit the troops that prices are for, and that always stay behind
 * @property {number} raiders
 * @property {number[]} raid_dice
 * @property {string} owner_letters
 */

/** @typedef {import("/static/js/lib/types.js").Frame<View, Details>} Frame */
/** @typedef {import("/static/js/lib/types.js").Action} Action */
/** @typedef {import("/static/js/lib/types.js").Choice} Choice */
/** @typedef {import("/static/js/lib/types.js").GameEvent & {seq?: number}} GameEvent with its entry of the log */
/** @typedef {import("/static/js/lib/types.js").Table} Table */

/**
 * What a panel can ask of the table.
 * @typedef {object} Commands
 * @property {(land: string) => void} select show a territory
 * @property {(tab: string) => void} browse show a tab
 * @property {(action: Action) => void} compose open an order that needs more answers
 * @property {(action: Action) => Promise<unknown>} act
 */

export {};
