/** Pointing out a suggested move on a game's table. */

/** Between the suggestion's card and a mark, in pixels. */
const CLEARANCE = 16;

/**
 * Mark controls as `data-suggested` until they are drawn again, and bring the first into sight.
 * @param {HTMLElement} root
 * @param {string[]} keys their `data-key`
 */
export function pointOut(root, keys) {
  for (const control of root.querySelectorAll("[data-key]")) {
    control.toggleAttribute(
      "data-suggested",
      keys.includes(control.getAttribute("data-key") ?? ""),
    );
  }
  root.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * Show both the suggestion's card and what is marked on the table. On a phone the card stays at the
 * top of the screen, and under it goes the table's foot, where a player's own things are, or as
 * much more as it takes to reach the highest mark.
 * @param {HTMLElement} card
 */
export function bringIntoSight(card) {
  const stage = document.querySelector(".stage");
  if (!stage || getComputedStyle(card).position !== "sticky") {
    return card.scrollIntoView({ block: "nearest" });
  }
  stage.scrollIntoView({ block: "end" });
  const marks = Array.from(stage.querySelectorAll("[data-suggested]"));
  const highest = Math.min(...marks.map((mark) => mark.getBoundingClientRect().top));
  scrollBy(0, Math.min(0, highest - card.offsetHeight - CLEARANCE));
}
