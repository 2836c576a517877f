/** Keeping a player's place in a part of the page that anybody's action may draw again. */

const CONTROLS = "button, input, select";

/**
 * What tells a control from the others, and is the same in the next drawing.
 * @param {Element} control
 */
function keyOf(control) {
  const label = control.getAttribute("data-key") ?? control.ariaLabel;
  return label ?? (control.closest("label") ?? control).textContent;
}

/**
 * Gives a function that runs a drawing, and puts back the focus and a half-typed number. The focus
 * also comes back from a dialog whose button has been drawn again.
 * @param {HTMLElement} root
 * @param {string[]} onward selectors: the keyboard goes to the first found if its control is gone
 */
export function keepingPlace(root, onward = []) {
  /** @type {Element | null} */
  let last = null;
  addEventListener("focusin", ({ target }) => {
    if (!(target instanceof Element) || target.closest("dialog")) return;
    last = root.contains(target) ? target : null;
  });
  addEventListener("close", () => setTimeout(afterDialog), true);
  root.tabIndex = -1;

  function afterDialog() {
    if (last && document.activeElement === document.body) refocus(last, true);
  }

  /** @param {Element} old @param {boolean} byKeyboard */
  function refocus(old, byKeyboard) {
    const twin = [...root.querySelectorAll(CONTROLS)].find((each) => keyOf(each) === keyOf(old));
    const next = onward.map((selector) => root.querySelector(selector)).find(Boolean) ?? root;
    const control = twin && !twin.matches(":disabled") ? twin : byKeyboard && next;
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    return twin;
  }

  return (/** @type {() => void} */ draw) => {
    const old = root.querySelector(":focus");
    const byKeyboard = old?.matches(":focus-visible") ?? false;
    const typed = old instanceof HTMLInputElement && old.type === "number" && old.value;
    // Taking a box off the page would count as finishing what is typed in it.
    const hush = (/** @type {Event} */ event) => event.stopPropagation();
    root.addEventListener("change", hush, true);
    draw();
    root.removeEventListener("change", hush, true);
    const twin = old && !old.isConnected && refocus(old, byKeyboard);
    if (twin instanceof HTMLInputElement && typed && typed !== old.defaultValue) twin.value = typed;
  };
}

/**
 * Mark controls as `data-suggested` until they are drawn again, and bring the first into sight.
 * @param {HTMLElement} root
 * @param {string[]} keys their `data-key`
 */
export function pointOut(root, keys) {
  for (const control of root.querySelectorAll("[data-key]")) {
    control.toggleAttribute("data-suggested", keys.includes(keyOf(control) ?? ""));
  }
  root.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
