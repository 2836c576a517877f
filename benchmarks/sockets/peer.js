/** Connect Four on boardgame.io, as lean as its rules allow: in memory, with no undo or tokens. */

import { createRequire } from "node:module";

process.env.NODE_ENV = "production";
const require = createRequire(import.meta.url);
const { Origins, Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const LINES = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/**
 * @param {string[][]} columns
 * @param {number} column where the latest disc fell
 */
function hasFour(columns, column) {
  const row = columns[column].length - 1;
  /** @type {(across: number, up: number) => number} */
  const run = (across, up) => {
    let length = 0;
    while (columns[column + across * length]?.[row + up * length] === columns[column][row])
      length++;
    return length;
  };
  return LINES.some(([across, up]) => run(across, up) + run(-across, -up) > 4);
}

const game = {
  name: "connect_four",
  disableUndo: true,
  setup: () => ({ columns: Array.from({ length: 7 }, () => []), last: -1 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop({ G, playerID }, column) {
      if (!(G.columns[column]?.length < 6)) return INVALID_MOVE;
      G.columns[column].push(playerID);
      G.last = column;
    },
  },
  endIf({ G, ctx }) {
    if (G.last >= 0 && hasFour(G.columns, G.last)) return { winner: ctx.currentPlayer };
    if (G.columns.every((column) => column.length === 6)) return { draw: true };
  },
};

const { app } = Server({ games: [game], origins: [Origins.LOCALHOST] });
const server = app.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
