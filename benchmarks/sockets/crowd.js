/**
 * node crowd.js ADDRESS TABLES SECONDS
 *
 * Seats two sockets at each Tactics table, asking for what the page asks for, and deploys the
 * armies. Then each table makes a move every 5 seconds, at its own random moment of the 5. The
 * move is worked out from the pushed view. As on the page, each socket pings every 5 seconds, and
 * whoever is to move fetches the turn's choices and their odds as soon as it is pushed to them. A
 * match that ends is followed by a new table.
 */

import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const PAUSE = 5000;
const AT_ONCE = 20;
const [address, tables, seconds] = process.argv.slice(2);
/** The ms until each move was pushed, and until the choices after it came. */
const waits = { moves: [], odds: [] };

/** A seat's socket. `table` is the latest update. */
class Seat {
  constructor(id, token) {
    this.url = `${address}/api/tables/${id}`;
    this.token = token;
    this.socket = new WebSocket(`${this.url}/socket`);
    this.socket.on("open", () => this.send({ type: "hello", token, scene: "details" }));
    const pulse = setInterval(() => this.send({ type: "ping" }), PAUSE);
    this.socket.on("close", () => clearInterval(pulse));
    this.socket.on("message", (data) => {
      const message = JSON.parse(data);
      if (message.type === "refused") this.giveWay(message);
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

  /** This client does not know what a taunt forbids, so it passes. The wait goes on meanwhile. */
  giveWay({ id, code, message }) {
    if (code !== "taunted") throw new Error(message);
    this.send({ type: "act", id, action: { type: "pass" } });
  }

  /** The answer's bytes. It connects anew, as a page that has been idle for a turn must. */
  async fetch(route, body) {
    const headers = { authorization: `Bearer ${this.token}` };
    const answer = await new Promise((resolve, reject) => {
      const how = { agent: false, headers, method: body ? "POST" : "GET" };
      request(`${this.url}/${route}`, how, resolve).on("error", reject).end(body);
    });
    const bytes = await buffer(answer);
    if (answer.statusCode !== 200) throw new Error(bytes);
    return bytes;
  }
}

/** The ms from sending a move until both seats have been pushed it. */
async function move(seats, pick) {
  const seat = seats[seats[0].table.acting[0]];
  const action = await pick(seat);
  const [pushes, sent] = [seats.map((each) => each.pushed()), performance.now()];
  seat.send({ type: "act", id: `${seat.table.seq}`, action, seen: seat.table.seq });
  await Promise.all(pushes);
  return performance.now() - sent;
}

const any = (actions) => actions[Math.floor(Math.random() * actions.length)];
const apart = (a, b) => Math.abs(a.charCodeAt(0) - b.charCodeAt(0)) + Math.abs(a[1] - b[1]);

async function setUp(seat) {
  return seat.table.view.phase === "courses"
    ? any(JSON.parse(await seat.fetch("actions")))
    : { type: "arrange" };
}

/** A random piece goes straight towards the enemy as far as it can, and attacks if it can. */
function advance(seat) {
  const { view, scene } = seat.table;
  const [own, enemy] = [view.armies[view.mover], view.armies[1 - view.mover]];
  const piece = any(own.pieces.filter((each) => !each.asleep));
  if (!piece) return { type: "pass" };
  const { move, range } = scene.pieces[piece.id];
  const standing = [...own.pieces, ...enemy.pieces].map((each) => each.square);
  let to = piece.square;
  for (let step = 0; step < move; step++) {
    const next = String.fromCharCode(to.charCodeAt(0) + (view.mover ? -1 : 1)) + to[1];
    if (!/^[a-j]/.test(next) || standing.includes(next) || view.obstacles[next]) break;
    to = next;
  }
  const target = enemy.pieces.find((each) => apart(to, each.square) <= range)?.square;
  if (!target && to === piece.square) return { type: "pass" };
  // biome-ignore lint/suspicious/noThenProperty: it is a field of the game's action
  return { type: "act", piece: piece.square, to, then: target ? "attack" : "stop", target };
}

async function deployed() {
  const body = JSON.stringify({ game: "tactics", seats: ["human", "human"] });
  const table = await (await fetch(`${address}/api/tables`, { method: "POST", body })).json();
  const seats = table.seats.map(({ token }) => new Seat(table.id, token));
  await Promise.all(seats.map((each) => each.pushed()));
  while (seats[0].table.view.phase !== "battle") await move(seats, setUp);
  return seats;
}

async function play(seats, began) {
  for (let due = Math.random() * PAUSE; due < 1000 * seconds; due += PAUSE) {
    await sleep(Math.max(0, began + due - performance.now()));
    if (seats[0].table.result) {
      for (const each of seats) each.socket.close();
      seats = await deployed();
    }
    waits.moves.push(await move(seats, advance));
    if (seats[0].table.result) continue;
    const asked = performance.now();
    await seats[seats[0].table.acting[0]].fetch("choices", '{"action":{}}');
    waits.odds.push(performance.now() - asked);
  }
}

const crowd = [];
while (crowd.length < tables) {
  crowd.push(...(await Promise.all(Array.from({ length: AT_ONCE }, deployed))));
}
const began = performance.now();
await Promise.all(crowd.map((seats) => play(seats, began)));
const at = (all, share) => all.sort((a, b) => a - b)[Math.floor(share * (all.length - 1))];
const [median, p99, odds] = [at(waits.moves, 0.5), at(waits.moves, 0.99), at(waits.odds, 0.99)];
console.log(JSON.stringify({ moves: waits.moves.length, median, p99, odds }));
process.exit(0);
