/** Squares by name, and finding things in a view. */

/** @import {Piece, View} from "./types.js" */

const LETTERS = "abcdefghij";

/** @param {string} square */
export function placeOf(square) {
  return { column: LETTERS.indexOf(square[0]), row: Number(square.slice(1)) - 1 };
}

/**
 * @param {number} column
 * @param {number} row
 */
export function squareAt(column, row) {
  return `${LETTERS[column]}${row + 1}`;
}

/**
 * The CSS variables that put an element of class "at" on a square.
 * @param {string} square
 */
export function at(square) {
  const { column, row } = placeOf(square);
  return { "--column": column, "--row": row };
}

/**
 * How far apart two squares are drawn, in squares.
 * @param {string} one
 * @param {string} other
 */
export function apart(one, other) {
  const [a, b] = [placeOf(one), placeOf(other)];
  return Math.hypot(a.column - b.column, a.row - b.row);
}

/**
 * The pieces that the viewer sees.
 * @param {View} view
 * @returns {Piece[]}
 */
export function piecesOf(view) {
  return view.armies.flatMap((army) => army.pieces).filter((piece) => piece !== null);
}

/**
 * @param {View} view
 * @param {string | null} square
 */
export function pieceAt(view, square) {
  return piecesOf(view).find((piece) => piece.square === square);
}
