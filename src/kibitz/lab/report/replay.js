/** The report's replays. The page is one file, so this imports nothing. */

/** @typedef {{label?: string, seat?: number, meter?: number[], face_down?: true, marked?: true}} Tile */
/** @typedef {{seat?: number | null, facts?: object, title?: string, cards?: Tile[], rows?: Tile[][]}} Panel */
/** @typedef {{match: number, moves: number, ending: string, frames: Frame[]}} Replay */
/** @typedef {{move: number, lines: string[], panels: Panel[]}} Frame */

const RECENT_FRAMES = 20;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @type {Replay[]} */
const replays = JSON.parse(find("#matches").textContent ?? "");
const [slider, log] = [find(".controls input"), find(".log")];
const tabs = [...document.querySelectorAll(".tabs button")];
let watched = replays[0];

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/** @param {Tile} tile */
function drawTile({ label = "", seat, meter, face_down, marked }) {
  const bar = meter ? [make("i", { style: `width: ${(100 * meter[0]) / meter[1]}%` })] : [];
  const look = { "data-seat": seat, "data-face-down": face_down, "data-marked": marked };
  return make("div", { class: "tile", title: label, ...look }, label, ...bar);
}

/** @param {Panel} panel */
function drawPanel({ seat, facts = {}, title = "", cards, rows }) {
  if (rows) {
    const grid = { class: "grid", style: `--columns: ${rows[0].length}` };
    return make("div", grid, ...rows.flat().map(drawTile));
  }
  const whose = seat == null ? [] : [`Player ${seat + 1}`];
  const words = [...whose, title, ...Object.entries(facts).map((fact) => fact.join(": "))];
  const line = make("p", { class: "facts", "data-seat": seat }, words.filter(Boolean).join(" · "));
  return make("div", {}, line, make("div", { class: "cards" }, ...(cards ?? []).map(drawTile)));
}

function show() {
  const at = slider.valueAsNumber;
  const now = watched.frames[at];
  find("output").textContent = `Move ${now.move} of ${watched.moves}`;
  find(".felt").replaceChildren(...now.panels.map(drawPanel));
  const lines = watched.frames
    .slice(Math.max(0, at - RECENT_FRAMES), at + 1)
    .flatMap((frame) =>
      frame.lines.map((line) => make("li", { "aria-current": frame === now || null }, line)),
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
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => {
    slider.stepUp(Number(button.getAttribute("data-step")));
    show();
  });
}
slider.addEventListener("input", show);
