/**
 * node crowd.js ADDRESS TABLES SECONDS
 *
 * Seats two sockets at each Tactics table, asking for what the page asks for, and deploys the
 * armies. Then each table makes a move every 5 seconds, at its own random moment of the 5. The
 * move is drawn from the server's list of legal actions, fetched just before. A match that ends
 * is followed by a new table.
 */

import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const PAUSE = 5000;
const AT_ONCE = 20;
const [address, tables, seconds] = process.argv.slice(2);

/** A seat's socket. `table` is the latest update. */
class Seat {
  constructor(id, token) {
    this.url = `${address}/api/tables/${id}`;
    this.token = token;
    this.socket = new WebSocket(`${this.url}/socket`);
    this.socket.on("open", () => this.send({ type: "hello", token, scene: "details" }));
    this.socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.type === "refused") throw new Error(message.message);
      if (message.type !== "update") return;
      this.table = message;
      this.onpush();
    });
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  pushed() {
    return new Promise((resolve) => {
      this.onpush = resolve;
    });
  }

  async actions() {
    const headers = { authorization: `Bearer ${this.token}` };
    return (await fetch(`${this.url}/actions`, { headers })).json();
  }
}

/** The ms from sending a move until both seats have been pushed it. */
async function move(seats, pick) {
  const seat = seats[seats[0].table.acting[0]];
  const action = pick(await seat.actions());
  const [pushes, sent] = [seats.map((each) => each.pushed()), performance.now()];
  seat.send({ type: "act", id: `${seat.table.seq}`, action });
  await Promise.all(pushes);
  return performance.now() - sent;
}

const any = (actions) => actions[Math.floor(Math.random() * actions.length)];
const quickest = (actions) => actions.find((each) => each.type === "arrange") ?? any(actions);

async function deployed() {
  const body = JSON.stringify({ game: "tactics", seats: ["human", "human"] });
  const table = await (await fetch(`${address}/api/tables`, { method: "POST", body })).json();
  const seats = table.seats.map(({ token }) => new Seat(table.id, token));
  await Promise.all(seats.map((each) => each.pushed()));
  while (seats[0].table.view.phase !== "battle") await move(seats, quickest);
  return seats;
}

async function play(seats, began, waits) {
  for (let due = Math.random() * PAUSE; due < 1000 * seconds; due += PAUSE) {
    await sleep(Math.max(0, began + due - performance.now()));
    if (seats[0].table.result) {
      for (const each of seats) each.socket.close();
      seats = await deployed();
    }
    waits.push(await move(seats, any));
  }
}

const crowd = [];
while (crowd.length < tables) {
  crowd.push(...(await Promise.all(Array.from({ length: AT_ONCE }, deployed))));
}
const [waits, began] = [[], performance.now()];
await Promise.all(crowd.map((seats) => play(seats, began, waits)));
waits.sort((a, b) => a - b);
const at = (share) => waits[Math.floor(share * (waits.length - 1))];
const took = (performance.now() - began) / 1000;
console.log(JSON.stringify({ moves: waits.length, took, median: at(0.5), p99: at(0.99) }));
process.exit(0);
