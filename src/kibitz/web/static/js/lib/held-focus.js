/** Keeping the keyboard's place in a part of the page that is drawn afresh. */

/**
 * When the element that has the keyboard's focus is taken away, focus the one that replaces it,
 * which has the same `data-focus`.
 * @param {HTMLElement} root
 * @param {() => Element | null | undefined} otherwise where to go if nothing replaces it
 */
export function holdFocus(root, otherwise) {
  /** @type {HTMLElement | null} */
  let held = null;
  document.addEventListener("focusin", () => {
    held = root.querySelector(":focus-visible");
  });
  document.addEventListener("pointerdown", () => {
    held = null;
  });
  new MutationObserver(() => {
    if (!held || held.checkVisibility()) return;
    const twin = root.querySelector(`[data-focus="${CSS.escape(held.dataset.focus ?? "")}"]`);
    const next = twin?.checkVisibility() ? twin : otherwise();
    if (next instanceof HTMLElement) next.focus();
  }).observe(root, { childList: true, subtree: true });
}
