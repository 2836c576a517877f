/** The outlines of the territories, where their armies stand, and the curves between them. */

/** @import {Point} from "./viewport.js" */

const text = await (await fetch("/games/conquest/art/map.svg")).text();

export const [WIDTH, HEIGHT] = (text.match(/viewBox="0 0 (\d+) (\d+)"/) ?? []).slice(1).map(Number);

const PLACES = new Map(
  Array.from(
    text.matchAll(/<path id="(\w+)" data-x="(\d+)" data-y="(\d+)"[^>]* d="([^"]+)"/g),
    ([, id, x, y, outline]) => [id, { x: Number(x), y: Number(y), outline }],
  ),
);
let islands = 0;

/**
 * A territory that a pack of one's own adds is drawn as an island in the southern ocean.
 * @param {string} land
 */
export function place(land) {
  let found = PLACES.get(land);
  if (!found) {
    const [x, y] = [80 + 90 * (islands % 21), HEIGHT - 40 - 70 * Math.floor(islands++ / 21)];
    found = { x, y, outline: `M${x - 40} ${y}a40 30 0 1 0 80 0a40 30 0 1 0-80 0` };
    PLACES.set(land, found);
  }
  return found;
}

/**
 * A gentle arc between two territories. Across the Pacific, it leaves by the map's edge.
 * @param {string} one
 * @param {string} other
 * @param {number} gap how far short of the second it stops
 */
export function route(one, other, gap = 0) {
  const [from, to] = [place(one), place(other)];
  if (Math.abs(to.x - from.x) < WIDTH * 0.45) return arc(from, to, gap);
  const around = to.x > from.x ? -WIDTH : WIDTH;
  return (
    arc(from, { x: to.x + around, y: to.y }, gap) + arc({ x: from.x - around, y: from.y }, to, gap)
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} gap
 */
function arc(from, to, gap) {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const bend = across < 0 ? -0.16 : 0.16;
  const via = { x: from.x + across / 2 + down * bend, y: from.y + down / 2 - across * bend };
  const back = gap / Math.hypot(to.x - via.x, to.y - via.y);
  const end = { x: to.x + (via.x - to.x) * back, y: to.y + (via.y - to.y) * back };
  return `M${from.x} ${from.y}Q${via.x} ${via.y} ${end.x} ${end.y}`;
}
