/** Keeping the keyboard's place in panels that are redrawn after every move. */

/**
 * When the focused control is replaced, focus its successor, or else the fallback.
 * @param {HTMLElement[]} roots
 * @param {HTMLElement} fallback
 */
export function keepFocus(roots, fallback) {
  /** @type {Element | null} */
  let last = null;
  addEventListener("pointerdown", () => {
    last = null;
  });
  addEventListener("focusin", () => {
    const focused = document.activeElement;
    last = roots.some((root) => root.contains(focused)) ? focused : null;
  });
  const observer = new MutationObserver(() => {
    const lost = last;
    if (!lost || (lost === document.activeElement && lost.checkVisibility())) return;
    if (roots.some((root) => root.inert || root.querySelector("[inert]"))) return;
    const controls = roots.flatMap((root) => [
      .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("button, input, summary")),
    ]);
    const twins = controls.filter((each) => keyOf(each) === keyOf(lost) && each.checkVisibility());
    const heir = twins.length === 1 ? twins[0] : fallback;
    heir.focus({ preventScroll: true });
    if (heir.matches(":focus-visible")) heir.scrollIntoView({ block: "nearest" });
  });
  const changes = { childList: true, subtree: true, attributeFilter: ["inert", "hidden"] };
  for (const root of roots) observer.observe(root, changes);
}

/** @param {Element} control */
function keyOf(control) {
  return control.getAttribute("data-key") ?? control.ariaLabel ?? control.textContent;
}
