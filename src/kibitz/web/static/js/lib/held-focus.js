/** Keeping the keyboard's place in parts of the page that are drawn afresh after every move. */

const CONTROLS = "[data-focus], button, input, summary";

/**
 * When the element that has the keyboard's focus is taken away, focus the one that replaces it:
 * the only one with the same `data-focus`, `data-key` or name.
 * @param {HTMLElement[]} roots
 * @param {() => Element | null | undefined} otherwise where to go if nothing replaces it
 */
export function holdFocus(roots, otherwise) {
  /** @type {Element | null} */
  let held = null;
  addEventListener("focusin", () => {
    held = roots.map((root) => root.querySelector(":focus-visible")).find(Boolean) ?? null;
  });
  addEventListener("pointerdown", () => {
    held = null;
  });
  // Leaving a control may redraw the page before the next one has the focus.
  addEventListener("keydown", ({ key }) => {
    if (key === "Tab") held = null;
  });
  const observer = new MutationObserver(() => {
    const lost = held;
    if (!lost || (lost === document.activeElement && lost.checkVisibility())) return;
    if (roots.some((root) => root.inert || root.querySelector("[inert]"))) return;
    const twins = roots
      .flatMap((root) => [...root.querySelectorAll(CONTROLS)])
      .filter((each) => keyOf(each) === keyOf(lost) && each.checkVisibility());
    const heir = twins.length === 1 ? twins[0] : otherwise();
    if (!(heir instanceof HTMLElement)) return;
    heir.focus({ preventScroll: true });
    heir.scrollIntoView({ block: "nearest" });
  });
  const changes = { childList: true, subtree: true, attributeFilter: ["inert", "hidden"] };
  for (const root of roots) observer.observe(root, changes);
}

/** @param {Element} control */
function keyOf(control) {
  const key = control.getAttribute("data-focus") ?? control.getAttribute("data-key");
  return key ?? control.ariaLabel ?? control.textContent;
}
