/** The report's replays, on the generic table. The page is one file: see table_files.py. */

import { Felt } from "/static/js/generic/felt.js";
import { makeReadable } from "/static/js/generic/reading.js";
import { h, set } from "/static/js/lib/dom.js";
import { useFaces } from "/static/js/lib/faces.js";
import { nameSeatsWith, t, useMessages } from "/static/js/lib/messages.js";

/** @import {Panel, Wire} from "/static/js/generic/scene.js" */
/** @typedef {{move: number, lines: string[], panels: number[]}} Frame */
/** @typedef {{match: number, moves: number, ending: string, roster: string[], panels: Panel[], frames: Frame[]}} Replay */

const RECENT_FRAMES = 20;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
/** @param {string} selector */
const dataIn = (selector) => JSON.parse(find(selector).textContent ?? "");

/** @type {Replay[]} */
const replays = dataIn("#matches");
/** @type {string[]} */
const names = dataIn("#seat-names");
useMessages(dataIn("#words"));
const faces = dataIn("#faces");
useFaces(faces, (label) => faces[label].address);
nameSeatsWith((seat) => (watched.roster[seat] === "computer" ? t("seat.computer") : names[seat]));

/** @type {Wire} */
function wire(element, _, tile, open) {
  const explain = makeReadable(element, tile);
  set(element, { onclick: open ?? explain });
  return element;
}

const felt = new Felt(wire, () => null);
const [slider, log] = [find(".controls input"), find(".log")];
const tabs = [...document.querySelectorAll(".tabs button")];
let watched = replays[0];
find(".stage").append(felt.element);

function show() {
  const at = slider.valueAsNumber;
  const now = watched.frames[at];
  find("output").textContent = `Move ${now.move} of ${watched.moves}`;
  felt.draw(
    now.panels.map((place) => watched.panels[place]),
    watched.roster,
    null,
  );
  const lines = watched.frames
    .slice(Math.max(0, at - RECENT_FRAMES), at + 1)
    .flatMap((frame) =>
      frame.lines.map((line) => h("li", { "aria-current": frame === now || null }, line)),
    );
  log.replaceChildren(...lines);
  log.scrollTop = log.scrollHeight;
}

for (const [number, tab] of tabs.entries()) {
  tab.addEventListener("click", () => {
    for (const other of tabs) other.ariaPressed = String(other === tab);
    watched = replays[number];
    find(".viewer").hidden = false;
    find(".viewer .note").textContent = `Match ${watched.match}. ${watched.ending}`;
    Object.assign(slider, { max: watched.frames.length - 1, value: 0 });
    show();
  });
}
for (const button of document.querySelectorAll("[data-replay]")) {
  button.addEventListener("click", () => {
    const move = Number(button.getAttribute("data-move"));
    tabs[Number(button.getAttribute("data-replay"))].dispatchEvent(new Event("click"));
    const before = watched.frames.findLastIndex((frame) => move < 0 || frame.move <= move);
    slider.valueAsNumber = before;
    show();
    find("#replays").scrollIntoView();
    slider.focus({ preventScroll: true });
  });
}
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    slider.stepUp(Number(button.getAttribute("data-step")));
    show();
  });
}
slider.addEventListener("input", show);
