/**
 * node load.js kibitz|boardgame ADDRESS
 *
 * Seats two sockets at each of 100 tables, and then plays one drawn game at each. A player moves
 * as soon as the opponent's move is pushed to them. Only the play is timed.
 */

import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";
import WebSocket from "ws";

const TABLES = 100;
const DRAW = [..."547125662261271266215743771576315353334444"].map(Number);
const [kind, address] = process.argv.slice(2);

/**
 * A seat, once it has been shown the empty board. It calls `onpush` with the number of moves made.
 * @typedef {{move: (made: number) => void, onpush: (made: number) => void}} Seat
 */

/** @returns {Promise<Seat[]>} */
async function kibitz() {
  const body = JSON.stringify({ game: "connect_four", seats: ["human", "human"] });
  const table = await (await fetch(`${address}/api/tables`, { method: "POST", body })).json();
  const sit = ({ token }) =>
    new Promise((seated) => {
      const socket = new WebSocket(`${address}/api/tables/${table.id}/socket`);
      const send = (message) => socket.send(JSON.stringify(message));
      const seat = {
        move: (made) => send({ type: "act", id: `${made}`, action: { column: DRAW[made] } }),
        onpush: () => seated(seat),
      };
      socket.on("open", () => send({ type: "hello", token }));
      socket.on("message", (data) => {
        const message = JSON.parse(data);
        if (message.type === "refused") throw new Error(message.message);
        if (message.type === "update") seat.onpush(message.seq);
      });
    });
  return Promise.all(table.seats.map(sit));
}

/** @returns {Promise<Seat[]>} */
async function boardgame() {
  const match = randomUUID();
  const sit = (playerID) =>
    new Promise((seated) => {
      const socket = io(`${address}/connect_four`, { transports: ["websocket"], forceNew: true });
      const seat = {
        move: (made) => {
          const payload = { type: "drop", args: [DRAW[made] - 1], playerID };
          socket.emit("update", { type: "MAKE_MOVE", payload }, made, match, playerID);
        },
        onpush: () => {},
      };
      socket.on("connect", () => socket.emit("sync", match, playerID, undefined, 2));
      socket.on("sync", () => seated(seat));
      socket.on("update", (_, state) => seat.onpush(state._stateID));
    });
  return [await sit("0"), await sit("1")];
}

/**
 * @param {Seat[]} seats
 * @param {number[]} waits gets the ms from each move's sending to its push to the opponent
 */
function play(seats, waits) {
  return new Promise((done) => {
    let [made, sent] = [0, performance.now()];
    for (const [number, seat] of seats.entries()) {
      seat.onpush = (now) => {
        if (now <= made || now % 2 !== number) return;
        waits.push(performance.now() - sent);
        [made, sent] = [now, performance.now()];
        if (made === DRAW.length) done();
        else seat.move(made);
      };
    }
    seats[0].move(0);
  });
}

const tables = [];
while (tables.length < TABLES) tables.push(await { kibitz, boardgame }[kind]());
const [waits, began] = [[], performance.now()];
await Promise.all(tables.map((seats) => play(seats, waits)));
const rate = (1000 * waits.length) / (performance.now() - began);
waits.sort((a, b) => a - b);
console.log(JSON.stringify({ rate, p99: waits[Math.floor(0.99 * waits.length)] }));
process.exit(0);
