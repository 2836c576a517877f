import { hasText, t } from "./messages.js";

/** From the weakest to the strongest. */
export const BOTS = ["random", "greedy", "expert"];

/**
 * What a seat is called: its holder's name, or else what holds it.
 * @param {import("./types.js").Seat | undefined} seat
 * @param {number} place
 * @param {import("./types.js").Seat[]} seats
 */
function nameOf(seat, place, seats) {
  if (seat?.name) return seat.name;
  if (seat?.role === "referee") return t("seat.referee");
  if (seat?.role === "computer") return t("seat.computer");
  const number = seats[0].role === "referee" ? place : place + 1;
  if (!seat || seat.controller === "human") return t("seat.numbered", { number });
  return hasText(`bot.${seat.controller}`) ? t(`bot.${seat.controller}`) : seat.controller;
}

/**
 * The names of a table's seats. Where two would be alike, they are numbered.
 * @param {import("./types.js").Seat[]} seats
 */
export function namesOf(seats) {
  const names = seats.map(nameOf);
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat + 1})`,
  );
}

/**
 * What the seats were called at an entry of the log or at a note of the chat; by default, now.
 * @param {import("./types.js").Seat[]} seats
 * @param {{seq?: number, note?: number}} [when]
 * @returns {(seat: number) => string}
 */
export function namerAt(seats, { seq = Infinity, note = Infinity } = {}) {
  const names = namesOf(
    seats.map((seat) => ({
      ...seat,
      ...seat.former.find((holder) => seq <= holder.seq || note <= holder.note),
    })),
  );
  return (seat) => names[seat] ?? t("seat.numbered", { number: seat + 1 });
}

/**
 * Names for what sums up a whole match: all who have held each seat, in order.
 * @param {import("./types.js").Seat[]} seats
 * @returns {(seat: number) => string}
 */
export function namerThroughout(seats) {
  return (seat) => {
    const earlier = (seats[seat]?.former ?? []).filter(({ seq }) => seq > 0);
    const names = [...earlier, { seq: Infinity }].map(({ seq }) => namerAt(seats, { seq })(seat));
    return [...new Set(names)].join(" → ");
  };
}
