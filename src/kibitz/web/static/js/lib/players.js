import { hasText, t } from "./messages.js";

/** From the weakest to the strongest. */
export const BOTS = ["random", "greedy", "mcts"];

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
