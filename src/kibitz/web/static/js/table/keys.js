/** Playing the generic table by keyboard. */

import { set } from "../lib/dom.js";
import { t } from "../lib/messages.js";

/**
 * Make a grid one stop for Tab, within which the arrow keys move.
 * @param {HTMLElement} grid
 * @param {number} columns
 */
export function walkWithArrows(grid, columns) {
  const cells = /** @type {HTMLElement[]} */ ([...grid.children]);
  for (const [at, cell] of cells.entries()) {
    const place = { row: Math.floor(at / columns) + 1, column: (at % columns) + 1 };
    set(cell, { tabindex: at ? -1 : 0, "aria-description": t("generic.square", place) });
  }
  set(grid, { role: "group", "aria-label": t("generic.board") });
  grid.addEventListener("focusin", ({ target }) => {
    for (const cell of cells) cell.tabIndex = cell === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
    if ((!across && !down) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const at = cells.indexOf(/** @type {HTMLElement} */ (event.target));
    const column = (at % columns) + across;
    if (column >= 0 && column < columns) cells[at + across + down * columns]?.focus();
  });
}

/**
 * Gives a function to call after each redraw. It puts the focus back on the same square, or else
 * on the first thing that there is to answer with.
 * @param {HTMLElement} table
 */
export function focusKeeper(table) {
  const squares = () => /** @type {HTMLElement[]} */ ([...table.querySelectorAll(".cell")]);
  /** Among the squares, or -1 beside them. Null while no keyboard is in use. @type {number | null} */
  let place = null;
  table.addEventListener("focusin", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    place = target.matches(":focus-visible") ? squares().indexOf(target) : null;
  });
  addEventListener("pointerdown", () => {
    place = null;
  });
  return () => {
    if (place === null || document.activeElement !== document.body) return;
    const next = squares()[place] ?? table.querySelector("[data-offered], .prompt :enabled");
    next?.focus({ preventScroll: true });
  };
}
