/** Panning and zooming an SVG: by dragging, the wheel, two fingers, or buttons. */

import { set } from "/static/js/lib/dom.js";

/** @typedef {{x: number, y: number}} Point */

const CLOSEST = 0.25;
/** A press that strays this many pixels is a drag, not a click. */
const SLACK = 6;
/** Zoomed out further than this, markers shrink with the map so as not to overlap. */
const LARGEST_MARKER = 2.05;
const NAMES_BELOW = 1.05;

export class Viewport {
  /** Map units to a pixel. */
  #unit = Number.POSITIVE_INFINITY;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #strayed = 0;

  /**
   * @param {SVGElement} element
   * @param {number} width of the map
   * @param {number} height
   */
  constructor(element, width, height) {
    this.element = element;
    this.width = width;
    this.height = height;
    this.centre = { x: width / 2, y: height / 2 };
    new ResizeObserver(() => this.#draw()).observe(element);
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    element.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) this.#fingers.clear();
      if (this.#fingers.size === 0) this.#strayed = 0;
      this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    element.addEventListener("pointermove", (event) => this.#move(event));
    for (const end of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      element.addEventListener(end, (event) => this.#fingers.delete(event.pointerId));
    }
    const swallow = (/** @type {Event} */ event) =>
      this.#strayed > SLACK && event.stopPropagation();
    element.addEventListener("click", swallow, { capture: true });
  }

  /**
   * @param {number} factor above 1 to come closer
   * @param {Point} about the point of the map that stays put
   */
  zoom(factor, about = this.centre) {
    const before = this.#unit;
    this.#unit = this.#allowed(before / factor);
    const shrunk = this.#unit / before;
    this.centre = {
      x: about.x + (this.centre.x - about.x) * shrunk,
      y: about.y + (this.centre.y - about.y) * shrunk,
    };
    this.#draw();
  }

  showAll() {
    this.#unit = Number.POSITIVE_INFINITY;
    this.#draw();
  }

  /** Bring a point into view, close enough to read. @param {Point} point */
  reveal(point) {
    this.#draw();
    const { width, height } = this.element.getBoundingClientRect();
    const unit = Math.min(this.#unit, LARGEST_MARKER);
    const inView =
      Math.abs(point.x - this.centre.x) < (width / 2 - 30) * unit &&
      Math.abs(point.y - this.centre.y) < (height / 2 - 30) * unit;
    if (inView && unit === this.#unit) return;
    this.centre = { x: point.x, y: point.y };
    if (unit < this.#unit) this.#unit = 0.8 * unit;
    this.#draw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.zoom(1.0015 ** -event.deltaY, this.#under({ x: event.clientX, y: event.clientY }));
  }

  /** The point of the map that is under one of the screen. @param {Point} point */
  #under({ x, y }) {
    const box = this.element.getBoundingClientRect();
    return {
      x: this.centre.x + (x - box.left - box.width / 2) * this.#unit,
      y: this.centre.y + (y - box.top - box.height / 2) * this.#unit,
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#fingers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.#fingers.values()].find((finger) => finger !== from);
    this.#fingers.set(event.pointerId, to);
    this.#strayed += distance(from, to);
    if (other)
      return this.zoom(distance(to, other) / (distance(from, other) || 1), this.#under(other));
    if (this.#strayed <= SLACK) return;
    this.centre.x -= (to.x - from.x) * this.#unit;
    this.centre.y -= (to.y - from.y) * this.#unit;
    this.#draw();
  }

  /** @param {number} unit */
  #allowed(unit) {
    const { width, height } = this.element.getBoundingClientRect();
    return Math.max(CLOSEST, Math.min(unit, Math.max(this.width / width, this.height / height)));
  }

  #draw() {
    const box = this.element.getBoundingClientRect();
    if (!box.width || !box.height) return;
    this.#unit = this.#allowed(this.#unit);
    const [width, height] = [box.width * this.#unit, box.height * this.#unit];
    const x = within(this.centre.x, width, this.width);
    const y = within(this.centre.y, height, this.height);
    this.centre = { x, y };
    set(this.element, {
      viewBox: [x - width / 2, y - height / 2, width, height].join(" "),
      "--unit": Math.min(this.#unit, LARGEST_MARKER),
      "data-close": this.#unit < NAMES_BELOW,
    });
  }
}

/** @param {Point} one @param {Point} other */
function distance(one, other) {
  return Math.hypot(one.x - other.x, one.y - other.y);
}

/**
 * The nearest centre from which a window of this span stays on the map.
 * @param {number} centre
 * @param {number} span
 * @param {number} whole
 */
function within(centre, span, whole) {
  return span >= whole ? whole / 2 : Math.max(span / 2, Math.min(whole - span / 2, centre));
}
